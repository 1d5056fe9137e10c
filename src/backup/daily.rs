//! Makes the daily backup. The files themselves are the schedule, so a restart neither skips nor repeats one.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use service::{Clock, Database, operating::health};
use tokio::time;

use super::{STAMP, Tools, UNFINISHED};

const KIND: &str = "daily";
const EVERY: TimeDelta = TimeDelta::days(1);
const LOOK_EVERY: Duration = Duration::from_secs(600);
/// A backup is stopped after this long, so that a stuck one cannot keep the next from being made.
const FINISH_WITHIN: Duration = Duration::from_secs(6 * 3600);

/// Backs up into `dir` once a day for ever, and keeps the latest `kept` files.
pub async fn run(db: &Database, tools: &Tools, dir: &Path, kept: usize) {
    loop {
        let backup = time::timeout(FINISH_WITHIN, back_up_if_due(db, tools, dir, kept)).await;
        if let Err(error) = backup.unwrap_or_else(|late| Err(late.into())) {
            tracing::error!(
                error = format!("{error:#}"),
                "the daily backup failed, and will be tried again"
            );
        }
        time::sleep(LOOK_EVERY).await;
    }
}

/// Old backups go only once a new one is whole.
async fn back_up_if_due(
    db: &Database,
    tools: &Tools,
    dir: &Path,
    kept: usize,
) -> anyhow::Result<()> {
    let now = Clock::default().now();
    let earlier = backups_until(dir, now);
    if earlier.last().is_some_and(|(at, _)| now - *at < EVERY) {
        return Ok(());
    }
    let path = super::new_path(dir, KIND, now)?;
    super::dump(tools, &path).await?;
    tracing::info!(file = %path.display(), "made the daily backup");

    // The new backup is one of those that are kept.
    for (_, path) in earlier.into_iter().rev().skip(kept.saturating_sub(1)) {
        fs::remove_file(path)?;
    }
    for (name, path) in files(dir) {
        if name.starts_with(UNFINISHED) && is_stale(&path) {
            fs::remove_file(path)?;
        }
    }
    Ok(health::note_backup(db, now).await?)
}

/// Lists the daily backups with their times, oldest first. It leaves out any that are dated after `now`.
fn backups_until(dir: &Path, now: DateTime<Utc>) -> Vec<(DateTime<Utc>, PathBuf)> {
    let mut backups: Vec<_> = files(dir)
        .filter_map(|(name, path)| Some((taken_at(&name)?, path)))
        .filter(|(at, _)| *at <= now)
        .collect();
    backups.sort();
    backups
}

/// Lists the name and the path of each file in the folder, which may be missing.
fn files(dir: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())))
}

fn taken_at(name: &str) -> Option<DateTime<Utc>> {
    let time = NaiveDateTime::parse_from_str(name, &format!("{KIND}-{STAMP}.dump")).ok()?;
    Some(time.and_utc())
}

/// Whether the file is too old to be still being written, and so was left by a crash.
fn is_stale(path: &Path) -> bool {
    let modified = path.metadata().and_then(|metadata| metadata.modified());
    modified.is_ok_and(|at| at.elapsed().is_ok_and(|age| age > FINISH_WITHIN))
}
