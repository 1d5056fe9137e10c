use serde::{Deserialize, Serialize};

use super::{CarryOver, Lineup, PerSide, Side, Spot};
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
    /// Where it starts, if it was begun elsewhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carry_over: Option<CarryOver>,
}

impl Setup {
    pub fn new(rules: GameRules, rosters: PerSide<Roster>) -> Self {
        Self {
            rules,
            rosters,
            carry_over: None,
        }
    }

    pub fn card(&self, side: Side, player: RosterSlot) -> &Card {
        self.rosters[side].card(player)
    }
}

/// A side's cards and starting lineup. Only a deck that passed validation becomes one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub(super) name: String,
    pub(super) cards: Vec<Card>,
    pub(super) lineup: Lineup,
    /// Resting, or used before the game was carried over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) unavailable: Vec<RosterSlot>,
}

impl Roster {
    pub(crate) fn new(name: String, cards: Vec<Card>, lineup: Lineup) -> Self {
        Self {
            name,
            cards,
            lineup,
            unavailable: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn starting_lineup(&self) -> &Lineup {
        &self.lineup
    }

    pub(crate) fn with_other_starters(&self) -> impl Iterator<Item = Self> {
        let others = self
            .players()
            .filter(|&(slot, card)| card.is_pitcher() && slot != self.lineup.pitcher);
        others.map(|(pitcher, _)| self.clone().with_starter(pitcher))
    }

    /// Where the pitcher bats, he also takes the old starter's place in the order.
    pub(super) fn with_starter(self, pitcher: RosterSlot) -> Self {
        let order = self.lineup.order.map(|spot| {
            if spot.player == self.lineup.pitcher {
                Spot {
                    player: pitcher,
                    ..spot
                }
            } else {
                spot
            }
        });
        Self {
            lineup: Lineup { order, pitcher },
            ..self
        }
    }

    /// Keeps `players` out of the game, but for any who start it.
    pub fn without(mut self, players: impl IntoIterator<Item = RosterSlot>) -> Self {
        let may_sit = |&player: &RosterSlot| {
            self.holds(player) && self.lineup.players().all(|starts| starts != player)
        };
        let players: Vec<_> = players.into_iter().filter(may_sit).collect();
        self.unavailable.extend(players);
        self
    }

    pub fn unavailable(&self) -> impl Iterator<Item = RosterSlot> {
        self.unavailable.iter().copied()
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
