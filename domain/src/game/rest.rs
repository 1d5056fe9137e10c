//! The rest that pitchers need between the games of a series, season or tournament.

use super::{Game, Roster, RosterSlot, Side};
use crate::card::{Card, Ratings, Role};

/// No pitcher needs a longer rest.
pub const GAMES_REMEMBERED: usize = 3;

/// Who pitched for a side in one game. They are named as players, so that another copy of a card is no fresher.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub starter: Option<String>,
    pub relievers: Vec<String>,
}

impl Work {
    fn was_started_by(&self, card: &Card) -> bool {
        self.starter.as_ref() == Some(&card.player)
    }

    fn includes(&self, card: &Card) -> bool {
        self.was_started_by(card) || self.relievers.contains(&card.player)
    }
}

impl Game {
    pub fn work(&self, side: Side) -> Work {
        let roster = &self.setup.rosters[side];
        // In a game that was carried over, those who are unavailable have been used.
        let carried = self
            .setup
            .carry_over
            .as_ref()
            .map(|so_far| so_far.sides[side]);
        let starter = match carried {
            Some(so_far) if so_far.pitcher_since > 1 => roster
                .unavailable()
                .find(|&used| is_starter(roster.card(used))),
            _ => Some(roster.starting_lineup().pitcher),
        };
        let relievers = roster.players().filter(|&(player, card)| {
            card.is_pitcher()
                && Some(player) != starter
                && self.state.teams[side].has_appeared(player)
                && (carried.is_some() || roster.unavailable().all(|sat| sat != player))
        });
        Work {
            starter: starter.map(|starter| roster.card(starter).player.clone()),
            relievers: relievers.map(|(_, card)| card.player.clone()).collect(),
        }
    }
}

fn is_starter(card: &Card) -> bool {
    card.pitcher()
        .is_some_and(|pitcher| pitcher.role == Role::Starter)
}

impl Roster {
    /// The pitchers who started too lately to pitch. `recent` is the side's games, latest first.
    pub fn resting(&self, recent: &[Work]) -> Vec<RosterSlot> {
        let starters = self.players().filter(|(_, card)| is_starter(card)).count();
        let games = starters.saturating_sub(1).min(GAMES_REMEMBERED);
        let rests = |card| {
            recent
                .iter()
                .take(games)
                .any(|game| game.was_started_by(card))
        };
        self.players()
            .filter(|&(_, card)| card.is_pitcher() && rests(card))
            .map(|(player, _)| player)
            .collect()
    }

    /// The relievers who pitched in both of the last two games.
    pub fn spent(&self, recent: &[Work]) -> Vec<RosterSlot> {
        let is_spent = |card: &Card| {
            card.is_pitcher()
                && !is_starter(card)
                && recent
                    .iter()
                    .take(2)
                    .filter(|game| game.includes(card))
                    .count()
                    == 2
        };
        self.players()
            .filter(|(_, card)| is_spent(card))
            .map(|(player, _)| player)
            .collect()
    }

    /// As it takes the field after `recent`. If its starter is resting, the dearest one who is not takes his turn.
    pub fn after(mut self, recent: &[Work]) -> Self {
        for player in self.spent(recent) {
            if let Ratings::Pitcher(pitcher) = &mut self.cards[usize::from(player.0)].ratings {
                pitcher.ip = 0;
            }
        }
        let resting = self.resting(recent);
        let rested = self
            .players()
            .filter(|(player, card)| is_starter(card) && !resting.contains(player));
        let next = rested
            .max_by_key(|(_, card)| card.points)
            .map(|(player, _)| player);
        match next.filter(|_| resting.contains(&self.starting_lineup().pitcher)) {
            Some(next) => self.with_starter(next),
            None => self,
        }
        .without(resting)
    }
}
