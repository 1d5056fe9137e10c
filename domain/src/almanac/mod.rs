//! What happened in a real season. A generated set carries it, so that its cards can be held
//! against it.

mod accuracy;
mod chances;
mod clubhouse;
mod counts;
mod expectancy;
mod mix;
mod replay;
mod usage;

use std::{collections::BTreeMap, iter::Sum};

pub use accuracy::{Accuracy, Errors};
pub(crate) use chances::Chances;
pub use counts::{Counts, Customs, SacrificeFlies};
pub use expectancy::RunExpectancy;
pub(crate) use mix::Mix;
pub use replay::{ClubRecord, Conditions, Fixture, Played, Rosters, SeasonReplay};
use serde::{Deserialize, Serialize};
pub use usage::{Usage, UsageSummary};

use crate::scoring::BattingLine;

/// The games that a club plays in a full season. Cut-offs are scaled down for a shorter one.
pub(crate) const FULL_SEASON_GAMES: u16 = 162;

/// The real figures of the season that a set was made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Almanac {
    /// The batting of every player together, with or without a card.
    pub batting: Batted,
    pub clubs: Vec<Club>,
    /// What each hitter did, or each pitcher allowed, by card key.
    pub lines: BTreeMap<String, Batted>,
    /// Its other totals. A set of the first edition has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counts: Option<Counts>,
    #[serde(default)]
    pub customs: Customs,
}

/// A real club's season.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Club {
    pub name: String,
    pub league: String,
    /// Whether its home games had a DH.
    pub designated_hitter: bool,
    pub games: u16,
    pub wins: u16,
    pub losses: u16,
    pub runs: u16,
    /// The work that each of its men had, by card key.
    pub playing_time: BTreeMap<String, PlayingTime>,
}

/// How much one man played for one club.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayingTime {
    /// A hitter's plate appearances, or the batters that a pitcher faced in relief.
    pub turns: u32,
    /// The games that a pitcher started.
    #[serde(skip_serializing_if = "is_zero")]
    pub starts: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// What AVG, OBP and SLG are made of. A hit batsman is a walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batted {
    #[serde(rename = "ab")]
    pub at_bats: u32,
    #[serde(rename = "h")]
    pub hits: u32,
    #[serde(rename = "tb")]
    pub total_bases: u32,
    #[serde(rename = "bb")]
    pub walks: u32,
    #[serde(rename = "sf")]
    pub sacrifice_flies: u32,
}

/// A batting average, an on-base percentage and a slugging percentage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct SlashLine {
    pub avg: f64,
    pub obp: f64,
    pub slg: f64,
}

impl SlashLine {
    /// How far each figure is above that of `other`.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self {
            avg: self.avg - other.avg,
            obp: self.obp - other.obp,
            slg: self.slg - other.slg,
        }
    }
}

/// Why a season cannot be replayed from its almanac.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AlmanacError {
    #[error("the set's almanac names the card `{0}`, which the set lacks")]
    UnknownCard(String),
    #[error("{0} has too few cards to take the field")]
    ShortClub(String),
    #[error("a season takes two clubs with games to play, and has at most 100 clubs of 200 games")]
    NoSchedule,
}

impl Batted {
    /// The plate appearances, without sacrifice bunts.
    pub fn turns(self) -> f64 {
        f64::from(self.at_bats) + f64::from(self.walks) + f64::from(self.sacrifice_flies)
    }

    /// The same batting, as scorers who counted sacrifice flies in this way would have it.
    pub(crate) fn scored_with(self, custom: SacrificeFlies) -> Self {
        let at_bats = match custom {
            SacrificeFlies::Apart => return self,
            SacrificeFlies::WithBunts => self.at_bats,
            SacrificeFlies::AtBats => self.at_bats + self.sacrifice_flies,
        };
        Self {
            at_bats,
            sacrifice_flies: 0,
            ..self
        }
    }

    pub fn slash_line(self) -> SlashLine {
        let hits = f64::from(self.hits);
        let bases = f64::from(self.total_bases);
        let walks = f64::from(self.walks);
        let at_bats = f64::from(self.at_bats.max(1));
        SlashLine {
            avg: hits / at_bats,
            obp: (hits + walks) / self.turns().max(1.0),
            slg: bases / at_bats,
        }
    }
}

impl From<&BattingLine> for Batted {
    fn from(line: &BattingLine) -> Self {
        Self {
            at_bats: line.at_bats().into(),
            hits: line.hits.into(),
            total_bases: (line.hits + line.doubles + 2 * line.triples + 3 * line.home_runs).into(),
            walks: (line.walks + line.hit_by_pitch).into(),
            sacrifice_flies: line.sacrifice_flies.into(),
        }
    }
}

impl Sum for Batted {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            at_bats: a.at_bats + b.at_bats,
            hits: a.hits + b.hits,
            total_bases: a.total_bases + b.total_bases,
            walks: a.walks + b.walks,
            sacrifice_flies: a.sacrifice_flies + b.sacrifice_flies,
        })
    }
}

impl Almanac {
    /// The runs that one club scored in one game, on average.
    pub fn runs_a_team_game(&self) -> f64 {
        let runs: f64 = self.clubs.iter().map(|club| f64::from(club.runs)).sum();
        let games: f64 = self.clubs.iter().map(|club| f64::from(club.games)).sum();
        runs / games.max(1.0)
    }
}
