//! `dugout backup` and `dugout restore`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use service::{Clock, operating::health};

use crate::{
    backup,
    settings::Settings,
    storage::{self, Storage},
};

#[derive(clap::Args)]
pub struct Backup {
    /// The file to make [default: a new one in the backup folder]
    file: Option<PathBuf>,
}

impl Backup {
    /// It does not migrate, so a new release can back up the old one's data as it is.
    pub async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        let storage = Storage::existing(settings).await?;
        let path = match self.file {
            Some(path) => path,
            None => backup::new_path(&settings.backup_dir, "manual", Clock::default().now())?,
        };
        backup::dump(&storage.tools, &path).await?;
        health::note_backup(&storage.db, Clock::default().now()).await?;
        println!("The backup is in {}", path.display());
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Restore {
    /// A file that `dugout backup` or the daily backup made
    file: PathBuf,
    /// Replace a database that has users. It is backed up first
    #[arg(long)]
    replace: bool,
}

impl Restore {
    pub async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        ensure!(self.file.is_file(), "{} is not a file", self.file.display());
        let storage = Storage::open(settings, storage::claim(settings)?).await?;
        let occupancy = health::occupancy(&storage.db).await?;
        ensure!(
            !occupancy.has_other_nodes,
            "a dugout process is using the database; stop them all first"
        );
        let mut replaced = None;
        if occupancy.has_data {
            ensure!(
                self.replace,
                "the database is not empty; add --replace to back it up and replace it"
            );
            let path = backup::new_path(&settings.backup_dir, "replaced", Clock::default().now())?;
            backup::dump(&storage.tools, &path).await?;
            replaced = Some(path);
        }
        let restored = backup::restore(&storage.tools, &self.file).await;
        match replaced {
            Some(path) if restored.is_ok() => {
                println!("What the database held is in {}", path.display())
            }
            // The database is as it was, so the copy of it is not needed.
            Some(path) => std::fs::remove_file(path)?,
            None => {}
        }
        restored.with_context(|| {
            format!(
                "cannot restore {}, and nothing was changed",
                self.file.display()
            )
        })?;
        // This migrates a backup from an earlier release.
        storage.app(settings.service_options()?).await?;
        println!("The backup is restored.");
        Ok(())
    }
}
