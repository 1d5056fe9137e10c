//! Decks: the cards that a team brings to a game, and its lineup.
//!
//! `Id` is whatever tells one owned copy from another.

mod arrange;
mod at_random;
mod best_deck;
mod best_lineup;
mod mend;
mod need;
mod season_staff;
mod starter_pack;
mod validate;

use serde::{Deserialize, Serialize};

pub use at_random::random_roster;
pub(crate) use best_deck::TURNS_AT_BAT_AN_INNING;
pub use need::Need;
pub(crate) use season_staff::RELIEF_INNINGS_A_GAME;
pub use starter_pack::{NoStarterPack, draw_starter_pack};
pub use validate::{DeckFault, DeckPart, DeckReport, DeckWarning, Holding};

use crate::{
    card::{Card, Position},
    game::{Lineup, Roster, RosterSlot, Spot},
    league::LeagueRules,
};

/// A starter should last this many innings.
const STARTER_IP: u8 = 4;

/// A team's cards for a game, and how they line up. It may be illegal: see [`Deck::validate`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck<Id> {
    pub cards: Vec<Id>,
    /// The batters, in order. Without a DH, they include the starting pitcher.
    pub lineup: Vec<LineupEntry<Id>>,
    pub starting_pitcher: Option<Id>,
}

/// One batter of a deck's lineup, and where he plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineupEntry<Id> {
    pub card: Id,
    pub position: Position,
}

/// The points of `cards` together.
pub fn points<'a>(cards: impl IntoIterator<Item = &'a Card>) -> u32 {
    cards.into_iter().map(|card| u32::from(card.points)).sum()
}

/// Whether `card` is a pitcher with the IP to start, whatever his role.
fn can_go_deep(card: &Card) -> bool {
    card.pitcher()
        .is_some_and(|pitcher| pitcher.ip >= STARTER_IP)
}

/// The runs that a hitter's bat and glove add in a turn, or `None` if he cannot play at `position`.
pub(crate) fn runs_a_turn(card: &Card, position: Position) -> Option<f64> {
    card.hitter()?;
    Some(f64::from(arrange::worth(card, position)?) / arrange::WORTH_OF_A_RUN)
}

/// The runs that a fresh pitcher allows ordinary hitters in an inning.
pub(crate) fn runs_an_inning(card: &Card) -> f64 {
    best_lineup::against_ordinary_hitters(card).runs[0]
}

fn look_up<'a, Id: Copy + Eq>(cards: &[(Id, &'a Card)], id: Id) -> Option<&'a Card> {
    let &(_, card) = cards.iter().find(|(other, _)| *other == id)?;
    Some(card)
}

impl<Id: Copy + Eq> Deck<Id> {
    /// The same deck with its cards named in another way. It is `None` if one has no such name.
    pub fn renamed<Other>(&self, rename: impl Fn(Id) -> Option<Other>) -> Option<Deck<Other>> {
        let entry = |entry: &LineupEntry<Id>| {
            Some(LineupEntry {
                card: rename(entry.card)?,
                position: entry.position,
            })
        };
        Some(Deck {
            cards: self
                .cards
                .iter()
                .map(|&id| rename(id))
                .collect::<Option<_>>()?,
            lineup: self.lineup.iter().map(entry).collect::<Option<_>>()?,
            starting_pitcher: match self.starting_pitcher {
                Some(id) => Some(rename(id)?),
                None => None,
            },
        })
    }

    /// Copies a valid deck for a game. Roster slots follow the order of `cards`.
    pub fn to_roster<'a>(
        &self,
        name: &str,
        rules: &LeagueRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Result<Roster, Vec<DeckFault<Id>>> {
        let faults = self.validate(rules, &find).faults;
        if faults.is_empty()
            && let Some(roster) = self.unchecked_roster(name, find)
        {
            Ok(roster)
        } else {
            Err(faults)
        }
    }

    /// The deck as a roster. A deck that has passed validation always gives one.
    fn unchecked_roster<'a>(&self, name: &str, find: impl Fn(Id) -> Holding<'a>) -> Option<Roster> {
        let mut cards = Vec::new();
        for &id in &self.cards {
            cards.push(find(id).card()?.clone());
        }
        let mut order = Vec::new();
        for &LineupEntry { card, position } in &self.lineup {
            let player = self.roster_slot(card)?;
            order.push(Spot { player, position });
        }
        let lineup = Lineup {
            order: order.try_into().ok()?,
            pitcher: self.roster_slot(self.starting_pitcher?)?,
        };
        Some(Roster::new(name.to_owned(), cards, lineup))
    }

    fn roster_slot(&self, id: Id) -> Option<RosterSlot> {
        let index = self.cards.iter().position(|&other| other == id)?;
        u8::try_from(index).ok().map(RosterSlot)
    }
}

/// A roster of just these cards, for a side that has no collection: the AI's, or a simulation's.
pub fn roster_of(
    name: &str,
    cards: &[&Card],
    rules: &LeagueRules,
) -> Result<Roster, Vec<DeckFault<usize>>> {
    let find = |index: usize| Holding::Owned(cards[index]);
    let deck = Deck::arrange((0..cards.len()).collect(), None, None, rules.game, find);
    deck.to_roster(name, rules, find)
}
