mod check;
mod import;

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use domain::{card::CardSet, fit};
use formats::{cards, lahman, sheet};

use super::sim::play_in_parallel;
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
    pub async fn run(
        self,
        settings: impl FnOnce() -> anyhow::Result<Settings>,
    ) -> anyhow::Result<()> {
        match self {
            Self::Generate { lahman, year, out } => generate(&lahman, year, &out),
            Self::Check(check) => check.run(),
            Self::Import(import) => import.run(&settings()?).await,
            Self::Export { set, format } => {
                let found = with_app(&settings()?, async |app| {
                    Ok(service::cards::whole_set(app, &set).await?)
                })
                .await?;
                let set = found.with_context(|| format!("there is no set `{set}`"))?;
                Ok(io::stdout().write_all(&match format {
                    SetFormat::Csv => cards::write_csv(&set.cards),
                    SetFormat::Json => cards::write_set(&set)?.into(),
                })?)
            }
        }
    }
}

fn generate(tables: &Path, year: u16, out: &Path) -> anyhow::Result<()> {
    let season = lahman::read_season(tables, year)?;
    let (cards, almanac) = fit::cards(&season, play_in_parallel(season.clubs.values()))?;
    let hitters = cards.iter().filter(|card| card.is_hitter()).count();
    let pitchers = cards.len() - hitters;
    ensure!(
        hitters > 0 && pitchers > 0,
        "too few played enough in {year} to earn a card"
    );
    let set = CardSet {
        format: CardSet::FORMAT,
        slug: format!("season-{year}"),
        name: format!("{year} season"),
        season: year,
        credit: lahman::CREDIT.into(),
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

/// Up to just past the limit, which the reader then refuses.
pub(super) fn read_file(path: &PathBuf) -> anyhow::Result<cards::File> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| {
        file.take(sheet::MOST_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
    });
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(cards::File {
        name: path.display().to_string(),
        bytes,
    })
}
