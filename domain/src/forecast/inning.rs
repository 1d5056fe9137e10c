//! One side's runs from any point of an inning to the end of the game, by batter, outs and bases.
//!
//! This is a sketch of the rules, fast enough to solve many times a turn. It leaves out steals, bunts and
//! alignments, and takes a runner to be any of the three men who bat before. A test holds it against the real rules.

use super::runs::Runs;
use crate::{
    card::{Card, Outcome},
    game::{Alignment, BATTING_SLOTS, Base, Bases, Defence, RunningPlay},
    matchup::Odds,
};

const FIRST: u8 = 1;
pub(super) const SECOND: u8 = 2;
const THIRD: u8 = 4;
const BASES: usize = 8;
const OUTS: usize = 3;
/// The order is a ring, so it is solved backwards from this many batters past its end. So many in a row without an out are rare enough.
const LAP_OVER: usize = 7;

/// The safe chance at which a try pays, by outs: going home, and going to third.
const BREAK_EVEN: [[f64; 2]; OUTS] = [[0.85, 0.85], [0.7, 0.75], [0.4, 0.9]];

pub(super) fn occupied(bases: Bases) -> u8 {
    bases.runners().map(|(base, _)| 1 << (base as u8 - 1)).sum()
}

pub(super) struct Inning([[[Runs; BASES]; OUTS]; BATTING_SLOTS]);

/// A man in the order, against this inning's pitcher.
#[derive(Clone, Copy)]
pub(crate) struct Batter {
    pub odds: Odds,
    pub speed: u8,
}

impl Batter {
    pub fn facing(card: &Card, pitcher: &Card, tiredness: u16) -> Self {
        Self {
            odds: Odds::of(card, pitcher, tiredness),
            speed: card.speed(),
        }
    }
}

impl Inning {
    /// `later` is the inning that follows, if one does.
    pub fn solve(
        order: &[Batter; BATTING_SLOTS],
        defence: Defence,
        later: Option<&Inning>,
    ) -> Box<Self> {
        let mut inning = Box::new(Self([[[Runs::UNKNOWN; _]; _]; _]));
        let turns: [_; BATTING_SLOTS] = std::array::from_fn(|slot| Turn::new(order, slot, defence));
        let none = Runs::none();
        for outs in (0..OUTS).rev() {
            for slot in (0..BATTING_SLOTS + LAP_OVER)
                .rev()
                .map(|slot| slot % BATTING_SLOTS)
            {
                let next = (slot + 1) % BATTING_SLOTS;
                let after_third_out = later.map_or(&none, |later| later.at(next, 0, 0));
                for bases in 0..BASES {
                    let mut runs = Runs::UNKNOWN;
                    turns[slot].play(
                        Spot {
                            outs: outs as u8,
                            bases: bases as u8,
                            runs: 0,
                        },
                        &mut |chance, end| {
                            let rest = if end.outs < 3 {
                                inning.at(next, end.outs, end.bases)
                            } else {
                                after_third_out
                            };
                            runs.add(chance, end.runs, rest);
                        },
                    );
                    inning.0[slot][outs][bases] = runs;
                }
            }
        }
        inning
    }

    pub fn at(&self, slot: usize, outs: u8, bases: u8) -> &Runs {
        &self.0[slot][usize::from(outs)][usize::from(bases)]
    }
}

/// Where a turn at bat stands, with the runs that it has brought in.
#[derive(Clone, Copy)]
struct Spot {
    outs: u8,
    bases: u8,
    runs: u8,
}

impl Spot {
    fn has(self, base: u8) -> bool {
        self.bases & base != 0
    }

    fn out(self) -> Self {
        Self {
            outs: self.outs + 1,
            ..self
        }
    }

    fn without(self, base: u8) -> Self {
        Self {
            bases: self.bases & !base,
            ..self
        }
    }

    /// A man arrives on `base`, or beyond third, scores.
    fn with(self, base: u8) -> Self {
        if base > THIRD {
            Self {
                runs: self.runs + 1,
                ..self
            }
        } else {
            Self {
                bases: self.bases | base,
                ..self
            }
        }
    }

    fn moved_up(self, bases: u8) -> Self {
        let moved = self.bases << bases;
        Self {
            bases: moved & 7,
            runs: self.runs + (moved >> 3).count_ones() as u8,
            ..self
        }
    }
}

/// The chances that a runner goes and is safe, and goes and is out.
#[derive(Clone, Copy, Default)]
struct Try {
    safe: f32,
    out: f32,
}

