//! Reads what Linux says of the machine and of a process.

use std::{fs, thread, time::Duration};

use anyhow::Context;
use nix::{
    sys::resource::{Resource, getrlimit, setrlimit},
    time::ClockId,
    unistd::Pid,
};

use crate::postgres::Postgres;

const MOST_FILES: u64 = 1 << 20;

pub fn allow_many_sockets() -> anyhow::Result<()> {
    let (_, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, hard.min(MOST_FILES), hard)?;
    Ok(())
}

pub async fn describe(postgres: &Postgres) -> anyhow::Result<String> {
    let processor =
        entry("/proc/cpuinfo", "model name").unwrap_or_else(|_| std::env::consts::ARCH.into());
    let cores = thread::available_parallelism()?;
    let gigabytes = kilobytes("/proc/meminfo", "MemTotal")? / 1e6;
    let version = postgres
        .sql("SELECT split_part(current_setting('server_version'), ' ', 1)")
        .await?;
    let fsync = postgres.sql("SHOW fsync").await?;
    Ok(format!(
        "{cores} cores of {processor}, {gigabytes:.0} GB, Postgres {version}, fsync {fsync}"
    ))
}

pub fn kilobytes(file: &str, name: &str) -> anyhow::Result<f64> {
    Ok(entry(file, name)?.trim_end_matches(" kB").parse()?)
}

/// Reads the value of a line such as `name: value`.
fn entry(file: &str, name: &str) -> anyhow::Result<String> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?;
    let (_, value) = text
        .lines()
        .filter_map(|line| line.split_once(':'))
        .find(|(key, _)| key.trim() == name)
        .with_context(|| format!("{file} has no {name}"))?;
    Ok(value.trim().into())
}

/// How long a process has had a core.
pub fn processor_time(process: u32) -> anyhow::Result<Duration> {
    // The times in `/proc` are in steps of 10 ms, which is more than an idle process takes.
    let clock = ClockId::pid_cpu_clock_id(Pid::from_raw(process.try_into()?))?;
    Ok(clock.now()?.into())
}

/// Adds up the [`processor_time`] of all the processes that `parent` has now.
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
