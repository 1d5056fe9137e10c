//! Seasons and tournaments: who plays whom, and who finishes where.
//!
//! Standings and brackets are worked out from results each time, so a corrected result corrects
//! them. `Team` is whatever names a team.

mod bracket;
pub mod honours;
pub mod odds;
mod race;
mod rules;
mod schedule;
mod series_schedule;
mod standings;

pub use bracket::{Bracket, BracketPart, Elimination, Seed, Series};
pub use race::{Race, RaceLine, streak_of};
pub use rules::{BestOf, HomePattern, MOST_ROUNDS, OwnRules, SeasonRules, SeriesRules};
pub use schedule::round_robin;
pub use series_schedule::{ScheduledSeries, UnevenGames, series_schedule};
pub use standings::{Standing, TieBreak, standings};

use crate::game::{PerSide, Side};

/// The most runs that one side may have, in a result that a commissioner gives.
pub const MOST_RUNS: u16 = 999;

/// Some teams of a season, whose best is sure of a place in its playoffs.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Division<Team> {
    pub name: String,
    pub teams: Vec<Team>,
}

/// A game with a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played<Team> {
    pub teams: PerSide<Team>,
    pub runs: PerSide<u16>,
    /// The winner, who may have fewer runs than a side that conceded.
    pub winner: Side,
}
