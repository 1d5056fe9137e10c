//! The rest rule by starts, for the games of a series, season or tournament.

use super::{Game, Roster, RosterSlot, Side};
use crate::card::{Card, Ratings};

/// How many of a side's last games bear on its pitchers. None needs a longer rest.
pub const GAMES_REMEMBERED: usize = 3;
/// A reliever who has pitched in so many games in a row starts the next one tired.
const GAMES_IN_A_ROW_TO_TIRE: usize = 2;

/// Who pitched for a side in one game. They are named as players, so that another copy of a card is
/// no fresher.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub starter: Option<String>,
    pub relievers: Vec<String>,
}

impl Work {
    pub(super) fn was_started_by(&self, card: &Card) -> bool {
        self.starter.as_ref() == Some(&card.player)
    }

    pub(super) fn includes(&self, card: &Card) -> bool {
        self.was_started_by(card) || self.relievers.contains(&card.player)
    }
}

impl Game {
    /// Who has pitched for `side` in this game.
    pub fn work(&self, side: Side) -> Work {
        let roster = &self.setup.rosters[side];
        let starter = self.starter(side);
        let relievers = roster.players().filter(|&(player, card)| {
            card.is_pitcher() && Some(player) != starter && self.has_played(side, player)
        });
        Work {
            starter: starter.map(|starter| roster.card(starter).player.clone()),
            relievers: relievers.map(|(_, card)| card.player.clone()).collect(),
        }
    }

    /// The pitcher who started for `side`. He may have left before the game was carried over.
    fn starter(&self, side: Side) -> Option<RosterSlot> {
        let roster = &self.setup.rosters[side];
        match &self.setup.carry_over {
            Some(carry_over) if carry_over.sides[side].pitcher_since > 1 => roster
                .unavailable()
                .find(|&used| roster.card(used).is_starter()),
            _ => Some(roster.starting_lineup().pitcher),
        }
    }

    fn has_played(&self, side: Side, player: RosterSlot) -> bool {
        // An unavailable man is resting, except in a carried-over game, where he has been used.
        let roster = &self.setup.rosters[side];
        let is_resting =
            self.setup.carry_over.is_none() && roster.unavailable().any(|other| other == player);
        self.state.teams[side].has_appeared(player) && !is_resting
    }
}

impl Roster {
    /// The pitchers who started too lately to pitch. `recent` is the side's games, latest first.
    pub fn resting(&self, recent: &[Work]) -> Vec<RosterSlot> {
        let starters = self.slots_where(Card::is_starter).count();
        let games_of_rest = starters.saturating_sub(1).min(GAMES_REMEMBERED);
        let is_resting = |card: &Card| {
            let mut games = recent.iter().take(games_of_rest);
            card.is_pitcher() && games.any(|game| game.was_started_by(card))
        };
        self.slots_where(is_resting).collect()
    }

    /// The relievers who pitched in both of the last two games.
    pub fn spent(&self, recent: &[Work]) -> Vec<RosterSlot> {
        let Some(games) = recent.get(..GAMES_IN_A_ROW_TO_TIRE) else {
            return Vec::new();
        };
        let is_spent = |card: &Card| {
            let is_reliever = card.is_pitcher() && !card.is_starter();
            is_reliever && games.iter().all(|game| game.includes(card))
        };
        self.slots_where(is_spent).collect()
    }

    /// The roster as it takes the field after the `recent` games, latest first.
    ///
    /// Spent relievers have no IP, and resting pitchers are unavailable. If the starter is one of
    /// those, the rested starter with the most points takes his turn.
    pub fn after(mut self, recent: &[Work]) -> Self {
        for player in self.spent(recent) {
            if let Ratings::Pitcher(pitcher) = &mut self.cards[usize::from(player.0)].ratings {
                pitcher.ip = 0;
            }
        }
        let resting = self.resting(recent);
        if resting.contains(&self.starting_lineup().pitcher)
            && let Some(starter) = self.best_rested_starter(&resting)
        {
            self = self.with_starter(starter);
        }
        self.without(resting)
    }

    fn best_rested_starter(&self, resting: &[RosterSlot]) -> Option<RosterSlot> {
        self.slots_where(Card::is_starter)
            .filter(|starter| !resting.contains(starter))
            .max_by_key(|&starter| self.card(starter).points)
    }
}
