//! `dugout sim`: seeded simulations on all cores. A run is the same on any number of them.

mod calibration;
mod franchise;
mod managers;
mod odds;
mod orders;
mod points;
mod season;

use std::iter::Sum;

use anyhow::{Context, anyhow};
use domain::{
    card::CardSet,
    deck,
    game::{PerSide, Roster, Setup},
    league::LeagueRules,
    manager::{Computer, Level, Manager, Plain},
    simulation,
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
pub(super) use season::{games_in, play_in_parallel};
use serde_json::Value;

#[derive(clap::Subcommand)]
pub enum Sim {
    /// Play two managers against each other with the same starter deck, taking turns at home
    Managers {
        first: Who,
        second: Who,
        /// Keep each from changing its starter and batting order, as it may in the lobby
        #[arg(long)]
        same_lineup: bool,
        #[command(flatten)]
        run: Run,
    },
    /// Hold win probability before each pitch against what then happened
    Calibration {
        /// Who manages both sides
        #[arg(long, default_value = "hard")]
        manager: Who,
        #[command(flatten)]
        run: Run,
    },
    /// Replay a real season with its cards, clubs and playing time
    Season(season::Season),
    /// Play the computer's drafts against a drafter who takes the dearest legal card
    Franchise(franchise::Trial),
    /// Hold playoff odds against seasons that are played in full
    Odds(odds::Trial),
    /// Play random legal decks against each other, by how much dearer one is
    Points {
        #[command(flatten)]
        run: Run,
    },
    /// Count how often each standing order asks a manager
    Orders {
        #[command(flatten)]
        run: Run,
    },
}

/// A kind of manager.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Who {
    /// Always takes the plain choice
    Plain,
    Easy,
    Normal,
    Hard,
}

impl Who {
    fn manager(self) -> Box<dyn Manager> {
        match self {
            Self::Plain => Box::new(Plain),
            Self::Easy => Box::new(Computer::new(Level::Easy)),
            Self::Normal => Box::new(Computer::new(Level::Normal)),
            Self::Hard => Box::new(Computer::new(Level::Hard)),
        }
    }

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

// The flags that every simulation of many games has.
#[derive(clap::Args)]
pub struct Run {
    /// How many games to play
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The same seed gives the same decks and dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A shipped league: dynasty or classic
    #[arg(long, default_value = service::holdings::leagues::DEFAULT_LEAGUE)]
    league: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A shipped league, and its cards.
struct League {
    rules: LeagueRules,
    set: CardSet,
}

impl League {
    fn starter_roster(&self, rng: &mut ChaCha8Rng) -> anyhow::Result<Roster> {
        let pack = deck::draw_starter_pack(&self.set.cards, self.rules.starter_pack, rng)?;
        deck::roster_of("Starters", &pack, &self.rules)
            .map_err(|faults| anyhow!("a starter deck is not legal: {faults:?}"))
    }

    fn two_decks(&self, rng: &mut ChaCha8Rng) -> anyhow::Result<Setup> {
        let rosters = PerSide {
            home: self.starter_roster(rng)?,
            away: self.starter_roster(rng)?,
        };
        Ok(Setup::new(self.rules.game, rosters))
    }
}

fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(games)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

impl Run {
    /// Calls `game` with each game's number and its own generator, and adds up the results.
    fn play<T: Send + Sum>(
        &self,
        game: impl Fn(&League, u64, ChaCha8Rng) -> anyhow::Result<T> + Sync,
    ) -> anyhow::Result<T> {
        let shipped = service::holdings::league_versions::shipped(&self.league)?;
        let (rules, set) =
            shipped.with_context(|| format!("no league `{}` is shipped", self.league))?;
        let league = League { rules, set };
        let bar = progress_bar(self.games);
        let results = (0..self.games)
            .into_par_iter()
            .map(|number| game(&league, number, simulation::rng(self.seed, number)));
        results.inspect(|_| bar.inc(1)).sum()
    }

    /// Prints the figures as JSON, or else the text.
    fn print(&self, mut figures: Value, text: &str) {
        figures["games"] = self.games.into();
        figures["seed"] = self.seed.into();
        figures["league"] = self.league.as_str().into();
        if self.json {
            println!("{figures}")
        } else {
            println!("{text}")
        }
    }
}

impl Sim {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Managers {
                first,
                second,
                same_lineup,
                run,
            } => managers::run(first, second, same_lineup, &run),
            Self::Calibration { manager, run } => calibration::run(manager, &run),
            Self::Season(season) => season.run(),
            Self::Franchise(trial) => trial.run(),
            Self::Odds(trial) => trial.run(),
            Self::Points { run } => points::run(&run),
            Self::Orders { run } => orders::run(&run),
        }
    }
}
