//! Who is likely to pitch the innings that are left: the plan that gives up the fewest runs.

use crate::{
    card::Card,
    game::{Outing, RosterSlot},
    matchup::Odds,
};

/// Each arm more doubles the work, and few games use as many.
const MOST_ARMS: usize = 4;
/// Runs tire a pitcher too, and he gives up about one in two innings.
const INNINGS_A_RUN: u16 = 2;
/// How much an inning past the last counts, since most games have none.
const EXTRA_INNING_WEIGHT: f64 = 0.15;
/// Past it, a pitcher is as bad as he gets.
const MOST_TIREDNESS: usize = 16;

/// An inning's pitcher, and his tiredness in it.
pub(crate) type Stint = (RosterSlot, u16);

/// A pitcher, with the runs that he gives up in an inning, by tiredness.
#[derive(Clone, Copy)]
pub(crate) struct Arm<'a> {
    pub slot: RosterSlot,
    pub card: &'a Card,
    pub runs: Workload,
}

pub(crate) type Workload = [f64; MOST_TIREDNESS];

pub(crate) fn workload(odds: impl Fn(u16) -> Odds) -> Workload {
    std::array::from_fn(|tiredness| odds(tiredness as u16).runs_an_inning())
}

pub(crate) struct Staff<'a> {
    /// `None` once he has been hit or run for.
    pub on_mound: Option<(Arm<'a>, Outing)>,
    /// The first inning that someone else may pitch.
    pub stays_until: u16,
    pub bullpen: Vec<Arm<'a>>,
}

impl Staff<'_> {
    /// The runs, and a stint for each inning from `first` to `last` and for one more.
    pub fn plan(mut self, first: u16, last: u16) -> (f64, Vec<Stint>) {
        self.bullpen
            .sort_by(|a, b| (a.runs[0] + a.runs[1]).total_cmp(&(b.runs[0] + b.runs[1])));
        self.bullpen.truncate(MOST_ARMS);
        let mut planner = Planner {
            bullpen: &self.bullpen,
            first,
            last,
            best: Vec::new(),
        };
        planner.solve();

        let whole_bullpen = (1 << self.bullpen.len()) - 1;
        let mut inning = first;
        let mut unused = whole_bullpen;
        let mut stints = Vec::new();
        let opening = self.on_mound.map(|(arm, outing)| {
            (
                arm,
                outing,
                planner.best_exit(arm, outing, first, self.stays_until, unused),
            )
        });
        let runs = opening.map_or(planner.from(first, unused).runs, |(.., (runs, _))| runs);
        let mut outing = opening.map(|(arm, outing, (_, exit))| (arm, outing, exit));
        while inning <= last + 1 {
            let Some((arm, outing, exit)) = outing.take().or_else(|| {
                let Call { arm, exit, .. } = planner.from(inning, unused);
                unused &= !(1 << arm);
                Some((*self.bullpen.get(arm)?, Outing::relief(inning), exit))
            }) else {
                break;
            };
            stints.extend(
                (inning..exit).map(|later| (arm.slot, tiredness(arm, outing, inning, later))),
            );
            inning = exit;
        }
        (runs, stints)
    }
}

fn tiredness(arm: Arm, outing: Outing, from: u16, inning: u16) -> u16 {
    Outing {
        runs: outing.runs + (inning - from) / INNINGS_A_RUN,
        ..outing
    }
    .tiredness(arm.card, inning)
}

/// The best call to the bullpen at the start of an inning, and the runs from there on.
#[derive(Clone, Copy)]
struct Call {
    runs: f64,
    arm: usize,
    /// The first inning that he does not pitch.
    exit: u16,
}

struct Planner<'a> {
    bullpen: &'a [Arm<'a>],
    first: u16,
    last: u16,
    /// From the last inning back, by the set of arms that are unused.
    best: Vec<[Call; 1 << MOST_ARMS]>,
}

impl Planner<'_> {
    const NOBODY: Call = Call {
        runs: f64::INFINITY,
        arm: MOST_ARMS,
        exit: u16::MAX,
    };

    fn from(&self, inning: u16, unused: usize) -> Call {
        match (self.last + 1).checked_sub(inning) {
            Some(back) => self.best[usize::from(back)][unused],
            None => Call {
                runs: 0.0,
                ..Self::NOBODY
            },
        }
    }

    fn solve(&mut self) {
        for inning in (self.first..=self.last + 1).rev() {
            let calls = std::array::from_fn(|unused| {
                let arms = self
                    .bullpen
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| unused >> index & 1 == 1);
                let calls =
                    arms.filter(|_| unused < 1 << self.bullpen.len())
                        .map(|(index, &arm)| {
                            let rest = unused & !(1 << index);
                            let (runs, exit) = self.best_exit(
                                arm,
                                Outing::relief(inning),
                                inning,
                                inning + 1,
                                rest,
                            );
                            Call {
                                runs,
                                arm: index,
                                exit,
                            }
                        });
                calls
                    .min_by(|a, b| a.runs.total_cmp(&b.runs))
                    .unwrap_or(Self::NOBODY)
            });
            self.best.push(calls);
        }
    }

    /// When `arm` should leave, and the runs from `from` on.
    fn best_exit(
        &self,
        arm: Arm,
        outing: Outing,
        from: u16,
        stays_until: u16,
        unused: usize,
    ) -> (f64, u16) {
        let mut given_up = 0.0;
        let mut best = (f64::INFINITY, self.last + 2);
        for exit in from..=self.last + 2 {
            let tired = tiredness(arm, outing, from, exit);
            let may_leave =
                exit >= stays_until && outing.may_end(exit, tired) || exit > self.last + 1;
            if may_leave && given_up + self.from(exit, unused).runs < best.0 {
                best = (given_up + self.from(exit, unused).runs, exit);
            }
            let weight = if exit > self.last {
                EXTRA_INNING_WEIGHT
            } else {
                1.0
            };
            given_up += weight * arm.runs[usize::from(tired).min(MOST_TIREDNESS - 1)];
        }
        best
    }
}
