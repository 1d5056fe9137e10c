//! A model of one turn at bat, simple enough to solve whole innings with many times a turn.
//!
//! It leaves out steals, bunts and alignments, and takes a runner to be any of the three men who
//! bat before. A test holds it against the real rules.

use std::array;

use crate::{
    card::{Card, Outcome},
    game::{Alignment, BATTING_SLOTS, Base, Bases, Defence, RunningPlay},
    matchup::Odds,
};

// The occupied bases are the bits of a number, so that moving up is a shift to the left.
pub(super) const NOBODY_ON: u8 = 0;
const FIRST: u8 = 0b001;
pub(super) const SECOND: u8 = 0b010;
const THIRD: u8 = 0b100;
const HOME: u8 = THIRD << 1;

/// The outs in a half.
pub(super) const OUTS: usize = 3;

/// The safe chance from which it pays to try for home, by outs.
const BREAK_EVEN_FOR_HOME: [f64; OUTS] = [0.85, 0.7, 0.4];
/// The safe chance from which it pays to try for third, by outs.
const BREAK_EVEN_FOR_THIRD: [f64; OUTS] = [0.85, 0.75, 0.9];

/// The occupied bases, as bits.
pub(super) fn occupied(bases: Bases) -> u8 {
    bases.runners().map(|(base, _)| 1 << (base as u8 - 1)).sum()
}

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

/// Where a turn at bat stands, with the runs that it has brought in.
#[derive(Clone, Copy)]
pub(super) struct TurnState {
    pub outs: u8,
    pub bases: u8,
    pub runs: u8,
}

impl TurnState {
    pub fn new(outs: u8, bases: u8) -> Self {
        Self {
            outs,
            bases,
            runs: 0,
        }
    }

    fn has_man_on(self, base: u8) -> bool {
        self.bases & base != 0
    }

    fn with_out(mut self) -> Self {
        self.outs += 1;
        self
    }

    fn without_man_on(mut self, base: u8) -> Self {
        self.bases &= !base;
        self
    }

    /// A man arrives on `base`. If that is home, he scores.
    fn with_man_on(mut self, base: u8) -> Self {
        if base == HOME {
            self.runs += 1;
        } else {
            self.bases |= base;
        }
        self
    }

    /// Every runner goes up so many bases.
    fn moved_up(mut self, bases: u8) -> Self {
        let moved = self.bases << bases;
        self.bases = moved & (FIRST | SECOND | THIRD);
        self.runs += (moved >> 3).count_ones() as u8;
        self
    }

    /// Forcing each runner up comes to the same as filling the first free base.
    fn after_walk(self) -> Self {
        let first_free_base = !self.bases & (self.bases + 1);
        self.with_man_on(first_free_base)
    }

    /// The batter takes second on a 1B+, if it is free.
    fn after_plus(self) -> Self {
        if self.has_man_on(SECOND) {
            self
        } else {
            self.without_man_on(FIRST).with_man_on(SECOND)
        }
    }
}

/// The chances that a runner goes and is safe, and that he goes and is out. Otherwise he holds.
#[derive(Clone, Copy, Default)]
struct Attempt {
    safe: f32,
    out: f32,
}

/// How runners try for one more base on one kind of play, by outs.
struct Attempts {
    for_home: [Attempt; OUTS],
    for_third: [Attempt; OUTS],
}

impl Attempts {
    /// The runner is as likely to have any of the three `speeds`, and goes only if that pays.
    fn new(play: RunningPlay, speeds: [u8; 3], defence: Defence) -> Self {
        let attempt = |from: Base, outs: usize, break_even: f64| {
            let mut attempt = Attempt::default();
            for speed in speeds {
                let throw =
                    defence.against_runner(play, from, speed, outs as u8, Alignment::Normal);
                let safe = throw.safe_chance();
                if safe >= break_even {
                    attempt.safe += safe as f32 / 3.0;
                    attempt.out += (1.0 - safe as f32) / 3.0;
                }
            }
            attempt
        };
        Self {
            for_home: array::from_fn(|outs| attempt(Base::Third, outs, BREAK_EVEN_FOR_HOME[outs])),
            for_third: array::from_fn(|outs| {
                attempt(Base::Second, outs, BREAK_EVEN_FOR_THIRD[outs])
            }),
        }
    }

