//! The career line of an owned card.

use serde::{Deserialize, Serialize};

use crate::{
    game::RosterSlot,
    scoring::{Credit, TeamBox},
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
        let batting = team.batting.iter().find(|(other, _)| *other == player);
        let pitching = team.pitching.iter().find(|(other, _)| *other == player);
        self.games += u32::from(batting.is_some() || pitching.is_some());
        if let Some((_, line)) = batting {
            self.at_bats += u32::from(line.at_bats());
            self.runs += u32::from(line.runs);
            self.hits += u32::from(line.hits);
            self.doubles += u32::from(line.doubles);
            self.triples += u32::from(line.triples);
            self.home_runs += u32::from(line.home_runs);
            self.runs_batted_in += u32::from(line.runs_batted_in);
            self.walks += u32::from(line.walks);
            self.strikeouts += u32::from(line.strikeouts);
            self.stolen_bases += u32::from(line.stolen_bases);
        }
        if let Some((_, line)) = pitching {
            self.outs_pitched += u32::from(line.outs);
            self.hits_allowed += u32::from(line.hits);
            self.earned_runs += u32::from(line.earned_runs);
            self.walks_allowed += u32::from(line.walks);
            self.strikeouts_thrown += u32::from(line.strikeouts);
            self.wins += u32::from(line.credit == Some(Credit::Win));
            self.losses += u32::from(line.credit == Some(Credit::Loss));
            self.saves += u32::from(line.credit == Some(Credit::Save));
        }
    }
}
