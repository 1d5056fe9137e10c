//! The career line of an owned card.

use serde::{Deserialize, Serialize};

use crate::{
    game::RosterSlot,
    scoring::{Stat, TeamBox, Totals},
};

/// One copy's totals over all its games, whoever owned it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    pub games: u32,
    pub at_bats: u32,
    pub runs: u32,
    pub hits: u32,
    pub doubles: u32,
    pub triples: u32,
    pub home_runs: u32,
    pub runs_batted_in: u32,
    pub walks: u32,
    pub strikeouts: u32,
    pub stolen_bases: u32,
    pub outs_pitched: u32,
    pub hits_allowed: u32,
    pub earned_runs: u32,
    pub walks_allowed: u32,
    pub strikeouts_thrown: u32,
    pub wins: u32,
    pub losses: u32,
    pub saves: u32,
}

impl Career {
    /// Adds the game of `player`, if he appeared in it.
    pub fn add_game(&mut self, team: &TeamBox, player: RosterSlot) {
        if let Some((_, totals)) = team.totals().iter().find(|(other, _)| *other == player) {
            self.add(1, totals);
        }
    }

    /// Adds the `totals` of so many `games`.
    pub fn add(&mut self, games: u64, totals: &Totals) {
        self.games += games as u32;
        for (count, stat) in [
            (&mut self.at_bats, Stat::AtBats),
            (&mut self.runs, Stat::Runs),
            (&mut self.hits, Stat::Hits),
            (&mut self.doubles, Stat::Doubles),
            (&mut self.triples, Stat::Triples),
            (&mut self.home_runs, Stat::HomeRuns),
            (&mut self.runs_batted_in, Stat::RunsBattedIn),
            (&mut self.walks, Stat::Walks),
            (&mut self.strikeouts, Stat::Strikeouts),
            (&mut self.stolen_bases, Stat::StolenBases),
            (&mut self.outs_pitched, Stat::OutsPitched),
            (&mut self.hits_allowed, Stat::HitsAllowed),
            (&mut self.earned_runs, Stat::EarnedRuns),
            (&mut self.walks_allowed, Stat::WalksAllowed),
            (&mut self.strikeouts_thrown, Stat::StrikeoutsThrown),
            (&mut self.wins, Stat::Wins),
            (&mut self.losses, Stat::Losses),
            (&mut self.saves, Stat::Saves),
        ] {
            *count += totals[stat] as u32;
        }
    }
}
