//! A game's counts, by the situation in which each was made.

use std::collections::{BTreeMap, HashMap};

use strum::IntoEnumIterator;

use super::{BoxScore, Liability, Stat, Totals, runs};
use crate::{
    card::Hand,
    game::{Base, Event, Play, RosterSlot, Setup, Side, bats_left},
};

/// A part of some totals. Each play is in one split of each group, so a group adds up to the whole.
///
/// The numbers are stored, and never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::EnumIter)]
pub enum Split {
    VsLeft = 0,
    VsRight = 1,
    Home = 2,
    Away = 3,
    BasesEmpty = 4,
    OnlyFirst = 5,
    ScoringPosition = 6,
    Inning1 = 7,
    Inning2 = 8,
    Inning3 = 9,
    Inning4 = 10,
    Inning5 = 11,
    Inning6 = 12,
    Inning7 = 13,
    Inning8 = 14,
    Inning9 = 15,
    Inning10OrLater = 16,
}

impl Split {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// The splits that `play` is in for the men of `side`, but for home and away.
    fn of_play(play: &Play, side: Side, setup: &Setup) -> [Self; 3] {
        [
            Self::of_opponent(play, side, setup),
            Self::of_bases(play),
            Self::of_inning(play.inning),
        ]
    }

    fn of_opponent(play: &Play, side: Side, setup: &Setup) -> Self {
        let batting = play.half.batting();
        let pitcher = setup.card(batting.opponent(), play.pitcher);
        let faces_left = if side == batting {
            pitcher.hand == Hand::Left
        } else {
            bats_left(setup.card(batting, play.batter), pitcher)
        };
        if faces_left {
            Self::VsLeft
        } else {
            Self::VsRight
        }
    }

    fn of_bases(play: &Play) -> Self {
        let bases = play.before.bases;
        if bases.has(Base::Second) || bases.has(Base::Third) {
            Self::ScoringPosition
        } else if bases.has(Base::First) {
            Self::OnlyFirst
        } else {
            Self::BasesEmpty
        }
    }

    fn of_inning(inning: u16) -> Self {
        let mut innings = Self::all().filter(|&split| split >= Self::Inning1);
        innings
            .nth(usize::from(inning.saturating_sub(1)))
            .unwrap_or(Self::Inning10OrLater)
    }
}

/// How many of one stat a man made in one split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SplitCount {
    pub split: Split,
    pub stat: Stat,
    pub count: u32,
}

/// A man in a game.
type Man = (Side, RosterSlot);

/// Each man's counts above zero, in every split but home and away.
///
/// Starts, wins and the like belong to no play, and are in none.
pub fn split_counts<'a>(
    setup: &Setup,
    events: impl IntoIterator<Item = &'a Event>,
) -> HashMap<Man, Vec<SplitCount>> {
    let mut scorer = SplitScorer {
        setup,
        plays: Vec::new(),
        first_parts: Vec::new(),
        totals: HashMap::new(),
        counts: HashMap::new(),
    };
    BoxScore::play_by_play(setup, events, |score, play| scorer.add_play(score, play));
    scorer.add_earned_runs();

    let in_order = |(man, counts): (Man, BTreeMap<_, i64>)| {
        let counts = counts.into_iter().filter_map(|((split, stat), count)| {
            let count = u32::try_from(count).ok().filter(|&count| count > 0)?;
            Some(SplitCount { split, stat, count })
        });
        (man, counts.collect())
    };
    scorer.counts.into_iter().map(in_order).collect()
}

/// Files whatever each play adds to the box score under that play's splits.
struct SplitScorer<'s, 'a> {
    setup: &'s Setup,
    plays: Vec<&'a Play>,
    /// For each play, the one that it is part of. A sacrifice fly goes by the catch, and not the run.
    first_parts: Vec<&'a Play>,
    /// Each man's totals after the last play.
    totals: HashMap<Man, Totals>,
    /// A change can be negative, since a run after a catch takes back the at-bat.
    counts: HashMap<Man, BTreeMap<(Split, Stat), i64>>,
}

impl<'a> SplitScorer<'_, 'a> {
    fn add_play(&mut self, score: &BoxScore, play: &'a Play) {
        let first_part = match self.plays.last().zip(self.first_parts.last()) {
            Some((earlier, &first_part)) if play.continues(earlier) => first_part,
            _ => play,
        };
        self.plays.push(play);
        self.first_parts.push(first_part);

        for side in Side::BOTH {
            for (slot, after) in score.teams[side].totals() {
                let before = self.totals.insert((side, slot), after).unwrap_or_default();
                if before == after {
                    continue;
                }
                for stat in Stat::all().filter(|stat| !stat.is_of_a_whole_game()) {
                    let change = after[stat].cast_signed() - before[stat].cast_signed();
                    self.add((side, slot), first_part, stat, change);
                }
            }
        }
    }

    fn add_earned_runs(&mut self) {
        for run in runs(&self.plays) {
            let play = self.first_parts[run.play];
            let pitcher = (play.half.batting().opponent(), run.pitcher);
            self.add(
                pitcher,
                play,
                Stat::EarnedRuns,
                (run.liability != Liability::Unearned).into(),
            );
        }
    }

    fn add(&mut self, man: Man, play: &Play, stat: Stat, change: i64) {
        if change == 0 {
            return;
        }
        let counts = self.counts.entry(man).or_default();
        for split in Split::of_play(play, man.0, self.setup) {
            *counts.entry((split, stat)).or_default() += change;
        }
    }
}
