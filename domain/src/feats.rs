//! A feat a day, and the week's feats as a poker hand.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::{
    game::{Final, Side},
    scoring::BoxScore,
};

const STRIKEOUTS_FOR_A_FEAT: u16 = 10;
/// A straight, a straight flush and a royal flush each take so many days in a row.
const DAYS_IN_A_STRAIGHT: usize = Feat::ALL.len();

/// A league's settings for feats.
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
    /// The coins that a week with this hand pays.
    pub fn pays(self, hand: Hand) -> i32 {
        i32::from(self.coins) * hand.multiplier()
    }
}

/// Something that a team can do in a day. Each is like a card's rank in the week's hand.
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
    /// Every feat, in the order of a royal flush.
    pub const ALL: [Self; 5] = [
        Self::Win,
        Self::HomeRun,
        Self::StolenBase,
        Self::TenStrikeouts,
        Self::TradeOrCraft,
    ];

    /// The feats that `side` did in a game.
    pub fn of_game(side: Side, result: Final, score: &BoxScore) -> Vec<Self> {
        let team = &score.teams[side];
        let is_done = |feat: &Self| match feat {
            Self::Win => result.winner == side,
            Self::HomeRun => team.home_runs() > 0,
            Self::StolenBase => team.batting.iter().any(|(_, line)| line.stolen_bases > 0),
            Self::TenStrikeouts => team.strikeouts_thrown() >= STRIKEOUTS_FOR_A_FEAT,
            Self::TradeOrCraft => false,
        };
        Self::ALL.into_iter().filter(is_done).collect()
    }
}

/// The poker hand that a week's feats make, from the least to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Hand {
    Pair,
    TwoPair,
    ThreeOfAKind,
    /// All five feats on five days in a row, in any order.
    Straight,
    FullHouse,
    FourOfAKind,
    /// One feat on five days.
    Flush,
    /// One feat on five days in a row.
    StraightFlush,
    /// All five feats on five days in a row, in the order of [`Feat::ALL`].
    RoyalFlush,
}

impl Hand {
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        Self::iter()
    }

    /// How many times the league's coins the hand pays.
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

    /// The best-paying hand that a week's `days` make, if they make any.
    pub fn of(days: [Option<Feat>; 7]) -> Option<Self> {
        let mut counts =
            Feat::ALL.map(|feat| days.iter().filter(|&&day| day == Some(feat)).count());
        counts.sort_unstable();
        let [.., second_most, most] = counts;
        let any_five_days =
            |holds: fn(&[Option<Feat>]) -> bool| days.windows(DAYS_IN_A_STRAIGHT).any(holds);
        Self::all().rev().find(|hand| match hand {
            Self::Pair => most >= 2,
            Self::TwoPair => second_most >= 2,
            Self::ThreeOfAKind => most >= 3,
            Self::Straight => {
                any_five_days(|days| Feat::ALL.iter().all(|&feat| days.contains(&Some(feat))))
            }
            Self::FullHouse => most >= 3 && second_most >= 2,
            Self::FourOfAKind => most >= 4,
            Self::Flush => most >= 5,
            Self::StraightFlush => {
                any_five_days(|days| days.iter().all(|&day| day.is_some() && day == days[0]))
            }
            Self::RoyalFlush => any_five_days(|days| days == Feat::ALL.map(Some)),
        })
    }
}

/// One team's feats on one day.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day {
    /// Everything that the team did.
    pub done: Vec<Feat>,
    /// The one of them that counts towards the week's hand.
    pub feat: Option<Feat>,
}

impl Day {
    /// Notes that `feats` were done. The day's first one counts, until a manager chooses another.
    pub fn add(&mut self, feats: &[Feat]) {
        self.feat = self.feat.or(feats.first().copied());
        self.done.extend(feats);
        self.done.sort_unstable();
        self.done.dedup();
    }

    /// Makes `feat` the one that counts. Returns false, and changes nothing, if it was not done.
    pub fn choose(&mut self, feat: Feat) -> bool {
        let is_done = self.done.contains(&feat);
        if is_done {
            self.feat = Some(feat);
        }
        is_done
    }
}

/// One team's seven days, from Monday.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Week(pub [Day; 7]);

impl Week {
    /// The best hand that the week makes so far.
    pub fn hand(&self) -> Option<Hand> {
        Hand::of(self.0.each_ref().map(|day| day.feat))
    }
}
