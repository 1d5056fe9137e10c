//! How many runs a side has still to score.

/// The most that one turn at bat can drive in.
const MOST_AT_ONCE: usize = 4;
pub(super) const COUNTED: usize = 24;

/// For each number of runs, the chance of scoring at most so many. Zeros come first, so that adding runs is reading from earlier on.
#[derive(Clone, Copy)]
pub(super) struct Runs([f32; MOST_AT_ONCE + COUNTED]);

impl Runs {
    /// The start of a sum of chances.
    pub const UNKNOWN: Self = Self([0.0; _]);

    pub fn none() -> Self {
        let mut none = Self::UNKNOWN;
        none.0[MOST_AT_ONCE..].fill(1.0);
        none
    }

    /// Adds the case, with this `chance`, that `scored` come in and `later` follow.
    pub fn add(&mut self, chance: f32, scored: u8, later: &Self) {
        let later = &later.0[MOST_AT_ONCE - usize::from(scored)..][..COUNTED];
        for (sum, later) in self.0[MOST_AT_ONCE..].iter_mut().zip(later) {
            *sum += chance * later;
        }
    }

    pub fn at_most(&self, runs: i32) -> f32 {
        usize::try_from(runs).map_or(0.0, |runs| *self.0.get(MOST_AT_ONCE + runs).unwrap_or(&1.0))
    }

    pub fn exactly(&self, runs: i32) -> f32 {
        self.at_most(runs) - self.at_most(runs - 1)
    }

    pub fn mean(&self) -> f64 {
        self.0[MOST_AT_ONCE..]
            .iter()
            .map(|&at_most| f64::from(1.0 - at_most))
            .sum()
    }
}

/// What the side at bat has to beat: the other's runs to come, and extra innings if they end level.
#[derive(Clone)]
pub(super) struct Target([f32; COUNTED + 2]);

impl Target {
    pub fn new(other: &Runs, wins_a_tie: f32) -> Self {
        // Entry `n` weighs the side's ending with at most `n - 1`: a loss to `n`, or to `n - 1` with a lost tie.
        let weight =
            |n: i32| wins_a_tie * other.exactly(n) + (1.0 - wins_a_tie) * other.exactly(n - 1);
        Self(std::array::from_fn(|n| weight(n as i32)))
    }

    pub fn chance_to_beat(&self, lead: i32, own: &Runs) -> f64 {
        let losses = (-1..)
            .zip(self.0)
            .map(|(runs, weight)| weight * own.at_most(runs - lead));
        f64::from(1.0 - losses.sum::<f32>()).clamp(0.0, 1.0)
    }
}
