//! What a plate appearance between two cards is worth, in runs.

use crate::{
    card::{Card, Chart, Faces, Outcome},
    game::{Advantage, Alignment, Contest},
};

// These describe an ordinary opponent, for ranking cards when the real one is not known. A chart is
// given as the mean run value of its faces.
const ORDINARY_CONTROL: f64 = 3.0;
const ORDINARY_ON_BASE: f64 = 10.0;
const ORDINARY_PITCHER_CHART: f64 = -0.15;
const ORDINARY_HITTER_CHART: f64 = 0.27;

/// The runs that an average turn at bat brings, above which run values are counted.
const AVERAGE_RUNS_A_TURN: f64 = 0.12;

/// The runs that a result adds to an average inning (linear weights).
pub fn run_value(outcome: Outcome) -> f64 {
    match outcome {
        Outcome::PopUp | Outcome::Strikeout | Outcome::GroundBall | Outcome::FlyBall => -0.27,
        Outcome::Walk => 0.32,
        Outcome::Single => 0.46,
        Outcome::SinglePlus => 0.58,
        Outcome::Double => 0.76,
        Outcome::Triple => 1.04,
        Outcome::HomeRun => 1.4,
    }
}

/// The chance that the swing is read on the batter's chart.
pub fn batter_advantage(on_base: f64, control: f64) -> f64 {
    ((on_base - control) / 20.0).clamp(0.0, 1.0)
}

/// The mean run value of a chart's faces.
fn chart_value(chart: &Chart) -> f64 {
    chart.faces().iter().copied().map(run_value).sum::<f64>() / 20.0
}

/// Mixes a figure from each chart, where `advantage` is the chance of the hitter's.
fn blend(advantage: f64, hitter_chart: f64, pitcher_chart: f64) -> f64 {
    advantage * hitter_chart + (1.0 - advantage) * pitcher_chart
}

/// The chance that `batter` has the advantage over an ordinary pitcher. A batting pitcher has none.
fn advantage_over_ordinary_pitcher(batter: &Card) -> f64 {
    match batter.hitter() {
        Some(hitter) => batter_advantage(hitter.on_base.into(), ORDINARY_CONTROL),
        None => 0.0,
    }
}

/// The chance that an ordinary hitter has the advantage over `pitcher`.
fn advantage_of_ordinary_hitter(pitcher: &Card, tiredness: u16) -> f64 {
    let control = pitcher.pitcher().map_or(0, |pitcher| pitcher.control);
    batter_advantage(ORDINARY_ON_BASE, f64::from(control) - f64::from(tiredness))
}

/// The runs that `batter` adds in a turn against an ordinary pitcher.
pub fn runs_added(batter: &Card) -> f64 {
    let advantage = advantage_over_ordinary_pitcher(batter);
    blend(
        advantage,
        chart_value(&batter.chart),
        ORDINARY_PITCHER_CHART,
    )
}

/// The runs that an ordinary hitter adds in a turn against `pitcher`.
pub fn runs_allowed(pitcher: &Card, tiredness: u16) -> f64 {
    let advantage = advantage_of_ordinary_hitter(pitcher, tiredness);
    blend(
        advantage,
        ORDINARY_HITTER_CHART,
        chart_value(&pitcher.chart),
    )
}

/// The chance of each outcome of one swing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds([f64; Outcome::ALL.len()]);

impl Odds {
    /// The mean charts of the 2025 set, in the order of [`Outcome::ALL`].
    const ORDINARY_HITTER: Self = Self([0.0, 0.14, 0.14, 0.11, 0.17, 0.26, 0.01, 0.09, 0.01, 0.07]);
    const ORDINARY_PITCHER: Self = Self([0.1, 0.29, 0.26, 0.21, 0.05, 0.07, 0.0, 0.01, 0.0, 0.01]);

    /// The odds when `batter` swings away against `pitcher`, with the defence at normal depth.
    pub fn of(batter: &Card, pitcher: &Card, tiredness: u16) -> Self {
        let pitch = Contest::pitch(batter, pitcher, tiredness);
        Self::of_swing(batter, pitcher, pitch, Alignment::Normal)
    }

