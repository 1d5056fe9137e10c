//! Searches the ratings and whole-face charts for the line closest to a real one.

use std::ops::RangeInclusive;

use super::{AVERAGE_CONTROL, AVERAGE_ON_BASE, Line, Tally};
use crate::matchup::batter_advantage;

/// How far a count of faces may stray from its ideal, to make up for the rounding of the others.
const REACH: f64 = 1.5;
/// A light pull towards the rating that the on-base percentage suggests, so that cards read true.
const RATING_PULL: f64 = 0.7e-5;
/// The plate appearances from which the batting of a season's pitchers is trusted in full.
const TRUSTED_PITCHERS_BATTING: f64 = 1000.0;
/// The points of On-Base or Control that a difference of 1.000 in on-base percentage suggests.
const RATING_FOR_ON_BASE: f64 = 40.0;

/// The faces of a chart for strikeouts, walks, singles, doubles, triples and home runs, as in
/// [`Line::shares`]. The rest are other outs.
type FaceCounts = [u8; 6];

// These are indexes into `FaceCounts`.
const STRIKEOUTS: usize = 0;
const WALKS: usize = 1;
const TRIPLES: usize = 4;
const HOME_RUNS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CardKind {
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
        let highest_rating = *CardKind::Hitter.ratings().end();
        let mut pools = Vec::new();
        for rating in 0..=highest_rating {
            let alike = opponents
                .iter()
                .filter(|opponent| opponent.rating == rating);
            let their_total: f64 = alike.clone().map(|opponent| opponent.share).sum();
            let mut chart = Line::default();
            for opponent in alike {
                chart = chart + opponent.chart * (opponent.share / their_total);
            }
            let share = their_total / total;
            if share > 0.0 {
                pools.push(Self {
                    share,
                    rating,
                    chart,
                });
            }
        }
        pools
    }
}

/// A rating and a chart that the search tried.
pub(super) struct Fit {
    /// On-Base or Control.
    pub rating: u8,
    pub faces: FaceCounts,
    /// What the card does against its opposition.
    pub line: Line,
}

impl Fit {
    /// The line of the chart alone, as if every swing were read on it.
    pub fn chart_line(&self) -> Line {
        chart_line(self.faces)
    }

    /// The faces that are left for outs in play.
    pub fn other_outs(&self) -> u8 {
        20 - total_faces(self.faces)
    }
}

fn total_faces(faces: FaceCounts) -> u8 {
    faces.iter().sum()
}

fn chart_line(faces: FaceCounts) -> Line {
    faces.map(|count| f64::from(count) / 20.0).into()
}

impl CardKind {
    /// The On-Base or Control that such a card may have.
    fn ratings(self) -> RangeInclusive<u8> {
        match self {
            Self::Hitter => 7..=16,
            Self::Pitcher => 0..=6,
        }
    }

    /// The chance that the swing is read on such a card's chart, and not on its opponent's.
    fn advantage(self, rating: u8, opponent: u8) -> f64 {
        match self {
            Self::Hitter => batter_advantage(rating.into(), opponent.into()),
            Self::Pitcher => 1.0 - batter_advantage(opponent.into(), rating.into()),
        }
    }

    /// The rating that the on-base percentage of `target` suggests.
    fn natural_rating(self, target: Line, league: Line) -> f64 {
        let above_average = target.on_base() - league.on_base();
        match self {
            Self::Hitter => f64::from(AVERAGE_ON_BASE) + above_average * RATING_FOR_ON_BASE,
            Self::Pitcher => f64::from(AVERAGE_CONTROL) - above_average * RATING_FOR_ON_BASE,
        }
    }
}

