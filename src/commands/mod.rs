//! Parses the command line, and runs the subcommand.

mod admin;
mod backup;
mod bad_rows;
mod cards;
mod export;
mod files;
mod import_plan;
mod league;
mod serve;
mod sim;
mod verify;

use std::io::{self, Write};

use crate::{
    settings::{self, Flags, Settings},
    storage::{Storage, with_app},
    telemetry,
};

/// The most rows that a command lists. Each such command's help gives the number too.
const MOST_LISTED: i32 = 100;

/// A server for d20 baseball card leagues
#[derive(clap::Parser)]
#[command(name = "dugout", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Run the API and the background workers
    Serve,
    /// Run the background workers alone
    Worker,
    /// Bring the database up to date, and exit
    Migrate,
    /// Make, check, import and export card sets
    #[command(subcommand)]
    Cards(cards::Cards),
    /// Check and apply a league's rules, and bring a league over
    #[command(subcommand)]
    League(league::League),
    /// Play many games without a database, to measure the cards, the AI and win probability
    #[command(subcommand)]
    Sim(sim::Sim),
    /// Write a game or a season as JSON, CSV or Retrosheet event files
    Export(export::Export),
    /// Check a finished game's dice against its seed, and its record against the rules
    Verify(verify::Verify),
    /// Recompute every balance and card owner from the logs, and fail on any difference
    Audit,
    /// See and retry jobs that keep failing
    #[command(subcommand)]
    Jobs(admin::Jobs),
    /// Write the whole database to a file, while the server runs or not
    Backup(backup::Backup),
    /// Load a backup, with the server stopped
    Restore(backup::Restore),
    /// Give users their roles, ban them, and read the admins' log
    #[command(subcommand)]
    Admin(admin::Admin),
    /// Print the GraphQL schema
    Schema,
}

impl Cli {
    /// Runs the command on a runtime of its own.
    ///
    /// Async code is compiled in the crate that polls it. Here it is compiled alongside `api`, and
    /// in `main.rs` it would have to wait for every other crate.
    #[inline(never)]
    pub fn run_blocking(self) -> anyhow::Result<()> {
        tokio::runtime::Runtime::new()?.block_on(self.run())
    }

    /// Runs the subcommand to its end.
    pub async fn run(self) -> anyhow::Result<()> {
        // This lives until the command ends, and then sends the last traces.
        let mut telemetry = None;
        let settings = || start_up(self.flags, &mut telemetry);
        match self.command {
            Command::Serve => serve::serve(settings()?).await,
            Command::Worker => serve::work(&settings()?).await,
            Command::Migrate => migrate(&settings()?).await,
            Command::Audit => with_app(&settings()?, admin::audit).await,
            Command::Jobs(jobs) => with_app(&settings()?, async |app| jobs.run(app).await).await,
            Command::Admin(admin) => with_app(&settings()?, async |app| admin.run(app).await).await,
            Command::Backup(backup) => backup.run(&settings()?).await,
            Command::Restore(restore) => restore.run(&settings()?).await,
            Command::Cards(cards) => cards.run(settings).await,
            Command::Export(export) => {
                with_app(&settings()?, async |app| export.run(app).await).await
            }
            Command::League(league) => Box::pin(league.run(settings)).await,
            Command::Sim(sim) => sim.run(),
            Command::Verify(verify) => verify.run(settings).await,
            Command::Schema => Ok(io::stdout().write_all(api::sdl().as_bytes())?),
        }
    }
}

/// Loads the settings and starts the log, for a command that uses the database.
fn start_up(flags: Flags, telemetry: &mut Option<telemetry::Running>) -> anyhow::Result<Settings> {
    let settings = Settings::load(flags)?;
    *telemetry = Some(settings.telemetry.start()?);
    for variable in settings::unknown_variables() {
        // Going on would start a second league, on a private database.
        if let Some(bare @ ("DATABASE_URL" | "REDIS_URL")) = variable.strip_prefix("DUGOUT_") {
            anyhow::bail!("{variable} is not a setting; it is called {bare}");
        }
        tracing::warn!("{variable} is not a setting, and is ignored");
    }
    Ok(settings)
}

async fn migrate(settings: &Settings) -> anyhow::Result<()> {
    let storage = Storage::share(settings).await?;
    storage.app(settings.service_options()?).await?;
    println!("The database is up to date.");
    Ok(())
}