    /// The odds of a swing against any alignment. Without a `pitch`, it is read on the pitcher's
    /// chart.
    pub fn of_swing(
        batter: &Card,
        pitcher: &Card,
        pitch: Option<Contest>,
        alignment: Alignment,
    ) -> Self {
        let advantage = pitch.map_or(0.0, Contest::safe_chance);
        Self::of_charts([advantage, 1.0 - advantage], batter, pitcher, alignment)
    }

    /// The odds of a swing, given the chances that it is read on the batter's and the pitcher's chart.
    pub(crate) fn of_charts(
        [on_batters, on_pitchers]: [f64; 2],
        batter: &Card,
        pitcher: &Card,
        alignment: Alignment,
    ) -> Self {
        let chart = |card: &Card, owner| Self::of_faces(&alignment.faces(&card.chart, owner));
        let batters = chart(batter, Advantage::Batter);
        let pitchers = chart(pitcher, Advantage::Pitcher);
        Self(std::array::from_fn(|index| {
            on_batters * batters.0[index] + on_pitchers * pitchers.0[index]
        }))
    }

    /// The odds of `batter` against a pitcher with ordinary Control and the mean chart.
    pub fn against_ordinary_pitcher(batter: &Card) -> Self {
        let advantage = advantage_over_ordinary_pitcher(batter);
        let chart = Self::of_faces(batter.chart.faces());
        Self::blend(advantage, chart, Self::ORDINARY_PITCHER)
    }

    /// The odds against `pitcher` of a hitter with ordinary On-Base and the mean chart.
    pub fn against_ordinary_hitter(pitcher: &Card, tiredness: u16) -> Self {
        let advantage = advantage_of_ordinary_hitter(pitcher, tiredness);
        let chart = Self::of_faces(pitcher.chart.faces());
        Self::blend(advantage, Self::ORDINARY_HITTER, chart)
    }

    /// The odds of a swing that is as likely to be any of `all`.
    pub fn mean<const N: usize>(all: [Self; N]) -> Self {
        Self(std::array::from_fn(|index| {
            all.iter().map(|odds| odds.0[index]).sum::<f64>() / N as f64
        }))
    }

    /// The mean of some odds, each of which comes after its weight.
    pub(crate) fn weighted(all: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut total = 0.0;
        let mut sum = Self::default();
        for (weight, odds) in all {
            total += weight;
            for (sum, chance) in sum.0.iter_mut().zip(odds.0) {
                *sum += weight * chance;
            }
        }
        Self(sum.0.map(|sum| sum / f64::max(total, f64::EPSILON)))
    }

    /// The runs that the swing adds to an average inning.
    pub fn run_value(&self) -> f64 {
        Outcome::ALL
            .into_iter()
            .map(|outcome| self[outcome] * run_value(outcome))
            .sum()
    }

    /// Roughly, the runs in an inning of nothing but such swings.
    pub fn runs_an_inning(&self) -> f64 {
        let out_chance: f64 = Outcome::ALL
            .into_iter()
            .filter(|outcome| outcome.is_out())
            .map(|outcome| self[outcome])
            .sum();
        (self.run_value() + AVERAGE_RUNS_A_TURN) * 3.0 / out_chance
    }

    /// The odds of a swing that is read on these faces.
    pub(crate) fn of_faces(faces: &Faces) -> Self {
        let mut odds = Self::default();
        for &face in faces {
            odds.0[face as usize] += 1.0 / faces.len() as f64;
        }
        odds
    }

    /// Mixes the odds of two charts, where `advantage` is the chance of the hitter's.
    pub(crate) fn blend(advantage: f64, hitter: Self, pitcher: Self) -> Self {
        Self(std::array::from_fn(|index| {
            blend(advantage, hitter.0[index], pitcher.0[index])
        }))
    }
}

impl std::ops::Index<Outcome> for Odds {
    type Output = f64;

    fn index(&self, outcome: Outcome) -> &f64 {
        &self.0[outcome as usize]
    }
}
