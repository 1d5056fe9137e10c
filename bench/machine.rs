//! What Linux says of the machine and of a process.

use std::{fs, thread, time::Duration};

use anyhow::Context;
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use crate::postgres::Postgres;

const MOST_FILES: u64 = 1 << 20;
/// The unit of `/proc`'s times.
const TICK: Duration = Duration::from_millis(10);

pub fn allow_many_sockets() -> anyhow::Result<()> {
    let (_, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    Ok(setrlimit(
        Resource::RLIMIT_NOFILE,
        hard.min(MOST_FILES),
        hard,
    )?)
}

pub async fn describe(postgres: &Postgres) -> anyhow::Result<String> {
    let processor =
        entry("/proc/cpuinfo", "model name").unwrap_or_else(|_| std::env::consts::ARCH.into());
    Ok(format!(
        "{} cores of {processor}, {:.0} GB, Postgres {}, fsync {}",
        thread::available_parallelism()?,
        kilobytes("/proc/meminfo", "MemTotal")? / 1e6,
        postgres
            .sql("SELECT split_part(current_setting('server_version'), ' ', 1)")
            .await?,
        postgres.sql("SHOW fsync").await?,
    ))
}

pub fn kilobytes(file: &str, name: &str) -> anyhow::Result<f64> {
    Ok(entry(file, name)?.trim_end_matches(" kB").parse()?)
}

fn entry(file: &str, name: &str) -> anyhow::Result<String> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?;
    let found = text
        .lines()
        .filter_map(|line| line.split_once(':'))
        .find(|(key, _)| key.trim() == name);
    Ok(found
        .with_context(|| format!("{file} has no {name}"))?
        .1
        .trim()
        .into())
}

/// How long a process has had a core.
pub fn processor_time(process: u32) -> anyhow::Result<Duration> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let fields = stat
        .rsplit(')')
        .next()
        .unwrap_or_default()
        .split_whitespace();
    Ok(TICK
        * fields
            .skip(11)
            .take(2)
            .map(str::parse::<u32>)
            .sum::<Result<u32, _>>()?)
}

/// The same, of all the processes that `parent` has now.
pub fn processor_time_of_children(parent: u32) -> anyhow::Result<Duration> {
    let parent = parent.to_string();
    let processes = fs::read_dir("/proc")?
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let children = processes.filter(|process| {
        entry(&format!("/proc/{process}/status"), "PPid").is_ok_and(|id| id == parent)
    });
    Ok(children
        .filter_map(|child| processor_time(child).ok())
        .sum())
}
