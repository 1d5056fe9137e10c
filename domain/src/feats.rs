//! A feat a day, and the week's feats as a poker hand.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::{
    game::{Final, Side},
    scoring::BoxScore,
};

const STRIKEOUTS_FOR_A_FEAT: u16 = 10;
const RUNNING: usize = Feat::ALL.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FeatRules {
    pub enabled: bool,
    /// A hand pays this, times its multiplier.
    pub coins: u16,
}

impl Default for FeatRules {
    fn default() -> Self {
        Self {
            enabled: true,
            coins: 10,
        }
    }
}

impl FeatRules {
    pub fn pays(self, hand: Hand) -> i32 {
        i32::from(self.coins) * hand.multiplier()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    Win,
    HomeRun,
    StolenBase,
    TenStrikeouts,
    TradeOrCraft,
}

impl Feat {
    /// In the order of a royal flush.
    pub const ALL: [Self; 5] = [
        Self::Win,
        Self::HomeRun,
        Self::StolenBase,
        Self::TenStrikeouts,
        Self::TradeOrCraft,
    ];

    pub fn of_game(side: Side, result: Final, score: &BoxScore) -> Vec<Self> {
        let team = &score.teams[side];
        let feats = [
            (Self::Win, result.winner == side),
            (Self::HomeRun, team.home_runs() > 0),
            (
                Self::StolenBase,
                team.batting.iter().any(|(_, line)| line.stolen_bases > 0),
            ),
            (
                Self::TenStrikeouts,
                team.strikeouts_thrown() >= STRIKEOUTS_FOR_A_FEAT,
            ),
        ];
        feats
            .into_iter()
            .filter_map(|(feat, is_done)| is_done.then_some(feat))
            .collect()
    }
}

/// From the least to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Hand {
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    FullHouse,
    FourOfAKind,
    Flush,
    StraightFlush,
    RoyalFlush,
}

impl Hand {
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        Self::iter()
    }

    pub fn multiplier(self) -> i32 {
        match self {
            Self::Pair => 2,
            Self::TwoPair => 3,
            Self::ThreeOfAKind => 5,
            Self::Straight => 10,
            Self::FullHouse => 15,
            Self::FourOfAKind => 25,
            Self::Flush => 30,
            Self::StraightFlush => 50,
            Self::RoyalFlush => 100,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pair => "pair",
            Self::TwoPair => "two pair",
            Self::ThreeOfAKind => "three of a kind",
            Self::Straight => "straight",
            Self::FullHouse => "full house",
            Self::FourOfAKind => "four of a kind",
            Self::Flush => "flush",
            Self::StraightFlush => "straight flush",
            Self::RoyalFlush => "royal flush",
        }
    }

    /// The best-paying one that the days make.
    pub fn of(days: [Option<Feat>; 7]) -> Option<Self> {
        let mut counts =
            Feat::ALL.map(|feat| days.iter().filter(|&&day| day == Some(feat)).count());
        counts.sort_unstable();
        let [.., second, most] = counts;
        let any_run = |holds: fn(&[Option<Feat>]) -> bool| days.windows(RUNNING).any(holds);
        Self::all().rev().find(|hand| match hand {
            Self::Pair => most >= 2,
            Self::TwoPair => second >= 2,
            Self::ThreeOfAKind => most >= 3,
            Self::Straight => {
                any_run(|run| Feat::ALL.iter().all(|&feat| run.contains(&Some(feat))))
            }
            Self::FullHouse => most >= 3 && second >= 2,
            Self::FourOfAKind => most >= 4,
            Self::Flush => most >= 5,
            Self::StraightFlush => {
                any_run(|run| run.iter().all(|&day| day.is_some() && day == run[0]))
            }
            Self::RoyalFlush => any_run(|run| run == Feat::ALL.map(Some)),
        })
    }
}

/// All that a team did on one day, and the one of them that counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day {
    pub done: Vec<Feat>,
    pub feat: Option<Feat>,
}

impl Day {
    /// The first that is done counts, until a manager chooses another.
    pub fn add(&mut self, feats: &[Feat]) {
        self.feat = self.feat.or(feats.first().copied());
        self.done.extend(feats);
        self.done.sort_unstable();
        self.done.dedup();
    }

    /// False if the team has not done it.
    pub fn choose(&mut self, feat: Feat) -> bool {
        let is_done = self.done.contains(&feat);
        if is_done {
            self.feat = Some(feat);
        }
        is_done
    }
}

/// From Monday.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Week(pub [Day; 7]);

impl Week {
    pub fn hand(&self) -> Option<Hand> {
        Hand::of(self.0.each_ref().map(|day| day.feat))
    }
}
