//! The scheduled backup. The files themselves are the schedule, so a restart neither skips nor repeats one.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use service::{Clock, Database, health};
use tokio::time;

use super::{STAMP, Tools, UNFINISHED};

const KIND: &str = "daily";
const EVERY: TimeDelta = TimeDelta::days(1);
const LOOK_EVERY: Duration = Duration::from_secs(600);
/// So that a stuck backup cannot keep the next from being made.
const FINISH_WITHIN: Duration = Duration::from_secs(6 * 3600);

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
    let mut earlier: Vec<_> = files(dir)
        .filter_map(|(name, path)| Some((taken_at(&name)?, path)))
        .collect();
    earlier.retain(|(at, _)| *at <= now);
    earlier.sort();
    if earlier.last().is_some_and(|(at, _)| now - *at < EVERY) {
        return Ok(());
    }
    let path = super::path_in(dir, KIND, now)?;
    super::dump(tools, &path).await?;
    tracing::info!(file = %path.display(), "made the daily backup");

    let surplus = earlier
        .into_iter()
        .rev()
        .skip(kept.saturating_sub(1))
        .map(|(_, path)| path);
    let abandoned =
        files(dir).filter(|(name, path)| name.starts_with(UNFINISHED) && is_stale(path));
    for path in surplus.chain(abandoned.map(|(_, path)| path)) {
        fs::remove_file(path)?;
    }
    Ok(health::note_backup(db, now).await?)
}

fn files(dir: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())))
}

fn taken_at(name: &str) -> Option<DateTime<Utc>> {
    Some(
        NaiveDateTime::parse_from_str(name, &format!("{KIND}-{STAMP}.dump"))
            .ok()?
            .and_utc(),
    )
}

/// Left by a crash, and not one that is being written.
fn is_stale(path: &Path) -> bool {
    let modified = path.metadata().and_then(|metadata| metadata.modified());
    modified.is_ok_and(|at| at.elapsed().is_ok_and(|age| age > FINISH_WITHIN))
}
