//! How much hangs on a moment, from the scoreboard alone.
//!
//! It takes no account of the cards, so it costs next to nothing and gives away no advice.

use crate::game::{Base, Half, Play, Side, Situation, State};

/// The mean size of the change in win probability that a turn at bat brings.
pub(crate) const USUAL_SWING: f64 = 0.035;

const RUNS_A_HALF: f64 = 0.5;
/// The runs still to come in a half, by its outs: with nobody on, and more for a man on each base.
const RUNS_TO_COME: [[f64; 4]; 3] = [
    [0.50, 0.38, 0.61, 0.85],
    [0.27, 0.25, 0.41, 0.66],
    [0.10, 0.13, 0.22, 0.27],
];
/// The variance of the runs to come, for each that is expected.
const VARIANCE_A_RUN: f64 = 2.0;
/// Keeps a game with nothing left to play from a division by zero.
const LEAST_VARIANCE: f64 = 0.05;
/// Makes the logistic curve follow the normal one.
const LOGISTIC_SCALE: f64 = 1.7;
/// The chance of a turn at bat that gives so many bases, with 0 for an out.
const TURNS: [(f64, u8); 4] = [(0.68, 0), (0.24, 1), (0.05, 2), (0.03, 4)];

/// A moment of a game, as the side at bat sees it.
#[derive(Clone, Copy)]
struct Moment {
    /// The halves after this one in which each side is still to bat.
    own_halves_left: u16,
    other_halves_left: u16,
    outs: u8,
    /// Whether first, second and third are taken.
    runners: [bool; 3],
    lead: i32,
}

impl Moment {
    fn new(innings: u16, inning: u16, half: Half, situation: Situation) -> Self {
        let innings_left = innings.saturating_sub(inning);
        Self {
            own_halves_left: innings_left,
            other_halves_left: innings_left + u16::from(half == Half::Top),
            outs: situation.outs,
            runners: [Base::First, Base::Second, Base::Third].map(|base| situation.bases.has(base)),
            lead: situation.score.lead(half.batting()),
        }
    }

    fn runs_to_come(self) -> f64 {
        let Some([with_nobody_on, by_base @ ..]) = RUNS_TO_COME.get(usize::from(self.outs)) else {
            return 0.0;
        };
        let taken = by_base
            .iter()
            .zip(self.runners)
            .filter(|&(_, is_taken)| is_taken);
        with_nobody_on + taken.map(|(runs, _)| runs).sum::<f64>()
    }

    fn chance(self) -> f64 {
        if self.other_halves_left == 0 && self.lead > 0 {
            return 1.0;
        }
        let own_runs = self.runs_to_come() + RUNS_A_HALF * f64::from(self.own_halves_left);
        let other_runs = RUNS_A_HALF * f64::from(self.other_halves_left);
        let margin = f64::from(self.lead) + own_runs - other_runs;
        let spread = (VARIANCE_A_RUN * (own_runs + other_runs) + LEAST_VARIANCE).sqrt();
        1.0 / (1.0 + (-LOGISTIC_SCALE * margin / spread).exp())
    }

    /// The moment after the batter, and every runner with him, takes so many `bases`.
    fn after(mut self, bases: u8) -> Self {
        self.outs += u8::from(bases == 0);
        for step in 0..bases {
            let [first, second, third] = self.runners;
            self.lead += i32::from(third);
            self.runners = [step == 0, first, second];
        }
        self
    }
}

/// How much hangs on the present turn at bat, where 1 is usual. It is 0 once the game is over.
pub fn tension(state: &State, innings: u16) -> f64 {
    if state.result().is_some() {
        return 0.0;
    }
    let now = Moment::new(innings, state.inning, state.half, state.situation());
    let outcomes = TURNS.map(|(chance, bases)| (chance, now.after(bases).chance()));
    let mean: f64 = outcomes.iter().map(|(chance, value)| chance * value).sum();
    let swing: f64 = outcomes
        .iter()
        .map(|(chance, value)| chance * (value - mean).abs())
        .sum();
    swing / USUAL_SWING
}

/// Roughly what `play` added to the chance of the side at bat.
pub(crate) fn swing_of(play: &Play, innings: u16) -> f64 {
    let chance = |situation| Moment::new(innings, play.inning, play.half, situation).chance();
    chance(play.after) - chance(play.before)
}

/// The side that has allowed no hit through more than half of the game. The visitors' bid comes first.
pub fn no_hitter(state: &State, innings: u16) -> Option<Side> {
    let is_bidding = |&side: &Side| {
        let has_pitched_this_inning = side == Side::Home && state.half == Half::Bottom;
        let innings_pitched = state.inning - 1 + u16::from(has_pitched_this_inning);
        state.teams[side.opponent()].hits == 0 && 2 * innings_pitched > innings
    };
    [Side::Away, Side::Home].into_iter().find(is_bidding)
}
