//! Who is likely to pitch the innings that are left: the plan that gives up the fewest runs.

use crate::{
    card::Card,
    game::{Outing, RosterSlot},
    matchup::Odds,
};

/// A plan uses the best so many relievers. Each one more doubles the work, and few games use as
/// many.
const MOST_RELIEVERS: usize = 4;
/// Runs tire a pitcher too, and he gives up about one in two innings.
const INNINGS_A_RUN: u16 = 2;
/// How much an inning past the last counts, since most games have none.
const EXTRA_INNING_WEIGHT: f64 = 0.15;
/// A pitcher is rated at so many levels of tiredness. Past them, he is as bad as he gets.
const TIREDNESS_LEVELS: usize = 16;

/// An inning's pitcher, and his tiredness in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Stint {
    pub pitcher: RosterSlot,
    pub tiredness: u16,
}

/// The runs that a pitcher gives up in an inning, at each level of tiredness.
pub(crate) type RunsByTiredness = [f64; TIREDNESS_LEVELS];

/// Rates a pitcher by `odds`, which gives a swing against him at each level of tiredness.
pub(crate) fn runs_by_tiredness(odds: impl Fn(u16) -> Odds) -> RunsByTiredness {
    std::array::from_fn(|tiredness| odds(tiredness as u16).runs_an_inning())
}

/// A pitcher, with the runs that he gives up.
#[derive(Clone, Copy)]
pub(crate) struct RatedPitcher<'a> {
    pub slot: RosterSlot,
    pub card: &'a Card,
    pub runs: RunsByTiredness,
}

/// The pitchers whom a side has left.
pub(crate) struct Staff<'a> {
    /// The current pitcher and his outing so far, or `None` once he has been hit or run for.
    pub on_mound: Option<(RatedPitcher<'a>, Outing)>,
    /// The first inning that someone else may pitch.
    pub stays_until: u16,
    pub bullpen: Vec<RatedPitcher<'a>>,
}

/// The best use of a [`Staff`].
pub(crate) struct Plan {
    /// The runs that it gives up.
    pub runs: f64,
    /// Who pitches each inning, and last one extra inning.
    pub stints: Vec<Stint>,
}

impl Staff<'_> {
    /// Plans the innings from `first` to `last`, and one extra inning.
    pub fn plan(mut self, first: u16, last: u16) -> Plan {
        let in_two_innings = |pitcher: &RatedPitcher| pitcher.runs[0] + pitcher.runs[1];
        self.bullpen
            .sort_by(|a, b| in_two_innings(a).total_cmp(&in_two_innings(b)));
        self.bullpen.truncate(MOST_RELIEVERS);
        let planner = Planner::solve(&self.bullpen, first, last);

        let mut unused = RelieverSet::first(self.bullpen.len());
        let mut inning = first;
        let mut plan = Plan {
            runs: planner.runs_from(first, unused),
            stints: Vec::new(),
        };
        if let Some((pitcher, outing)) = &self.on_mound {
            let appearance = Appearance {
                pitcher,
                outing: *outing,
                from: first,
            };
            let exit = planner.best_exit(appearance, self.stays_until, unused);
            plan.runs = exit.runs;
            plan.stints.extend(appearance.stints_until(exit.inning));
            inning = exit.inning;
        }
        while let Some(Relief { reliever, exit }) = planner.best_relief(inning, unused) {
            let appearance = Appearance::in_relief(&self.bullpen[reliever], inning);
            plan.stints.extend(appearance.stints_until(exit.inning));
            unused = unused.without(reliever);
            inning = exit.inning;
        }
        plan
    }
}

/// Some of a bullpen, with one bit for each index into it.
#[derive(Clone, Copy)]
struct RelieverSet(usize);

impl RelieverSet {
    /// The first `count` relievers.
    fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    fn contains(self, reliever: usize) -> bool {
        self.0 & (1 << reliever) != 0
    }

    fn without(self, reliever: usize) -> Self {
        Self(self.0 & !(1 << reliever))
    }
}

/// A pitcher who is to work from inning `from` on, with his outing as it stands then.
#[derive(Clone, Copy)]
struct Appearance<'a> {
    pitcher: &'a RatedPitcher<'a>,
    outing: Outing,
    from: u16,
}

impl<'a> Appearance<'a> {
    fn in_relief(pitcher: &'a RatedPitcher<'a>, from: u16) -> Self {
        Self {
            pitcher,
            outing: Outing::relief(from),
            from,
        }
    }

