use std::{fs, path::PathBuf};

use anyhow::{Context, ensure};
use domain::{card::CardSet, fit};

use crate::lahman;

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
}

impl Cards {
    pub fn run(self) -> anyhow::Result<()> {
        let Self::Generate { lahman, year, out } = self;
        let cards = fit::cards(&lahman::read_season(&lahman, year)?)?;
        ensure!(!cards.is_empty(), "nobody played enough in {year} to earn a card");
        let hitters = cards.iter().filter(|card| card.is_hitter()).count();
        let pitchers = cards.len() - hitters;
        let set = CardSet {
            format: CardSet::FORMAT,
            slug: format!("season-{year}"),
            name: format!("{year} season"),
            season: year,
            credit: lahman::CREDIT.into(),
            cards,
        };
        fs::write(&out, one_card_a_line(&set)?)
            .with_context(|| format!("cannot write {}", out.display()))?;
        println!("Wrote {hitters} hitters and {pitchers} pitchers of {year} to {}", out.display());
        Ok(())
    }
}

/// JSON that can be read, searched and diffed by line.
fn one_card_a_line(set: &CardSet) -> serde_json::Result<String> {
    let empty = serde_json::to_string(&CardSet { cards: Vec::new(), ..set.clone() })?;
    let cards = set.cards.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    Ok(format!("{}\n{}\n]}}\n", empty.trim_end_matches("]}"), cards.join(",\n")))
}