/// The mean chart that the season's pitchers should have.
///
/// A batting pitcher reads his swing on the other pitcher's chart. So where pitchers batted, the
/// mean chart is made their line, and they hit as they really did.
pub(super) fn average_pitcher_chart(league: Line, pitchers_batting: Tally) -> Line {
    // Where they did not, it gives up about half the league's rate, and less of its power.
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

/// The chart with which an average hitter, against an average pitcher with `pitchers_chart`, has
/// the league's line.
pub(super) fn average_hitter_chart(league: Line, pitchers_chart: Line) -> Line {
    let advantage = batter_advantage(AVERAGE_ON_BASE.into(), AVERAGE_CONTROL.into());
    (league - pitchers_chart * (1.0 - advantage)) * (1.0 / advantage)
}

/// The rating and chart whose line against `opposition` comes closest to `target`.
pub(super) fn closest(kind: CardKind, target: Line, league: Line, opposition: &[Opponent]) -> Fit {
    let natural_rating = kind.natural_rating(target, league);
    let error = |fit: &Fit| {
        let rating_error = f64::from(fit.rating) - natural_rating;
        distance(fit.line, target) + RATING_PULL * rating_error.powi(2)
    };
    let best = kind
        .ratings()
        .flat_map(|rating| fits_with_rating(kind, rating, target, opposition))
        .map(|fit| (error(&fit), fit))
        .min_by(|(a, _), (b, _)| a.total_cmp(b));
    match best {
        Some((_, fit)) => fit,
        // Only a line that no chart comes near, such as a walk every time up, gets this.
        None => Fit {
            rating: *kind.ratings().start(),
            faces: [0, 10, 9, 0, 0, 0],
            line: target,
        },
    }
}

/// The charts that, with this rating, come near `target`.
fn fits_with_rating(
    kind: CardKind,
    rating: u8,
    target: Line,
    opposition: &[Opponent],
) -> impl Iterator<Item = Fit> {
    let advantage_over = |opponent: &Opponent| kind.advantage(rating, opponent.rating);
    let share_on_own_chart: f64 = opposition
        .iter()
        .map(|opponent| opponent.share * advantage_over(opponent))
        .sum();
    let mut from_their_charts = Line::default();
    for opponent in opposition {
        let share = opponent.share * (1.0 - advantage_over(opponent));
        from_their_charts = from_their_charts + opponent.chart * share;
    }
    let ideal_faces = (target - from_their_charts) * (20.0 / share_on_own_chart);
    charts_near(kind, ideal_faces)
        .into_iter()
        .map(move |faces| Fit {
            rating,
            faces,
            line: chart_line(faces) * share_on_own_chart + from_their_charts,
        })
}

/// Whole-face charts around `ideal_faces`, each with an out and an on-base face.
fn charts_near(kind: CardKind, ideal_faces: Line) -> Vec<FaceCounts> {
    let ideal_faces = ideal_faces.shares();
    let mut charts = vec![FaceCounts::default()];
    for result in WALKS..=HOME_RUNS {
        // A pitcher's chart has no triples.
        if kind == CardKind::Pitcher && result == TRIPLES {
            continue;
        }
        let mut longer_charts = Vec::new();
        for mut chart in charts {
            for count in counts_near(ideal_faces[result]) {
                chart[result] = count;
                longer_charts.push(chart);
            }
        }
        charts = longer_charts;
    }
    charts.retain(|&chart| (1..20).contains(&total_faces(chart)));

    // Strikeouts do not change the figures that are judged, so they take the nearest count that
    // fits.
    let strikeouts = ideal_faces[STRIKEOUTS].round().max(0.0) as u8;
    for chart in &mut charts {
        chart[STRIKEOUTS] = strikeouts.min(20 - total_faces(*chart));
    }
    charts
}

/// The whole numbers of faces that are within [`REACH`] of `ideal`.
fn counts_near(ideal: f64) -> RangeInclusive<u8> {
    let fewest = (ideal - REACH).ceil().clamp(0.0, 19.0) as u8;
    let most = (ideal + REACH).clamp(1.0, 19.0) as u8;
    fewest..=most
}

/// The weighted squared error of `line`, mostly in the three figures by which a season is judged.
fn distance(line: Line, target: Line) -> f64 {
    let errors = [
        (2.0, line.average() - target.average()),
        (2.2, line.on_base() - target.on_base()),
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
