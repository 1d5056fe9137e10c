//! Who is in the game, where he bats and where he plays.

mod change;
mod fault;
mod fix;
mod substitution;

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

pub use change::LineupChange;
pub use fault::ChangeFault;
pub use substitution::{Substitution, SubstitutionRole};

use super::{Base, Game, RosterSlot};
use crate::card::Position;

/// The number of men in a batting order.
pub const BATTING_SLOTS: usize = 9;

/// A place in the batting order, from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct BattingSlot(u8);

impl BattingSlot {
    pub const LEADOFF: Self = Self(1);

    /// The nine slots, the leadoff man's first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=9).map(Self)
    }

    /// The slot's number, from 1 to 9.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The slot's index in [`Lineup::order`], from 0 to 8.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    /// The slot that bats after this one. The ninth is followed by the first.
    pub fn next(self) -> Self {
        Self(self.0 % 9 + 1)
    }

    /// The slot that bats before this one. The first follows the ninth.
    pub fn previous(self) -> Self {
        Self((self.0 + 7) % 9 + 1)
    }
}

impl TryFrom<u8> for BattingSlot {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::all()
            .find(|slot| slot.0 == number)
            .ok_or("A batting slot is a number from 1 to 9.")
    }
}

/// A man in the batting order. A pinch hitter or runner holds the position of the man he replaced,
/// whether or not he can play it, until his side takes the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub player: RosterSlot,
    pub position: Position,
}

/// The men whom a side has in the game: its batting order and its pitcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lineup {
    pub order: [Spot; BATTING_SLOTS],
    /// The last man to take the mound, even if he has since been hit or run for.
    pub pitcher: RosterSlot,
}

impl Lineup {
    /// Each slot of the order, with the man in it.
    pub fn spots(&self) -> impl Iterator<Item = (BattingSlot, Spot)> {
        BattingSlot::all().zip(self.order)
    }

    /// The slot in which `player` bats, if he does.
    pub fn slot_of(&self, player: RosterSlot) -> Option<BattingSlot> {
        self.spots()
            .find(|(_, spot)| spot.player == player)
            .map(|(slot, _)| slot)
    }

    /// The slot of the man at `position`, if such a man bats.
    pub fn slot_at(&self, position: Position) -> Option<BattingSlot> {
        self.spots()
            .find(|(_, spot)| spot.position == position)
            .map(|(slot, _)| slot)
    }

    /// The man who fields `position`.
    pub fn at(&self, position: Position) -> RosterSlot {
        match self.slot_at(position) {
            Some(slot) if position != Position::Pitcher => self[slot].player,
            _ => self.pitcher,
        }
    }

    /// The pitcher, unless he has been hit or run for.
    pub fn on_mound(&self) -> Option<RosterSlot> {
        match self.slot_at(Position::Pitcher) {
            Some(slot) if self[slot].player != self.pitcher => None,
            _ => Some(self.pitcher),
        }
    }

    /// Everyone in the game, once each.
    pub fn players(&self) -> impl Iterator<Item = RosterSlot> {
        let batters = self.order.into_iter().map(|spot| spot.player);
        let pitcher_who_does_not_bat = match self.slot_at(Position::Pitcher) {
            Some(_) => None,
            None => Some(self.pitcher),
        };
        batters.chain(pitcher_who_does_not_bat)
    }
}

impl Index<BattingSlot> for Lineup {
    type Output = Spot;

    fn index(&self, slot: BattingSlot) -> &Spot {
        &self.order[slot.index()]
    }
}

impl IndexMut<BattingSlot> for Lineup {
    fn index_mut(&mut self, slot: BattingSlot) -> &mut Spot {
        &mut self.order[slot.index()]
    }
}

impl Game {
    /// The batting slot of the runner on `base`.
    pub(super) fn batting_slot_on(&self, base: Base) -> Option<BattingSlot> {
        let runner = self.state.bases.on(base)?;
        let lineup = &self.state.teams[self.state.batting()].lineup;
        lineup.slot_of(runner.player)
    }
}
