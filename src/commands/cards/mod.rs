//! `dugout cards`: makes, checks, imports and exports card sets.

mod check;
mod import;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use domain::{
    card::CardSet,
    fit::{self, Edition},
};
use formats::{cards, lahman};
use service::App;

use super::sim::{games_in, play_in_parallel};
use crate::{settings::Settings, storage::with_app};

#[derive(clap::Subcommand)]
pub enum Cards {
    /// Fit a card to each player of a real season
    Generate {
        /// The folder of the Lahman database's CSV files
        #[arg(long, value_name = "DIR")]
        lahman: PathBuf,
        /// The season
        #[arg(long)]
        year: u16,
        /// Where to write the set, as JSON
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Read spreadsheets or set files, and report their cards and what is wrong
    Check(check::Check),
    /// Load a set from spreadsheets or set files, or bring a stored one up to date
    Import(import::Import),
    /// Print a stored set, in a form that can be imported again
    Export {
        /// The set's slug
        set: String,
        #[arg(long, value_enum, default_value_t = SetFormat::Csv)]
        format: SetFormat,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum SetFormat {
    Csv,
    Json,
}

impl Cards {
    /// Loads the `settings` only for a subcommand that needs the database.
    pub async fn run(
        self,
        settings: impl FnOnce() -> anyhow::Result<Settings>,
    ) -> anyhow::Result<()> {
        match self {
            Self::Generate { lahman, year, out } => generate(&lahman, year, &out),
            Self::Check(check) => check.run(),
            Self::Import(import) => import.run(&settings()?).await,
            Self::Export { set, format } => {
                with_app(&settings()?, async |app| export(app, &set, format).await).await
            }
        }
    }
}

async fn export(app: &App, slug: &str, format: SetFormat) -> anyhow::Result<()> {
    let set = service::holdings::cards::whole_set(app, slug)
        .await?
        .with_context(|| format!("there is no set `{slug}`"))?;
    let bytes = match format {
        SetFormat::Csv => cards::write_csv(&set.cards),
        SetFormat::Json => cards::write_set(&set)?.into(),
    };
    Ok(io::stdout().write_all(&bytes)?)
}

fn generate(tables: &Path, year: u16, out: &Path) -> anyhow::Result<()> {
    let season = lahman::read_season(tables, year)?;
    let games = fit::REPLAYS.map(|most| games_in(season.clubs.values(), most));
    let play = play_in_parallel(games.iter().sum());
    let Edition {
        cards,
        almanac,
        era,
    } = fit::edition(&season, play)?;
    let hitters = cards.iter().filter(|card| card.is_hitter()).count();
    let pitchers = cards.len() - hitters;
    ensure!(
        hitters > 0 && pitchers > 0,
        "too few played enough in {year} to earn a card"
    );
    let set = CardSet {
        format: CardSet::FORMAT,
        slug: format!("season-{year}-{}", fit::EDITION),
        name: format!("{year} season, edition {}", fit::EDITION),
        season: year,
        credit: lahman::CREDIT.into(),
        era: Some(era),
        cards,
        almanac: Some(almanac),
    };
    fs::write(out, cards::write_set(&set)?)
        .with_context(|| format!("cannot write {}", out.display()))?;
    println!(
        "Wrote {hitters} hitters and {pitchers} pitchers of {year} to {}",
        out.display()
    );
    Ok(())
}
