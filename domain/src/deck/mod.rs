//! Decks: the cards that a team brings to a game, and its lineup.
//!
//! `Id` is whatever tells one owned copy from another.

mod arrange;
mod at_random;
mod best_deck;
mod best_lineup;
mod mend;
mod need;
mod starter_pack;
mod validate;

use serde::{Deserialize, Serialize};

pub use at_random::random_roster;
pub use need::Need;
pub use starter_pack::{NoStarterPack, draw_starter_pack};
pub use validate::{DeckFault, DeckPart, DeckReport, DeckWarning, Holding};

use crate::{
    card::{Card, Position},
    game::{Lineup, Roster, RosterSlot, Spot},
    league::LeagueRules,
};

/// A starter should last this many innings.
const STARTER_IP: u8 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck<Id> {
    pub cards: Vec<Id>,
    /// In batting order. Without a DH, it includes the starting pitcher.
    pub lineup: Vec<LineupEntry<Id>>,
    pub starting_pitcher: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineupEntry<Id> {
    pub card: Id,
    pub position: Position,
}

pub fn points<'a>(cards: impl IntoIterator<Item = &'a Card>) -> u32 {
    cards.into_iter().map(|card| u32::from(card.points)).sum()
}

fn can_go_deep(card: &Card) -> bool {
    card.pitcher()
        .is_some_and(|pitcher| pitcher.ip >= STARTER_IP)
}

impl<Id: Copy + Eq> Deck<Id> {
    /// Copies a valid deck for a game. Roster slots follow the order of `cards`.
    pub fn to_roster<'a>(
        &self,
        name: &str,
        rules: &LeagueRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Result<Roster, Vec<DeckFault<Id>>> {
        let faults = self.validate(rules, &find).faults;
        let slot = |id| {
            self.cards
                .iter()
                .zip(0..)
                .find(|&(&card, _)| card == id)
                .map(|(_, slot)| RosterSlot(slot))
        };
        let roster = || {
            let cards = self
                .cards
                .iter()
                .map(|&id| find(id).card().cloned())
                .collect::<Option<_>>()?;
            let spots = self.lineup.iter().map(|entry| {
                Some(Spot {
                    player: slot(entry.card)?,
                    position: entry.position,
                })
            });
            let order = spots.collect::<Option<Vec<_>>>()?.try_into().ok()?;
            Some(Roster::new(
                name.to_owned(),
                cards,
                Lineup {
                    order,
                    pitcher: slot(self.starting_pitcher?)?,
                },
            ))
        };
        faults.is_empty().then(roster).flatten().ok_or(faults)
    }
}

/// A roster of just these cards, for a side that has no collection: the AI's, or a simulation's.
pub fn roster_of(
    name: &str,
    cards: &[&Card],
    rules: &LeagueRules,
) -> Result<Roster, Vec<DeckFault<usize>>> {
    let find = |index: usize| Holding::Owned(cards[index]);
    Deck::arrange((0..cards.len()).collect(), None, None, rules.game, find)
        .to_roster(name, rules, find)
}
