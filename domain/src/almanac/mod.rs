//! What happened in a real season. A generated set carries it, so that its cards can be held against it.

mod accuracy;
mod clubhouse;
mod expectancy;
mod mix;
mod replay;

use std::{collections::BTreeMap, iter::Sum};

pub use accuracy::{Accuracy, Errors};
pub use expectancy::RunExpectancy;
pub(crate) use mix::Mix;
pub use replay::{ClubRecord, Fixture, Played, SeasonReplay};
use serde::{Deserialize, Serialize};

use crate::scoring::BattingLine;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Almanac {
    /// Everyone's, with or without a card.
    pub batting: Batted,
    pub clubs: Vec<Club>,
    /// By card key: what a hitter did, or a pitcher allowed.
    pub lines: BTreeMap<String, Batted>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Club {
    pub name: String,
    pub league: String,
    pub designated_hitter: bool,
    pub games: u16,
    pub wins: u16,
    pub losses: u16,
    pub runs: u16,
    /// By card key.
    pub playing_time: BTreeMap<String, PlayingTime>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayingTime {
    /// A hitter's plate appearances, or the batters that a pitcher faced in relief.
    pub turns: u32,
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

/// AVG, OBP and SLG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct SlashLine {
    pub avg: f64,
    pub obp: f64,
    pub slg: f64,
}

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
    /// Without sacrifice bunts.
    pub fn turns(self) -> f64 {
        [self.at_bats, self.walks, self.sacrifice_flies]
            .map(f64::from)
            .iter()
            .sum()
    }

    pub fn slash_line(self) -> SlashLine {
        let [hits, bases, walks] = [self.hits, self.total_bases, self.walks].map(f64::from);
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
            walks: line.walks.into(),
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
    pub fn runs_a_team_game(&self) -> f64 {
        let total = |of: fn(&Club) -> u16| self.clubs.iter().map(of).map(f64::from).sum::<f64>();
        total(|club| club.runs) / total(|club| club.games).max(1.0)
    }
}
