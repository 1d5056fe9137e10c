use serde::{Deserialize, Serialize};

use super::{Lineup, PerSide, Side, Spot};
use crate::{card::Card, league::GameRules};

pub const MAX_ROSTER: usize = 64;

/// A player's place in his side's roster. Both sides may hold the same card, so a side and one of
/// these is what names a man in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RosterSlot(pub u8);

/// What is fixed when a game starts. It is stored once, so no later edit changes the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub rules: GameRules,
    pub rosters: PerSide<Roster>,
}

impl Setup {
    pub fn card(&self, side: Side, player: RosterSlot) -> &Card {
        self.rosters[side].card(player)
    }
}

/// A side's cards and starting lineup. Only a deck that passed validation becomes one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    name: String,
    cards: Vec<Card>,
    lineup: Lineup,
}

impl Roster {
    pub(crate) fn new(name: String, cards: Vec<Card>, lineup: Lineup) -> Self {
        Self { name, cards, lineup }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn starting_lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// Where the pitcher bats, each also takes the old starter's place in the order.
    pub(crate) fn with_other_starters(&self) -> impl Iterator<Item = Self> {
        let usual = self.lineup.pitcher;
        self.players().filter(move |&(slot, card)| card.is_pitcher() && slot != usual).map(
            move |(pitcher, _)| {
                let order = self.lineup.order.map(|spot| {
                    if spot.player == usual { Spot { player: pitcher, ..spot } } else { spot }
                });
                Self { lineup: Lineup { order, pitcher }, ..self.clone() }
            },
        )
    }

    pub(crate) fn with_batter_moved_up(&self, slot: usize) -> Self {
        let mut roster = self.clone();
        roster.lineup.order.swap(slot - 1, slot);
        roster
    }

    pub fn holds(&self, player: RosterSlot) -> bool {
        usize::from(player.0) < self.cards.len()
    }

    pub fn card(&self, player: RosterSlot) -> &Card {
        &self.cards[usize::from(player.0)]
    }

    pub fn players(&self) -> impl Iterator<Item = (RosterSlot, &Card)> {
        (0..).map(RosterSlot).zip(&self.cards)
    }

    pub fn points(&self) -> u32 {
        crate::deck::points(&self.cards)
    }
}
