use std::ops::{Add, Mul, Sub};

use super::Tally;
use crate::{card::Outcome, matchup::run_value};

/// The share of plate appearances that end each way. What is left over is other outs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    pub strikeouts: f64,
    pub walks: f64,
    pub singles: f64,
    pub doubles: f64,
    pub triples: f64,
    pub home_runs: f64,
}

impl Line {
    pub(super) fn of(tally: Tally) -> Self {
        let counts = [
            tally.strikeouts,
            tally.walks,
            tally.singles(),
            tally.doubles,
            tally.triples,
            tally.home_runs,
        ];
        Self::from(counts.map(f64::from)) * (1.0 / f64::from(tally.plate_appearances.max(1)))
    }

    /// A pitcher's line, with his hits in the park split as the league's were.
    pub(super) fn allowed(tally: Tally, league: Self) -> Self {
        let line = Self::of(tally);
        let scale = line.singles / (league.hits() - league.home_runs).max(f64::EPSILON);
        Self {
            singles: league.singles * scale,
            doubles: league.doubles * scale,
            triples: league.triples * scale,
            ..line
        }
    }

    /// This line over `sample` plate appearances, filled out to `trusted` with the league's.
    pub(super) fn padded(self, sample: u32, trusted: f64, league: Self) -> Self {
        let trust = (f64::from(sample) / trusted).min(1.0);
        self * trust + league * (1.0 - trust)
    }

    fn hits(self) -> f64 {
        self.singles + self.doubles + self.triples + self.home_runs
    }

    pub fn on_base(self) -> f64 {
        self.walks + self.hits()
    }

    pub fn average(self) -> f64 {
        self.hits() / (1.0 - self.walks)
    }

    pub fn slugging(self) -> f64 {
        (self.singles + 2.0 * self.doubles + 3.0 * self.triples + 4.0 * self.home_runs)
            / (1.0 - self.walks)
    }

    /// Runs added a plate appearance.
    pub(super) fn runs(self) -> f64 {
        let shares = [
            (1.0 - self.on_base(), Outcome::GroundBall),
            (self.walks, Outcome::Walk),
            (self.singles, Outcome::Single),
            (self.doubles, Outcome::Double),
            (self.triples, Outcome::Triple),
            (self.home_runs, Outcome::HomeRun),
        ];
        shares.into_iter().map(|(share, outcome)| share * run_value(outcome)).sum()
    }

    pub(super) fn shares(self) -> [f64; 6] {
        [self.strikeouts, self.walks, self.singles, self.doubles, self.triples, self.home_runs]
    }
}

impl From<[f64; 6]> for Line {
    fn from([strikeouts, walks, singles, doubles, triples, home_runs]: [f64; 6]) -> Self {
        Self { strikeouts, walks, singles, doubles, triples, home_runs }
    }
}

impl Add for Line {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (ours, theirs) = (self.shares(), other.shares());
        std::array::from_fn(|index| ours[index] + theirs[index]).into()
    }
}

impl Sub for Line {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Line {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        self.shares().map(|share| share * factor).into()
    }
}
