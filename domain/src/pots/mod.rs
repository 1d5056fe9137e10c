//! Prediction pots: a spectator stakes on how far a game's runs, hits, strikeouts or home runs will go.

mod counting;
mod pricing;

pub use counting::Counts;
pub use pricing::{Sample, Style};
use serde::{Deserialize, Serialize};

use crate::scoring::{BoxScore, TeamBox};

/// Of a pot's target, in percent.
pub const THRESHOLDS: [u16; 3] = [50, 80, 100];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PotRules {
    pub enabled: bool,
    pub call: u16,
    pub largest_stake: u16,
}

impl Default for PotRules {
    fn default() -> Self {
        Self {
            enabled: false,
            call: 50,
            largest_stake: 10_000,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Bid {
    Fold,
    Call,
    Raise(i32),
    AllIn,
}

impl PotRules {
    /// What `bid` puts in for a team that has `balance`. `None` for a raise that is out of bounds.
    pub fn amount(self, bid: Bid, balance: i32) -> Option<i32> {
        let call = i32::from(self.call);
        let largest = i32::from(self.largest_stake);
        match bid {
            Bid::Fold => Some(0),
            Bid::Call => Some(call),
            Bid::Raise(amount) => (call < amount && amount <= largest).then_some(amount),
            // A team with nothing is refused for its balance, and does not fold unawares.
            Bid::AllIn => Some(balance.clamp(1, largest)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PotKind {
    Runs,
    Hits,
    Strikeouts,
    HomeRuns,
}

impl PotKind {
    pub const ALL: [Self; 4] = [Self::Runs, Self::Hits, Self::Strikeouts, Self::HomeRuns];

    /// Of both sides together.
    pub fn count(self, score: &BoxScore) -> u16 {
        let of = match self {
            Self::Runs => TeamBox::runs,
            Self::Hits => TeamBox::hits,
            Self::Strikeouts => TeamBox::strikeouts_thrown,
            Self::HomeRuns => TeamBox::home_runs,
        };
        of(&score.teams.home) + of(&score.teams.away)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pot {
    /// The count that fills it.
    pub target: u16,
    /// For each of [`THRESHOLDS`], in hundredths.
    pub multipliers: [u16; 3],
}

impl Pot {
    /// The count that each threshold takes.
    pub fn thresholds(self) -> [u16; 3] {
        THRESHOLDS.map(|percent| (u32::from(self.target) * u32::from(percent)).div_ceil(100) as u16)
    }

    /// The place of the highest threshold that `count` reaches.
    pub fn reached(self, count: u16) -> Option<usize> {
        self.thresholds()
            .iter()
            .rposition(|&threshold| count >= threshold)
    }

    /// All that a stake of `amount` gets back, rounded down.
    pub fn pays(self, amount: i32, count: u16) -> i32 {
        let multiplier = self
            .reached(count)
            .map_or(0, |place| self.multipliers[place]);
        (i64::from(amount) * i64::from(multiplier) / 100)
            .try_into()
            .unwrap_or(i32::MAX)
    }
}

/// In the order of [`PotKind::ALL`].
pub type Pots = [Pot; 4];