    /// The lead man on the bases in `may_go` tries for one more, if that pays.
    fn play(
        &self,
        chance: f32,
        state: TurnState,
        may_go: u8,
        visit: &mut impl FnMut(f32, TurnState),
    ) {
        let outs = usize::from(state.outs);
        let (from, Attempt { safe, out }) = if state.has_man_on(THIRD & may_go) {
            (THIRD, self.for_home[outs])
        } else if state.has_man_on(SECOND & may_go) {
            (SECOND, self.for_third[outs])
        } else {
            return visit(chance, state);
        };
        visit(chance * (1.0 - safe - out), state);
        if safe > 0.0 {
            let running = state.without_man_on(from);
            visit(chance * safe, running.with_man_on(from << 1));
            visit(chance * out, running.with_out());
        }
    }
}

/// The chances that govern the turn of one man in the order.
pub(super) struct TurnModel {
    odds: [f32; Outcome::ALL.len()],
    /// The chance that a ground ball with a man on first is a double play.
    double_play: f32,
    after_hit: Attempts,
    tag_up: Attempts,
}

impl TurnModel {
    pub fn new(order: &[Batter; BATTING_SLOTS], slot: usize, defence: Defence) -> Self {
        let batter = &order[slot];
        let runners_speeds =
            [1, 2, 3].map(|back| order[(slot + BATTING_SLOTS - back) % BATTING_SLOTS].speed);
        Self {
            odds: Outcome::ALL.map(|outcome| batter.odds[outcome] as f32),
            double_play: 1.0 - defence.against_batter(batter.speed).safe_chance() as f32,
            after_hit: Attempts::new(RunningPlay::AfterHit, runners_speeds, defence),
            tag_up: Attempts::new(RunningPlay::TagUp, runners_speeds, defence),
        }
    }

    /// Calls `visit` with the chance of each way in which the turn can end, and with that end.
    pub fn play(&self, start: TurnState, visit: &mut impl FnMut(f32, TurnState)) {
        self.play_outs(start, visit);
        visit(self.chance(Outcome::Walk), start.after_walk());
        self.play_hits(start, visit);
    }

    fn chance(&self, outcome: Outcome) -> f32 {
        self.odds[outcome as usize]
    }

    fn play_outs(&self, start: TurnState, visit: &mut impl FnMut(f32, TurnState)) {
        let nobody_moves = self.chance(Outcome::PopUp) + self.chance(Outcome::Strikeout);
        let ground_ball = self.chance(Outcome::GroundBall);
        let fly_ball = self.chance(Outcome::FlyBall);
        let batter_out = start.with_out();
        if start.outs == 2 {
            return visit(nobody_moves + ground_ball + fly_ball, batter_out);
        }
        visit(nobody_moves, batter_out);
        self.play_ground_ball(ground_ball, start, visit);
        self.tag_up
            .play(fly_ball, batter_out, THIRD | SECOND, visit);
    }

    fn play_ground_ball(
        &self,
        chance: f32,
        start: TurnState,
        visit: &mut impl FnMut(f32, TurnState),
    ) {
        // The out is the man from first if there is one, and otherwise the batter.
        let one_out = start.without_man_on(FIRST).moved_up(1).with_out();
        if !start.has_man_on(FIRST) {
            return visit(chance, one_out);
        }
        visit(
            chance * (1.0 - self.double_play),
            one_out.with_man_on(FIRST),
        );
        // No run scores on a double play that ends the half.
        let two_out = if one_out.outs == 2 {
            start.with_out().with_out()
        } else {
            one_out.with_out()
        };
        visit(chance * self.double_play, two_out);
    }

    fn play_hits(&self, start: TurnState, visit: &mut impl FnMut(f32, TurnState)) {
        let single = start.moved_up(1).with_man_on(FIRST);
        self.after_hit
            .play(self.chance(Outcome::Single), single, THIRD | SECOND, visit);

        let single_plus = self.chance(Outcome::SinglePlus);
        if single_plus > 0.0 {
            let mut take_second = |chance, end: TurnState| visit(chance, end.after_plus());
            self.after_hit
                .play(single_plus, single, THIRD | SECOND, &mut take_second);
        }

        // The man on second after a double is the batter, who never tries for more.
        let double = start.moved_up(2).with_man_on(SECOND);
        self.after_hit
            .play(self.chance(Outcome::Double), double, THIRD, visit);

        let cleared = start.moved_up(3);
        visit(self.chance(Outcome::Triple), cleared.with_man_on(THIRD));
        visit(self.chance(Outcome::HomeRun), cleared.with_man_on(HOME));
    }
}