    /// How tired he is likely to be in `inning`.
    fn tiredness_in(self, inning: u16) -> u16 {
        let mut outing = self.outing;
        outing.runs += (inning - self.from) / INNINGS_A_RUN;
        outing.tiredness(self.pitcher.card, inning)
    }

    /// His stint in each inning before `exit`.
    fn stints_until(self, exit: u16) -> impl Iterator<Item = Stint> {
        (self.from..exit).map(move |inning| Stint {
            pitcher: self.pitcher.slot,
            tiredness: self.tiredness_in(inning),
        })
    }
}

/// The best time for a pitcher to leave.
#[derive(Clone, Copy)]
struct Exit {
    /// The first inning that he does not pitch.
    inning: u16,
    /// The runs that he and those after him give up.
    runs: f64,
}

/// The best call to the bullpen at the start of an inning.
#[derive(Clone, Copy)]
struct Relief {
    /// His index in the bullpen.
    reliever: usize,
    exit: Exit,
}

/// The best call for every inning and every set of unused relievers, solved from the end back.
struct Planner<'a> {
    bullpen: &'a [RatedPitcher<'a>],
    /// The inning after the game's last, and the last that is planned.
    extra_inning: u16,
    /// The calls for each inning from the extra one back, by the set of relievers who are unused.
    best: Vec<[Option<Relief>; 1 << MOST_RELIEVERS]>,
}

impl<'a> Planner<'a> {
    fn solve(bullpen: &'a [RatedPitcher<'a>], first: u16, last: u16) -> Self {
        let mut planner = Self {
            bullpen,
            extra_inning: last + 1,
            best: Vec::new(),
        };
        let sets = 1 << bullpen.len();
        for inning in (first..=planner.extra_inning).rev() {
            let mut calls = [None; _];
            for (unused, call) in calls.iter_mut().enumerate().take(sets) {
                *call = planner.find_relief(inning, RelieverSet(unused));
            }
            planner.best.push(calls);
        }
        planner
    }

    /// Tries each `unused` reliever in `inning`. The later innings must be solved already.
    fn find_relief(&self, inning: u16, unused: RelieverSet) -> Option<Relief> {
        let bring_in = |reliever: usize| {
            let appearance = Appearance::in_relief(&self.bullpen[reliever], inning);
            let exit = self.best_exit(appearance, inning + 1, unused.without(reliever));
            Relief { reliever, exit }
        };
        (0..self.bullpen.len())
            .filter(|&reliever| unused.contains(reliever))
            .map(bring_in)
            .min_by(|a, b| a.exit.runs.total_cmp(&b.exit.runs))
    }

    /// The solved call for `inning`, or `None` if nobody is left or the plan has ended.
    fn best_relief(&self, inning: u16, unused: RelieverSet) -> Option<Relief> {
        let innings_back = self.extra_inning.checked_sub(inning)?;
        self.best[usize::from(innings_back)][unused.0]
    }

    /// The runs that the `unused` relievers give up from `inning` on. With nobody to pitch, they
    /// are infinite.
    fn runs_from(&self, inning: u16, unused: RelieverSet) -> f64 {
        if inning > self.extra_inning {
            return 0.0;
        }
        self.best_relief(inning, unused)
            .map_or(f64::INFINITY, |relief| relief.exit.runs)
    }

    /// When a pitcher should leave, which is not before the inning `stays_until`.
    fn best_exit(&self, appearance: Appearance, stays_until: u16, unused: RelieverSet) -> Exit {
        let end = self.extra_inning + 1;
        let mut given_up = 0.0;
        let mut best = Exit {
            inning: end,
            runs: f64::INFINITY,
        };
        for inning in appearance.from..=end {
            let tiredness = appearance.tiredness_in(inning);
            let may_leave = inning >= stays_until && appearance.outing.may_end(inning, tiredness);
            if may_leave || inning == end {
                let runs = given_up + self.runs_from(inning, unused);
                if runs < best.runs {
                    best = Exit { inning, runs };
                }
            }
            let weight = if inning >= self.extra_inning {
                EXTRA_INNING_WEIGHT
            } else {
                1.0
            };
            let level = usize::from(tiredness).min(TIREDNESS_LEVELS - 1);
            given_up += weight * appearance.pitcher.runs[level];
        }
        best
    }
}
