//! Searches the ratings and whole-face charts for the line closest to a real one.

use std::ops::RangeInclusive;

use super::{AVERAGE_CONTROL, AVERAGE_ON_BASE, Line, Tally};
use crate::matchup::batter_advantage;

/// How far a count of faces may stray from its ideal, to make up for the rounding of the others.
const REACH: f64 = 1.5;
/// A light pull towards the rating that the on-base percentage suggests, so that cards read true.
const RATING_PULL: f64 = 1.5e-5;
/// In plate appearances.
const TRUSTED_PITCHERS_BATTING: f64 = 1000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Hitter,
    Pitcher,
}

/// Some of the opposition: `share` of all plate appearances are against this rating and chart.
#[derive(Clone, Copy)]
pub(super) struct Opponent {
    pub share: f64,
    pub rating: u8,
    pub chart: Line,
}

impl Opponent {
    /// One opponent for each rating, with shares that add up to 1.
    pub fn pool(opponents: &[Self]) -> Vec<Self> {
        let total: f64 = opponents.iter().map(|opponent| opponent.share).sum();
        let pools = (0..=*Side::Hitter.ratings().end()).map(|rating| {
            let alike = || {
                opponents
                    .iter()
                    .filter(move |opponent| opponent.rating == rating)
            };
            let share: f64 = alike().map(|opponent| opponent.share).sum();
            let chart = alike().fold(Line::default(), |sum, opponent| {
                sum + opponent.chart * (opponent.share / share)
            });
            Self {
                share: share / total,
                rating,
                chart,
            }
        });
        pools.filter(|pool| pool.share > 0.0).collect()
    }
}

pub(super) struct Fit {
    pub rating: u8,
    /// Strikeouts, walks, singles, doubles, triples and home runs. The rest are other outs.
    pub faces: [u8; 6],
    /// What the card does against its opposition.
    pub line: Line,
}

impl Fit {
    pub fn chart_line(&self) -> Line {
        chart_line(self.faces)
    }

    pub fn other_outs(&self) -> u8 {
        20 - self.faces.iter().sum::<u8>()
    }
}

fn chart_line(faces: [u8; 6]) -> Line {
    faces.map(|count| f64::from(count) / 20.0).into()
}

impl Side {
    fn ratings(self) -> RangeInclusive<u8> {
        match self {
            Self::Hitter => 7..=16,
            Self::Pitcher => 0..=6,
        }
    }

    /// The chance that the swing is read on this side's chart.
    fn advantage(self, rating: u8, opponent: u8) -> f64 {
        match self {
            Self::Hitter => batter_advantage(rating.into(), opponent.into()),
            Self::Pitcher => 1.0 - batter_advantage(opponent.into(), rating.into()),
        }
    }

    fn natural_rating(self, target: Line, league: Line) -> f64 {
        let above_average = target.on_base() - league.on_base();
        match self {
            Self::Hitter => f64::from(AVERAGE_ON_BASE) + above_average * 40.0,
            Self::Pitcher => f64::from(AVERAGE_CONTROL) - above_average * 40.0,
        }
    }
}

/// A batting pitcher reads his swing on the other pitcher's chart. So where pitchers batted, the average
/// chart is made their line, and they hit as they really did.
pub(super) fn average_pitcher_chart(league: Line, pitchers_batting: Tally) -> Line {
    // Otherwise it gives up about half the league's rate, and less of its power.
    let usual = Line {
        strikeouts: league.strikeouts * 1.25,
        walks: league.walks * 0.55,
        singles: league.singles * 0.55,
        doubles: league.doubles * 0.45,
        triples: 0.0,
        home_runs: league.home_runs * 0.3,
    };
    let real = Line::of(pitchers_batting).padded(
        pitchers_batting.plate_appearances,
        TRUSTED_PITCHERS_BATTING,
        usual,
    );
    Line {
        strikeouts: usual.strikeouts,
        doubles: real.doubles + real.triples,
        triples: 0.0,
        ..real
    }
}

/// The chart with which an average hitter, against an average pitcher with `pitchers_chart`, has the league's line.
pub(super) fn average_hitter_chart(league: Line, pitchers_chart: Line) -> Line {
    let advantage = batter_advantage(AVERAGE_ON_BASE.into(), AVERAGE_CONTROL.into());
    (league - pitchers_chart * (1.0 - advantage)) * (1.0 / advantage)
}

pub(super) fn closest(side: Side, target: Line, league: Line, opposition: &[Opponent]) -> Fit {
    let fits = side.ratings().flat_map(|rating| {
        let own_share: f64 = opposition
            .iter()
            .map(|opponent| opponent.share * side.advantage(rating, opponent.rating))
            .sum();
        let theirs = opposition.iter().fold(Line::default(), |sum, opponent| {
            sum + opponent.chart
                * (opponent.share * (1.0 - side.advantage(rating, opponent.rating)))
        });
        let ideal = (target - theirs) * (20.0 / own_share);
        charts_near(side, ideal).into_iter().map(move |faces| Fit {
            rating,
            faces,
            line: chart_line(faces) * own_share + theirs,
        })
    });
    let natural = side.natural_rating(target, league);
    let scored = fits.map(|fit| {
        (
            distance(fit.line, target) + RATING_PULL * (f64::from(fit.rating) - natural).powi(2),
            fit,
        )
    });
    // Only a line that no chart comes near, such as a walk every time up, gets the fallback.
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(
        Fit {
            rating: *side.ratings().start(),
            faces: [0, 10, 9, 0, 0, 0],
            line: target,
        },
        |(_, fit)| fit,
    )
}

/// Whole-face charts around `ideal`, each with an out and an on-base face.
fn charts_near(side: Side, ideal: Line) -> Vec<[u8; 6]> {
    let ideal = ideal.shares();
    let mut charts = vec![[0_u8; 6]];
    for (result, &faces) in ideal.iter().enumerate().skip(1) {
        let is_pitchers_triple = side == Side::Pitcher && result == 4;
        let counts = if is_pitchers_triple {
            0..=0
        } else {
            (faces - REACH).ceil().clamp(0.0, 19.0) as u8..=(faces + REACH).clamp(1.0, 19.0) as u8
        };
        charts = charts
            .into_iter()
            .flat_map(|chart| {
                counts.clone().map(move |count| {
                    std::array::from_fn(|index| if index == result { count } else { chart[index] })
                })
            })
            .collect();
    }
    charts.retain(|chart| (1..20).contains(&chart.iter().sum::<u8>()));
    for chart in &mut charts {
        chart[0] = (ideal[0].round().max(0.0) as u8).min(20 - chart.iter().sum::<u8>());
    }
    charts
}

/// Squared error, mostly of the three figures by which a season is judged.
fn distance(line: Line, target: Line) -> f64 {
    let errors = [
        (1.0, line.average() - target.average()),
        (1.5, line.on_base() - target.on_base()),
        (0.4, line.slugging() - target.slugging()),
        (1.0, line.home_runs - target.home_runs),
        (0.3, line.doubles - target.doubles),
        (0.8, line.triples - target.triples),
    ];
    errors
        .into_iter()
        .map(|(weight, error)| weight * error * error)
        .sum()
}
