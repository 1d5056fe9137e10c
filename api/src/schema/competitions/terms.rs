//! The terms that only some seasons and tournaments have.

use async_graphql::{Enum, InputObject, SimpleObject};
use domain::competition::{self as rules, OwnRules};

use crate::schema::cards::Rarity;

/// The rules that one season or tournament has in place of its league's. What is null is as the league says.
#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "CompetitionRulesInput")]
pub(super) struct CompetitionRules {
    /// The most points in a deck. A team that has no such deck plays the best that its cards make.
    points_cap: Option<u32>,
    /// The highest rarity that may be printed on a card.
    highest_rarity: Option<Rarity>,
    /// From 1 to 18.
    innings: Option<u16>,
}

impl From<OwnRules> for CompetitionRules {
    fn from(rules: OwnRules) -> Self {
        Self {
            points_cap: rules.points_cap,
            highest_rarity: rules.highest_rarity.map(Into::into),
            innings: rules.innings,
        }
    }
}

impl From<CompetitionRules> for OwnRules {
    fn from(rules: CompetitionRules) -> Self {
        Self {
            points_cap: rules.points_cap,
            highest_rarity: rules.highest_rarity.map(Into::into),
            innings: rules.innings,
        }
    }
}

/// Which games of a series the better seed hosts.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "rules::HomePattern")]
pub(super) enum HomePattern {
    /// The odd ones.
    Alternating,
    /// The first two and the last two of seven. Five games go 2-2-1, and three alternate.
    TwoThreeTwo,
    /// The first two, and the odd ones after the fourth. Three games alternate.
    TwoTwoOne,
    /// All of them.
    BetterSeed,
}

/// How many series a team must lose to be out of a bracket.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "rules::Elimination")]
pub(super) enum Elimination {
    /// One.
    Single,
    /// Two. If the unbeaten team loses the final, a second final decides.
    Double,
}

/// Where in a bracket a series is.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "rules::BracketPart")]
pub(super) enum BracketPart {
    /// Its teams have lost no series.
    Winners,
    /// In double elimination, its teams have lost one.
    Losers,
    /// The last series, unless it calls for a second.
    Final,
    /// In double elimination, it follows a final that gave the unbeaten team its first loss.
    SecondFinal,
}
