//! Backups: `pg_dump` archives of the whole database, which holds everything that users have stored.

mod connection;
pub mod daily;
mod restore;
mod tools;

use std::{
    fs::{DirBuilder, File},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use chrono::{DateTime, TimeDelta, Utc};
pub use restore::restore;
pub use tools::Tools;

const STAMP: &str = "%Y%m%dT%H%M%SZ";
const UNFINISHED: &str = ".dugout-unfinished-";

/// A place in `dir` for a backup of this `kind`.
pub fn path_in(dir: &Path, kind: &str, at: DateTime<Utc>) -> anyhow::Result<PathBuf> {
    let made = DirBuilder::new().recursive(true).mode(0o700).create(dir);
    made.with_context(|| format!("cannot make the folder {}", dir.display()))?;
    let name = |later| {
        format!(
            "{kind}-{}.dump",
            (at + TimeDelta::seconds(later)).format(STAMP)
        )
    };
    (0..60)
        .map(|later| dir.join(name(later)))
        .find(|path| !path.exists())
        .context("no name is free")
}

/// One snapshot, taken while people play. The file has its name only once it is whole and on the disk.
pub async fn dump(tools: &Tools, path: &Path) -> anyhow::Result<()> {
    ensure!(!path.exists(), "{} exists; name a new file", path.display());
    let dir = path
        .parent()
        .filter(|dir| *dir != "")
        .unwrap_or(".".as_ref());
    // Its mode is 0600, as befits password hashes and the seeds of games in play.
    let file = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(dir);
    let file = file.with_context(|| format!("cannot write in {}", dir.display()))?;
    let mut pg_dump = tools.connected("pg_dump")?;
    pg_dump.arg("--format=custom").stdout(file.reopen()?);
    tools::check("pg_dump", &pg_dump.spawn()?.wait_with_output().await?)?;

    let path = path.to_owned();
    let dir = dir.to_owned();
    let keep = move || {
        file.as_file().sync_all()?;
        file.persist_noclobber(path)?;
        Ok(File::open(dir)?.sync_all()?)
    };
    tokio::task::spawn_blocking(keep).await?
}
