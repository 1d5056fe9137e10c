//! The two sides of a game, the two halves of an inning, and a value for each side.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two teams in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Home,
    Away,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Home, Self::Away];

    pub fn opponent(self) -> Self {
        match self {
            Self::Home => Self::Away,
            Self::Away => Self::Home,
        }
    }
}

/// A half of an inning. The visitors bat in the top, and the home side in the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Half {
    Top,
    Bottom,
}

impl Half {
    /// The side that bats in this half.
    pub fn batting(self) -> Side {
        match self {
            Self::Top => Side::Away,
            Self::Bottom => Side::Home,
        }
    }
}

/// One value for each side, which can be indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerSide<T> {
    pub home: T,
    pub away: T,
}

impl<T> PerSide<T> {
    /// Makes each side's value by calling `value_for`, the home side's first.
    pub fn from_fn(mut value_for: impl FnMut(Side) -> T) -> Self {
        Self {
            home: value_for(Side::Home),
            away: value_for(Side::Away),
        }
    }
}

impl PerSide<u16> {
    /// How many runs `side` is ahead; negative when it is behind.
    pub fn lead(&self, side: Side) -> i32 {
        i32::from(self[side]) - i32::from(self[side.opponent()])
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Home => &self.home,
            Side::Away => &self.away,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Home => &mut self.home,
            Side::Away => &mut self.away,
        }
    }
}
