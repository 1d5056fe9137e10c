//! Seasons and tournaments: who plays whom, and who finishes where.
//!
//! Standings and brackets are worked out from results each time, so a corrected result corrects
//! them. `Team` is whatever names a team.

mod bracket;
mod schedule;
mod standings;

pub use bracket::{BestOf, Bracket, Seed, Series};
pub use schedule::round_robin;
pub use standings::{Standing, TieBreak, standings};

use crate::game::{PerSide, Side};

/// The most runs that one side may have, in a result that a commissioner gives.
pub const MOST_RUNS: u16 = 999;

/// A game with a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played<Team> {
    pub teams: PerSide<Team>,
    pub runs: PerSide<u16>,
    /// The winner, who may have fewer runs than a side that conceded.
    pub winner: Side,
}
