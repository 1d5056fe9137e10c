//! The parts that stats can be split into.

use async_graphql::{Enum, SimpleObject};

use super::Stats;

/// A part of some stats. Each group adds up to the whole: the hands, the parks, the bases and the innings. Games, starts, wins, losses, saves and win probability are split only by park, and are 0 in the others.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::scoring::Split")]
pub(in crate::schema) enum StatSplit {
    /// Against a left-handed pitcher, or for a pitcher against a batter on the left side.
    VsLeft,
    /// Against anyone else.
    VsRight,
    /// At home.
    Home,
    /// On the road.
    Away,
    /// With nobody on base.
    BasesEmpty,
    /// With a man on first, and no other.
    OnlyFirst,
    /// With a man on second or third.
    ScoringPosition,
    /// In the 1st inning.
    Inning1,
    /// In the 2nd inning.
    Inning2,
    /// In the 3rd inning.
    Inning3,
    /// In the 4th inning.
    Inning4,
    /// In the 5th inning.
    Inning5,
    /// In the 6th inning.
    Inning6,
    /// In the 7th inning.
    Inning7,
    /// In the 8th inning.
    Inning8,
    /// In the 9th inning.
    Inning9,
    /// In any later one.
    Inning10OrLater,
}

/// The stats in one split.
#[derive(SimpleObject)]
pub(in crate::schema) struct SplitStats {
    /// Which split.
    pub split: StatSplit,
    /// Its totals.
    pub stats: Stats,
}
