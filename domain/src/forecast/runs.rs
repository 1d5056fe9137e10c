//! How many runs a side has still to score.

/// The most that one turn at bat can drive in.
const MOST_AT_ONCE: usize = 4;
/// The chances are kept for so many totals, from no runs up. Any more is taken as impossible.
const COUNTED: usize = 24;

/// A distribution of runs: for each number, the chance of scoring at most so many.
///
/// It starts with [`MOST_AT_ONCE`] zeros, so that adding runs is only reading from earlier on.
#[derive(Clone, Copy)]
pub(super) struct Runs([f32; MOST_AT_ONCE + COUNTED]);

impl Runs {
    /// A sum with no case in it yet, to [add](Self::add) the cases to.
    pub const EMPTY_SUM: Self = Self([0.0; _]);

    /// The certainty that no more runs score.
    pub fn none() -> Self {
        let mut none = Self::EMPTY_SUM;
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

    /// The chance of scoring `runs` or fewer.
    pub fn at_most(&self, runs: i32) -> f32 {
        let Ok(runs) = usize::try_from(runs) else {
            return 0.0;
        };
        self.0.get(MOST_AT_ONCE + runs).copied().unwrap_or(1.0)
    }

    /// The chance of scoring just so many `runs`.
    pub fn exactly(&self, runs: i32) -> f32 {
        self.at_most(runs) - self.at_most(runs - 1)
    }

    /// The chance of scoring more than `other` does.
    pub fn chance_to_outscore(&self, other: &Self) -> f32 {
        (0..COUNTED as i32)
            .map(|runs| other.exactly(runs) * (1.0 - self.at_most(runs)))
            .sum()
    }

    /// The runs that score on average.
    pub fn mean(&self) -> f64 {
        self.0[MOST_AT_ONCE..]
            .iter()
            .map(|&at_most| f64::from(1.0 - at_most))
            .sum()
    }
}

/// What the side at bat has to beat: the other's runs to come, and extra innings if they end level.
///
/// Entry `n` is the chance that the side needs to end `n` runs above the other's present score:
/// because the other scores `n` and would lose a tie, or `n - 1` and would win it.
#[derive(Clone)]
pub(super) struct Target([f32; COUNTED + 2]);

impl Target {
    /// `wins_a_tie` is the chance that the side at bat wins in extra innings.
    pub fn new(other: &Runs, wins_a_tie: f32) -> Self {
        let weight =
            |n: i32| wins_a_tie * other.exactly(n) + (1.0 - wins_a_tie) * other.exactly(n - 1);
        Self(std::array::from_fn(|n| weight(n as i32)))
    }

    /// The chance to win of a side that has this `lead`, and its `own` runs to come.
    pub fn chance_to_beat(&self, lead: i32, own: &Runs) -> f64 {
        // A side that needs `n` loses with `n - 1` or fewer, so the count starts at -1.
        let losses = (-1..)
            .zip(self.0)
            .map(|(runs, weight)| weight * own.at_most(runs - lead));
        f64::from(1.0 - losses.sum::<f32>()).clamp(0.0, 1.0)
    }
}
