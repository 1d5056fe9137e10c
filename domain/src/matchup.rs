//! What a plate appearance between two cards is worth, in runs.

use crate::card::{Card, Chart, Outcome};

/// An ordinary opponent, for ranking cards when the real one is not known.
const ORDINARY_CONTROL: f64 = 3.0;
const ORDINARY_ON_BASE: f64 = 10.0;
const ORDINARY_PITCHER_CHART: f64 = -0.15;
const ORDINARY_HITTER_CHART: f64 = 0.27;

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

fn chart_value(chart: &Chart) -> f64 {
    chart.faces().iter().copied().map(run_value).sum::<f64>() / 20.0
}

fn blend(advantage: f64, hitter_chart: f64, pitcher_chart: f64) -> f64 {
    advantage * hitter_chart + (1.0 - advantage) * pitcher_chart
}

/// The runs that `batter` adds in a turn against an ordinary pitcher.
pub fn runs_added(batter: &Card) -> f64 {
    let advantage = batter
        .hitter()
        .map_or(0.0, |hitter| batter_advantage(hitter.on_base.into(), ORDINARY_CONTROL));
    blend(advantage, chart_value(&batter.chart), ORDINARY_PITCHER_CHART)
}

/// The runs that an ordinary hitter adds in a turn against `pitcher`.
pub fn runs_allowed(pitcher: &Card, tiredness: u16) -> f64 {
    let control =
        f64::from(pitcher.pitcher().map_or(0, |pitcher| pitcher.control)) - f64::from(tiredness);
    blend(
        batter_advantage(ORDINARY_ON_BASE, control),
        ORDINARY_HITTER_CHART,
        chart_value(&pitcher.chart),
    )
}
