//! Prediction pots: a spectator stakes on how far a game's runs, hits, strikeouts or home runs will
//! go.

mod counting;
mod pricing;

pub use counting::Counts;
pub use pricing::{Sample, Style};
use serde::{Deserialize, Serialize};

use crate::scoring::{BoxScore, TeamBox};

/// The shares of a pot's target at which a stake pays, in percent.
pub const THRESHOLDS: [u16; 3] = [50, 80, 100];

/// A league's settings for pots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PotRules {
    pub enabled: bool,
    /// The usual stake, in coins.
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

/// What a spectator does about one pot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Bid {
    /// Stakes nothing.
    Fold,
    /// Stakes the league's usual amount.
    Call,
    /// Stakes this many coins, which must be more than a call.
    Raise(i32),
    /// Stakes the team's whole balance, up to the largest stake.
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

/// What a pot counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PotKind {
    Runs,
    Hits,
    Strikeouts,
    HomeRuns,
}

impl PotKind {
    pub const ALL: [Self; 4] = [Self::Runs, Self::Hits, Self::Strikeouts, Self::HomeRuns];

    /// What a game has towards this pot, for both sides together.
    pub fn count(self, score: &BoxScore) -> u16 {
        let count_for = match self {
            Self::Runs => TeamBox::runs,
            Self::Hits => TeamBox::hits,
            Self::Strikeouts => TeamBox::strikeouts_thrown,
            Self::HomeRuns => TeamBox::home_runs,
        };
        count_for(&score.teams.home) + count_for(&score.teams.away)
    }
}

/// The terms of one pot in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pot {
    /// The count that fills it.
    pub target: u16,
    /// What a stake is multiplied by at each of [`THRESHOLDS`], in hundredths.
    pub multipliers: [u16; 3],
}

impl Pot {
    /// The count that each threshold takes.
    pub fn thresholds(self) -> [u16; 3] {
        THRESHOLDS.map(|percent| (u32::from(self.target) * u32::from(percent)).div_ceil(100) as u16)
    }

    /// The index of the highest threshold that `count` reaches, if it reaches any.
    pub fn reached(self, count: u16) -> Option<usize> {
        self.thresholds()
            .iter()
            .rposition(|&threshold| count >= threshold)
    }

    /// All that a stake of `amount` gets back, rounded down.
    pub fn pays(self, amount: i32, count: u16) -> i32 {
        let Some(threshold) = self.reached(count) else {
            return 0;
        };
        let payout = i64::from(amount) * i64::from(self.multipliers[threshold]) / 100;
        i32::try_from(payout).unwrap_or(i32::MAX)
    }
}

/// A game's pots, in the order of [`PotKind::ALL`].
pub type Pots = [Pot; 4];
