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
    /// A card has no sacrifice flies of its own, so the line is the one that gives the real AVG and OBP without any.
    pub(super) fn of(tally: Tally) -> Self {
        let share = |count: u32, of: u32| f64::from(count) / f64::from(of.max(1));
        let an_at_bat = [
            tally.strikeouts,
            0,
            tally.singles(),
            tally.doubles,
            tally.triples,
            tally.home_runs,
        ]
        .map(|count| share(count, tally.at_bats()));
        let average = share(tally.hits, tally.at_bats());
        let on_base = share(tally.hits + tally.walks, tally.plate_appearances);
        let walks = ((on_base - average) / (1.0 - average).max(f64::EPSILON)).clamp(0.0, 1.0);
        Self {
            walks,
            ..Self::from(an_at_bat) * (1.0 - walks)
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

    /// With its AVG, OBP and SLG each that much higher. Hits for extra bases change in proportion.
    pub(super) fn moved_by(self, more: SlashLine) -> Self {
        let average = self.average() + more.avg;
        let power = self.slugging() - self.average();
        let walks = ((self.on_base() + more.obp - average) / (1.0 - average)).max(0.0);
        let scale = ((power + more.slg - more.avg) / power.max(f64::EPSILON)).clamp(0.5, 2.0)
            * (1.0 - walks)
            / (1.0 - self.walks);
        let [doubles, triples, home_runs] =
            [self.doubles, self.triples, self.home_runs].map(|share| share * scale);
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