struct Turn {
    odds: [f32; Outcome::ALL.len()],
    double_play: f32,
    /// After a hit and on a fly ball; by outs; from third and from second.
    tries: [[[Try; 2]; OUTS]; 2],
}

impl Turn {
    fn new(order: &[Batter; BATTING_SLOTS], slot: usize, defence: Defence) -> Self {
        let speeds =
            [1, 2, 3].map(|back| order[(slot + BATTING_SLOTS - back) % BATTING_SLOTS].speed);
        let try_from = |play, outs: usize, from| {
            let contests = speeds.map(|speed| {
                defence.against_runner(play, from, speed, outs as u8, Alignment::Normal)
            });
            let chances = contests.into_iter().map(|contest| contest.safe_chance());
            let worthwhile =
                chances.filter(|&safe| safe >= BREAK_EVEN[outs][usize::from(from == Base::Second)]);
            worthwhile.fold(Try::default(), |sum, safe| Try {
                safe: sum.safe + safe as f32 / 3.0,
                out: sum.out + (1.0 - safe as f32) / 3.0,
            })
        };
        Self {
            odds: Outcome::ALL.map(|outcome| order[slot].odds[outcome] as f32),
            double_play: 1.0 - defence.against_batter(order[slot].speed).safe_chance() as f32,
            tries: [RunningPlay::AfterHit, RunningPlay::TagUp].map(|play| {
                std::array::from_fn(|outs| {
                    [Base::Third, Base::Second].map(|from| try_from(play, outs, from))
                })
            }),
        }
    }

    fn play(&self, spot: Spot, end: &mut impl FnMut(f32, Spot)) {
        use Outcome::*;

        let chance = |outcome: Outcome| self.odds[outcome as usize];
        if spot.outs == 2 {
            end(
                chance(PopUp) + chance(Strikeout) + chance(GroundBall) + chance(FlyBall),
                spot.out(),
            );
        } else {
            end(chance(PopUp) + chance(Strikeout), spot.out());
            self.ground_ball(chance(GroundBall), spot, end);
            self.run(
                RunningPlay::TagUp,
                chance(FlyBall),
                spot.out(),
                THIRD | SECOND,
                end,
            );
        }
        // The first free base is the one that a walk fills.
        end(chance(Walk), spot.with(!spot.bases & (spot.bases + 1)));
        let single = spot.moved_up(1).with(FIRST);
        self.run(
            RunningPlay::AfterHit,
            chance(Single),
            single,
            THIRD | SECOND,
            end,
        );
        if chance(SinglePlus) > 0.0 {
            self.run(
                RunningPlay::AfterHit,
                chance(SinglePlus),
                single,
                THIRD | SECOND,
                &mut |chance, spot| {
                    end(
                        chance,
                        if spot.has(SECOND) {
                            spot
                        } else {
                            spot.without(FIRST).with(SECOND)
                        },
                    );
                },
            );
        }
        self.run(
            RunningPlay::AfterHit,
            chance(Double),
            spot.moved_up(2).with(SECOND),
            THIRD,
            end,
        );
        end(chance(Triple), spot.moved_up(3).with(THIRD));
        end(chance(HomeRun), spot.moved_up(3).with(THIRD << 1));
    }

    fn ground_ball(&self, chance: f32, spot: Spot, end: &mut impl FnMut(f32, Spot)) {
        let moved = spot.without(FIRST).moved_up(1).out();
        if !spot.has(FIRST) {
            return end(chance, moved);
        }
        end(chance * (1.0 - self.double_play), moved.with(FIRST));
        end(
            chance * self.double_play,
            if moved.outs == 2 {
                spot.out().out()
            } else {
                moved.out()
            },
        );
    }

    /// The lead runner among those who `may_go` tries for a base if that pays.
    fn run(
        &self,
        play: RunningPlay,
        chance: f32,
        spot: Spot,
        may_go: u8,
        end: &mut impl FnMut(f32, Spot),
    ) {
        let Some(from) = [THIRD, SECOND]
            .into_iter()
            .find(|&base| spot.has(base & may_go))
        else {
            return end(chance, spot);
        };
        let Try { safe, out } = self.tries[usize::from(play == RunningPlay::TagUp)]
            [usize::from(spot.outs)][usize::from(from == SECOND)];
        end(chance * (1.0 - safe - out), spot);
        if safe > 0.0 {
            end(chance * safe, spot.without(from).with(from << 1));
            end(chance * out, spot.without(from).out());
        }
    }
}
