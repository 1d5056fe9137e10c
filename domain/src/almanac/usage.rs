//! How the pitchers of a replay were used.

use std::collections::HashMap;

use serde::Serialize;

use crate::{
    game::Roster,
    scoring::{Credit, TeamBox},
};

/// The work of a replay's starters and relievers.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    starts: u32,
    starters_outs: u32,
    starters_wins: u32,
    complete_games: u32,
    /// The games and the outs of each reliever, by club and card key.
    relief: HashMap<(usize, String), (u32, u32)>,
}

/// The figures that say whether a season's pitching looks real.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct UsageSummary {
    pub innings_a_start: f64,
    /// The share of the wins that went to the starter.
    pub starters_share_of_wins: f64,
    pub complete_games: u32,
    /// The most innings that any one reliever pitched.
    pub most_relief_innings: f64,
    /// The most games that any one reliever pitched in.
    pub most_relief_games: u32,
}

impl Usage {
    /// Adds one side of a game, which was played by the club with this index.
    pub(super) fn add(&mut self, club: usize, roster: &Roster, team: &TeamBox) {
        if let Some((_, starter)) = team.pitching.first() {
            self.starts += 1;
            self.starters_outs += u32::from(starter.outs);
            self.starters_wins += u32::from(starter.credit == Some(Credit::Win));
            self.complete_games += u32::from(team.pitching.len() == 1);
        }
        for (slot, line) in &team.pitching {
            let card = roster.card(*slot);
            if !card.is_starter() {
                let (games, outs) = self.relief.entry((club, card.key.clone())).or_default();
                *games += 1;
                *outs += u32::from(line.outs);
            }
        }
    }

    pub fn summary(&self) -> UsageSummary {
        let starts = f64::from(self.starts.max(1));
        let most_outs = self.relief.values().map(|&(_, outs)| outs).max();
        let most_games = self.relief.values().map(|&(games, _)| games).max();
        UsageSummary {
            innings_a_start: f64::from(self.starters_outs) / 3.0 / starts,
            starters_share_of_wins: f64::from(self.starters_wins) * 2.0 / starts,
            complete_games: self.complete_games,
            most_relief_innings: f64::from(most_outs.unwrap_or(0)) / 3.0,
            most_relief_games: most_games.unwrap_or(0),
        }
    }
}
