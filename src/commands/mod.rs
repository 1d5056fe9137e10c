//! The subcommands.

mod admin;
mod cards;
mod serve;
mod verify;

use std::io::{self, IsTerminal};

use crate::{
    settings::{self, Flags, Settings},
    storage::Storage,
};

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
    /// Make card sets
    #[command(subcommand)]
    Cards(cards::Cards),
    /// Check a finished game's dice against its seed
    Verify(verify::Verify),
    /// Recompute every balance and card owner from the logs, and fail on any difference
    Audit,
    /// See and retry jobs that keep failing
    #[command(subcommand)]
    Jobs(admin::Jobs),
    /// Give users their roles
    #[command(subcommand)]
    Admin(admin::Admin),
    /// Print the GraphQL schema
    Schema,
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<()> {
        let settings = || start_up(self.flags);
        match self.command {
            Command::Serve => serve::serve(&settings()?).await,
            Command::Worker => serve::work(&settings()?).await,
            Command::Migrate => {
                Storage::share(&settings()?).await.map(|_| println!("The database is up to date."))
            }
            Command::Audit => admin::audit(&Storage::existing(&settings()?).await?.app).await,
            Command::Jobs(jobs) => jobs.run(&Storage::existing(&settings()?).await?.app).await,
            Command::Admin(admin) => admin.run(&Storage::existing(&settings()?).await?.app).await,
            Command::Cards(cards) => cards.run(),
            Command::Verify(verify) => verify.run(settings).await,
            Command::Schema => Ok(io::Write::write_all(&mut io::stdout(), api::sdl().as_bytes())?),
        }
    }
}

/// Loads the settings and starts the log, for a command that uses the database.
fn start_up(flags: Flags) -> anyhow::Result<Settings> {
    let settings = Settings::load(flags)?;
    tracing_subscriber::fmt()
        .with_env_filter(settings.log.clone())
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .init();
    for variable in settings::unknown_variables() {
        tracing::warn!("{variable} is not a setting, and is ignored");
    }
    Ok(settings)
}
