//! A batting line as shares of plate appearances, and the arithmetic that the fit does on it.

use std::ops::{Add, Mul, Sub};

use super::Tally;
use crate::almanac::SlashLine;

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
    /// The line that gives the real AVG and OBP of `tally`.
    ///
    /// A card has no sacrifice flies of its own, so the walks are adjusted to do without any.
    pub(super) fn of(tally: Tally) -> Self {
        let share = |count: u32, total: u32| f64::from(count) / f64::from(total.max(1));
        let an_at_bat = |count| share(count, tally.at_bats());
        let without_walks = Self {
            strikeouts: an_at_bat(tally.strikeouts),
            walks: 0.0,
            singles: an_at_bat(tally.singles()),
            doubles: an_at_bat(tally.doubles),
            triples: an_at_bat(tally.triples),
            home_runs: an_at_bat(tally.home_runs),
        };
        let average = an_at_bat(tally.hits);
        let on_base = share(tally.hits + tally.walks, tally.plate_appearances);
        let walks = ((on_base - average) / (1.0 - average).max(f64::EPSILON)).clamp(0.0, 1.0);
        Self {
            walks,
            ..without_walks * (1.0 - walks)
        }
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

    /// This line with its AVG, OBP and SLG each `more` higher. Hits for extra bases change in
    /// proportion.
    pub(super) fn moved_by(self, more: SlashLine) -> Self {
        let average = self.average() + more.avg;
        let walks = ((self.on_base() + more.obp - average) / (1.0 - average)).max(0.0);
        let power = self.isolated_power();
        let power_ratio = (power + more.slg - more.avg) / power.max(f64::EPSILON);
        let scale = power_ratio.clamp(0.5, 2.0) * (1.0 - walks) / (1.0 - self.walks);
        let doubles = self.doubles * scale;
        let triples = self.triples * scale;
        let home_runs = self.home_runs * scale;
        let singles = average * (1.0 - walks) - doubles - triples - home_runs;
        Self {
            walks,
            singles,
            doubles,
            triples,
            home_runs,
            ..self
        }
    }

    fn hits(self) -> f64 {
        self.singles + self.doubles + self.triples + self.home_runs
    }

    /// The on-base percentage.
    pub fn on_base(self) -> f64 {
        self.walks + self.hits()
    }

    /// The batting average.
    pub fn average(self) -> f64 {
        self.hits() / (1.0 - self.walks)
    }

    /// The slugging percentage.
    pub fn slugging(self) -> f64 {
        let total_bases =
            self.singles + 2.0 * self.doubles + 3.0 * self.triples + 4.0 * self.home_runs;
        total_bases / (1.0 - self.walks)
    }

    /// The extra bases in an at-bat: slugging less average.
    pub(super) fn isolated_power(self) -> f64 {
        self.slugging() - self.average()
    }

    /// The six shares, in the order of the fields.
    pub(super) fn shares(self) -> [f64; 6] {
        [
            self.strikeouts,
            self.walks,
            self.singles,
            self.doubles,
            self.triples,
            self.home_runs,
        ]
    }
}

impl From<[f64; 6]> for Line {
    fn from([strikeouts, walks, singles, doubles, triples, home_runs]: [f64; 6]) -> Self {
        Self {
            strikeouts,
            walks,
            singles,
            doubles,
            triples,
            home_runs,
        }
    }
}

impl Add for Line {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let ours = self.shares();
        let theirs = other.shares();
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
