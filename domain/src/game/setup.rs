//! What is fixed when a game starts: the rules, and each side's roster.

use serde::{Deserialize, Serialize};

use super::{CarryOver, Lineup, NamedRoll, PerSide, Side};
use crate::{
    card::Card,
    is_default,
    league::{GameRules, LeagueRules},
};

/// The most cards that a roster can hold, since a game keeps one bit of a `u64` for each.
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
    /// Where the game starts, if it was begun elsewhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carry_over: Option<CarryOver>,
    /// Whether its pitchers must rest afterwards by their workload, as in a season with that rule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counts_workload: bool,
    /// The league's own rolls, which either manager may call for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<NamedRoll>,
}

impl Setup {
    /// The setup of a game that starts from the first pitch.
    pub fn new(rules: GameRules, rosters: PerSide<Roster>) -> Self {
        Self {
            rules,
            rosters,
            carry_over: None,
            counts_workload: false,
            rolls: Vec::new(),
        }
    }

    /// The same in a league, whose own rolls it keeps.
    pub fn in_league(league: &LeagueRules, rosters: PerSide<Roster>) -> Self {
        let rolls = league.rolls.iter().map(|(name, dice)| NamedRoll {
            name: name.clone(),
            dice: dice.clone(),
        });
        Self {
            rolls: rolls.collect(),
            ..Self::new(league.game, rosters)
        }
    }

    /// The card of a man on the roster of `side`.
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
    /// The men who may not come in: they are resting, or were used before the game was carried
    /// over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) unavailable: Vec<RosterSlot>,
    /// The pitchers who have had more than their share of the last games, the least worked first.
    /// The AI spares them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) hard_worked: Vec<RosterSlot>,
}

impl Roster {
    pub(crate) fn new(name: String, cards: Vec<Card>, lineup: Lineup) -> Self {
        Self {
            name,
            cards,
            lineup,
            unavailable: Vec::new(),
            hard_worked: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn starting_lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// A copy of the roster for each other pitcher, with him as its starter.
    pub(crate) fn with_other_starters(&self) -> impl Iterator<Item = Self> {
        self.slots_where(Card::is_pitcher)
            .filter(|&pitcher| pitcher != self.lineup.pitcher)
            .map(|pitcher| self.clone().with_starter(pitcher))
    }

    /// Makes `pitcher` the starter. Where pitchers bat, he takes the old one's place in the order.
    pub(crate) fn with_starter(mut self, pitcher: RosterSlot) -> Self {
        for spot in &mut self.lineup.order {
            if spot.player == self.lineup.pitcher {
                spot.player = pitcher;
            }
        }
        self.lineup.pitcher = pitcher;
        self
    }

    /// Keeps `players` out of the game, but for any who start it.
    pub fn without(mut self, players: impl IntoIterator<Item = RosterSlot>) -> Self {
        for player in players {
            let starts = self.lineup.players().any(|other| other == player);
            if self.holds(player) && !starts {
                self.unavailable.push(player);
            }
        }
        self
    }

    /// The men who may not come into the game.
    pub fn unavailable(&self) -> impl Iterator<Item = RosterSlot> {
        self.unavailable.iter().copied()
    }

    /// The place of `pitcher` among the hard-worked ones, from 0, or `None` if he is not one.
    pub(crate) fn rank_of_hard_work(&self, pitcher: RosterSlot) -> Option<usize> {
        self.hard_worked.iter().position(|&other| other == pitcher)
    }

    /// A copy in which the batter at index `slot` of the order swaps with the one before him.
    pub(crate) fn with_batter_moved_up(&self, slot: usize) -> Self {
        let mut roster = self.clone();
        roster.lineup.order.swap(slot - 1, slot);
        roster
    }

    /// Whether the roster has a man in this slot.
    pub fn holds(&self, player: RosterSlot) -> bool {
        usize::from(player.0) < self.cards.len()
    }

    /// The card in a slot. It panics unless the roster [holds](Self::holds) that slot.
    pub fn card(&self, player: RosterSlot) -> &Card {
        &self.cards[usize::from(player.0)]
    }

    /// Every slot of the roster, with its card.
    pub fn players(&self) -> impl Iterator<Item = (RosterSlot, &Card)> {
        (0..).map(RosterSlot).zip(&self.cards)
    }

    /// The slots of the cards that pass a test.
    pub(super) fn slots_where(
        &self,
        is_wanted: impl Fn(&Card) -> bool,
    ) -> impl Iterator<Item = RosterSlot> {
        self.players()
            .filter(move |(_, card)| is_wanted(card))
            .map(|(slot, _)| slot)
    }

    /// The points of all of its cards together.
    pub fn points(&self) -> u32 {
        crate::deck::points(&self.cards)
    }
}
