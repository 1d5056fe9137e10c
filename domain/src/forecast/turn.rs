//! A model of one turn at bat, simple enough to solve whole innings with many times a turn.
//!
//! It leaves out steals, bunts and alignments, and takes a runner to be any of the three men who
//! bat before. A test holds it against the real rules.

use std::array;

use super::Mishaps;
use crate::{
    card::{Card, Outcome},
    game::{Alignment, BATTING_SLOTS, Base, Bases, Defence, Gloves, RunningPlay, bats_left},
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
    pub mishaps: Mishaps,
    /// The odds on his own chart and on the pitcher's, or `None` if no pitch is rolled to him.
    ///
    /// A wild pitch takes the place of a swing on the first, and a pick-off of one on the second.
    pub charts: Option<[Odds; 2]>,
}

impl Batter {
    /// A man who meets no misplays or pick-offs.
    pub fn plain(odds: Odds, speed: u8) -> Self {
        Self {
            odds,
            speed,
            mishaps: Mishaps::default(),
            charts: None,
        }
    }

    pub fn facing(card: &Card, pitcher: &Card, tiredness: u16, gloves: Option<&Gloves>) -> Self {
        let mishaps = gloves.map(|gloves| Mishaps::new(gloves, bats_left(card, pitcher)));
        let charts = || [card, pitcher].map(|card| Odds::of_faces(card.chart.faces()));
        Self {
            odds: Odds::of(card, pitcher, tiredness),
            speed: card.speed(),
            mishaps: mishaps.unwrap_or_default(),
            charts: card.is_hitter().then(charts),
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

/// The chance of each outcome of a swing, in the order of [`Outcome::ALL`].
type SwingOdds = [f32; Outcome::ALL.len()];

/// The chances that govern the turn of one man in the order.
pub(super) struct TurnModel {
    /// The odds with the bases empty, with men on, and with a man who can be picked off.
    odds: [SwingOdds; 3],
    mishaps: Mishaps,
    pick_off: f32,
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
        let mut mishaps = batter.mishaps;
        let mut pick_off = f32::from(defence.bonuses().pick_off) / 400.0;
        if batter.charts.is_none() {
            mishaps.slip = 0.0;
            pick_off = 0.0;
        }
        let [own, pitchers] = batter.charts.unwrap_or_default();
        let odds_without = |slip: f32, pick_off: f32| {
            Outcome::ALL.map(|outcome| {
                let lost = slip * own[outcome] as f32 + pick_off * pitchers[outcome] as f32;
                batter.odds[outcome] as f32 - lost
            })
        };
        Self {
            odds: [
                odds_without(0.0, 0.0),
                odds_without(mishaps.slip, 0.0),
                odds_without(mishaps.slip, pick_off),
            ],
            mishaps,
            pick_off,
            double_play: 1.0 - defence.against_batter(batter.speed).safe_chance() as f32,
            after_hit: Attempts::new(RunningPlay::AfterHit, runners_speeds, defence),
            tag_up: Attempts::new(RunningPlay::TagUp, runners_speeds, defence),
        }
    }

    /// Calls `visit` with the chance of each way in which the turn can end, and with that end.
    ///
    /// A wild pitch or a pick-off counts as a turn, which over a game favours no batter.
    pub fn play(&self, start: TurnState, visit: &mut impl FnMut(f32, TurnState)) {
        let visit = &mut |chance: f32, end| {
            if chance != 0.0 {
                visit(chance, end);
            }
        };
        let is_anyone_on = start.bases != NOBODY_ON;
        let may_be_picked_off = start.has_man_on(FIRST) && !start.has_man_on(SECOND);
        if is_anyone_on {
            visit(self.mishaps.slip, start.moved_up(1));
        }
        if may_be_picked_off {
            visit(self.pick_off, start.without_man_on(FIRST).with_out());
        }
        let odds = &self.odds[usize::from(is_anyone_on) + usize::from(may_be_picked_off)];
        self.play_outs(odds, start, visit);
        visit(odds[Outcome::Walk as usize], start.after_walk());
        self.play_hits(odds, start, visit);
    }

    fn play_outs(
        &self,
        odds: &SwingOdds,
        start: TurnState,
        visit: &mut impl FnMut(f32, TurnState),
    ) {
        let mishaps = &self.mishaps;
        let [one_base, two_bases] = mishaps.ground_ball;
        let pop_up = odds[Outcome::PopUp as usize];
        let ground_ball = odds[Outcome::GroundBall as usize];
        let fly_ball = odds[Outcome::FlyBall as usize];
        let one_base_error = ground_ball * one_base + pop_up * mishaps.pop_up;
        let two_base_error = ground_ball * two_bases + fly_ball * mishaps.fly_ball;
        visit(one_base_error, start.moved_up(1).with_man_on(FIRST));
        visit(two_base_error, start.moved_up(2).with_man_on(SECOND));

        let nobody_moves = pop_up * (1.0 - mishaps.pop_up) + odds[Outcome::Strikeout as usize];
        let line_drive = ground_ball * mishaps.line_drive;
        let ground_ball = ground_ball * (1.0 - one_base - two_bases);
        let fly_ball = fly_ball * (1.0 - mishaps.fly_ball);
        let batter_out = start.with_out();
        if start.outs == 2 || start.bases == NOBODY_ON {
            return visit(nobody_moves + ground_ball + fly_ball, batter_out);
        }
        visit(nobody_moves, batter_out);
        let last_runner = start.bases & start.bases.wrapping_neg();
        visit(
            line_drive,
            batter_out.without_man_on(last_runner).with_out(),
        );
        self.play_ground_ball(ground_ball - line_drive, start, visit);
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
            let [second_holds, all_hold] = self.mishaps.holds;
            let mut only_third_goes = start.without_man_on(SECOND).moved_up(1).with_out();
            only_third_goes.bases |= start.bases & SECOND;
            visit(chance * second_holds, only_third_goes);
            visit(chance * all_hold, start.with_out());
            return visit(chance * (1.0 - second_holds - all_hold), one_out);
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

    fn play_hits(
        &self,
        odds: &SwingOdds,
        start: TurnState,
        visit: &mut impl FnMut(f32, TurnState),
    ) {
        let chance = |outcome: Outcome| odds[outcome as usize];
        let error = self.mishaps.hit;
        let clean = |outcome| chance(outcome) * (1.0 - error);

        let single = start.moved_up(1).with_man_on(FIRST);
        let any_single = chance(Outcome::Single) + chance(Outcome::SinglePlus);
        visit(any_single * error, single.moved_up(1));
        self.after_hit
            .play(clean(Outcome::Single), single, THIRD | SECOND, visit);

        let single_plus = clean(Outcome::SinglePlus);
        if single_plus != 0.0 {
            let mut take_second = |chance, end: TurnState| visit(chance, end.after_plus());
            self.after_hit
                .play(single_plus, single, THIRD | SECOND, &mut take_second);
        }

        // The man on second after a double is the batter, who never tries for more.
        let double = start.moved_up(2).with_man_on(SECOND);
        visit(chance(Outcome::Double) * error, double.moved_up(1));
        self.after_hit
            .play(clean(Outcome::Double), double, THIRD, visit);

        let cleared = start.moved_up(3);
        visit(chance(Outcome::Triple), cleared.with_man_on(THIRD));
        visit(chance(Outcome::HomeRun), cleared.with_man_on(HOME));
    }
}
