//! Makes and restores backups: `pg_dump` archives of the whole database, which holds everything that users have stored.

mod connection;
pub mod daily;
mod restore;
mod tools;

use std::{
    fs::{DirBuilder, File},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use chrono::{DateTime, TimeDelta, Utc};
pub use restore::restore;
pub use tools::Tools;

/// The form of the time in a backup's name.
const STAMP: &str = "%Y%m%dT%H%M%SZ";
/// The start of the name of a backup that is being written.
const UNFINISHED: &str = ".dugout-unfinished-";

/// Makes `dir` if need be, and gives a free path in it for a backup of this `kind`.
pub fn new_path(dir: &Path, kind: &str, at: DateTime<Utc>) -> anyhow::Result<PathBuf> {
    let made = DirBuilder::new().recursive(true).mode(0o700).create(dir);
    made.with_context(|| format!("cannot make the folder {}", dir.display()))?;
    // A name that is taken gives way to that of the next second.
    for seconds_later in 0..60 {
        let stamp = (at + TimeDelta::seconds(seconds_later)).format(STAMP);
        let path = dir.join(format!("{kind}-{stamp}.dump"));
        if !path.exists() {
            return Ok(path);
        }
    }
    bail!("no name is free")
}

/// Writes one snapshot, while people play. The file has its name only once it is whole and on the disk.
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
    let output = pg_dump.spawn()?.wait_with_output().await?;
    tools::check("pg_dump", &output)?;

    let path = path.to_owned();
    let dir = dir.to_owned();
    let keep = move || {
        file.as_file().sync_all()?;
        file.persist_noclobber(path)?;
        Ok(File::open(dir)?.sync_all()?)
    };
    tokio::task::spawn_blocking(keep).await?
}
