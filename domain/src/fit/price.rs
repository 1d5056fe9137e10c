//! Points: a base price, plus so much for each run a plate appearance better than the league.

use super::Line;
use crate::card::{Hitter, Pitcher};

const HITTER_BASE: f64 = 230.0;
const POINTS_A_RUN: f64 = 3600.0;
const POINTS_A_SPEED: f64 = 5.0;
const AVERAGE_SPEED: f64 = 14.0;
const POINTS_A_FIELDING: f64 = 7.0;
const PITCHER_BASE: f64 = 110.0;
const POINTS_AN_IP: f64 = 35.0;

pub(super) fn hitter(line: Line, league: Line, ratings: &Hitter) -> u16 {
    let fielding = ratings.fielding.listed().map(|(_, rating)| rating).max().unwrap_or(-2);
    let legs = POINTS_A_SPEED * (f64::from(ratings.speed) - AVERAGE_SPEED);
    rounded(
        HITTER_BASE
            + POINTS_A_RUN * (line.runs() - league.runs())
            + legs
            + POINTS_A_FIELDING * f64::from(fielding),
    )
}

pub(super) fn pitcher(line: Line, league: Line, ratings: Pitcher) -> u16 {
    let ip = f64::from(ratings.ip);
    // Growing more slowly than his innings keeps an ace within reach of the cap.
    let workload = 0.52 * ip.sqrt();
    rounded(
        PITCHER_BASE + POINTS_AN_IP * ip + POINTS_A_RUN * workload * (league.runs() - line.runs()),
    )
}

fn rounded(points: f64) -> u16 {
    (points / 10.0).round().clamp(1.0, 150.0) as u16 * 10
}
