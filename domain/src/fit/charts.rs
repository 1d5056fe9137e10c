//! Lays a fit out as a chart. The fit counts hits, walks and strikeouts, and leaves the kinds of
//! out to this.

use super::{Line, PlayerSeason, Season, scouting::ADDED_TIMES_ON_FIRST, search::Fit};
use crate::card::{Chart, ChartError, Outcome};

/// The share of an average hitter's outs in play that are fly balls.
const USUAL_FLY_BALL_SHARE: f64 = 0.45;
/// How much that share grows with his isolated power above the league's.
const FLY_BALLS_FOR_POWER: f64 = 1.5;
/// The share of a hitter's singles that are 1B+, as a multiple of how often he stole from first.
const SINGLE_PLUS_FOR_STEALS: f64 = 1.5;
/// The largest share of a hitter's singles that are 1B+.
const MOST_SINGLE_PLUS_SHARE: f64 = 0.5;
/// The share of an average pitcher's outs in play that are ground balls.
const USUAL_GROUND_BALL_SHARE: f64 = 0.47;
/// The share of a pitcher's outs in the air that are pop-ups.
const POP_UP_SHARE: f64 = 0.3;
/// So many double plays are added to a pitcher's real and expected ones, to discount a short
/// season.
const ADDED_DOUBLE_PLAYS: f64 = 8.0;

/// A hitter's chart. Sluggers hit more of their outs in the air, and base stealers get 1B+ for some
/// singles.
pub(super) fn for_hitter(
    player: &PlayerSeason,
    fit: &Fit,
    league: Line,
) -> Result<Chart, ChartError> {
    let [strikeouts, walks, singles, doubles, triples, home_runs] = fit.faces;
    let extra_power = fit.line.isolated_power() - league.isolated_power();
    let fly_ball_share = USUAL_FLY_BALL_SHARE + FLY_BALLS_FOR_POWER * extra_power;
    let fly_balls = share_of(fit.other_outs(), fly_ball_share.clamp(0.25, 0.7));
    let steal_rate =
        f64::from(player.batting.stolen_bases) / (player.times_on_first() + ADDED_TIMES_ON_FIRST);
    let singles_plus = share_of(
        singles,
        (SINGLE_PLUS_FOR_STEALS * steal_rate).min(MOST_SINGLE_PLUS_SHARE),
    );
    Chart::from_counts([
        (Outcome::Strikeout, strikeouts),
        (Outcome::GroundBall, fit.other_outs() - fly_balls),
        (Outcome::FlyBall, fly_balls),
        (Outcome::Walk, walks),
        (Outcome::Single, singles - singles_plus),
        (Outcome::SinglePlus, singles_plus),
        (Outcome::Double, doubles),
        (Outcome::Triple, triples),
        (Outcome::HomeRun, home_runs),
    ])
}

/// A pitcher's chart. One who got more double plays than most gets more ground balls.
pub(super) fn for_pitcher(
    player: &PlayerSeason,
    fit: &Fit,
    season: &Season,
) -> Result<Chart, ChartError> {
    let [strikeouts, walks, singles, doubles, _, home_runs] = fit.faces;
    let ground_ball_share = USUAL_GROUND_BALL_SHARE * double_plays_over_expected(player, season);
    let ground_balls = share_of(fit.other_outs(), ground_ball_share.clamp(0.3, 0.7));
    let outs_in_the_air = fit.other_outs() - ground_balls;
    let pop_ups = share_of(outs_in_the_air, POP_UP_SHARE);
    Chart::from_counts([
        (Outcome::PopUp, pop_ups),
        (Outcome::Strikeout, strikeouts),
        (Outcome::GroundBall, ground_balls),
        (Outcome::FlyBall, outs_in_the_air - pop_ups),
        (Outcome::Walk, walks),
        (Outcome::Single, singles),
        (Outcome::Double, doubles),
        (Outcome::HomeRun, home_runs),
    ])
}

/// A pitcher's double plays, as a multiple of what the league got with as many men on base.
fn double_plays_over_expected(player: &PlayerSeason, season: &Season) -> f64 {
    let double_plays = |player: &PlayerSeason| f64::from(player.pitching.double_plays);
    let runners =
        |player: &PlayerSeason| f64::from(player.pitching.tally.hits + player.pitching.tally.walks);
    let league_double_plays: f64 = season.pitchers().map(double_plays).sum();
    let league_runners: f64 = season.pitchers().map(runners).sum();
    let expected = league_double_plays / league_runners.max(1.0) * runners(player);
    (double_plays(player) + ADDED_DOUBLE_PLAYS) / (expected + ADDED_DOUBLE_PLAYS)
}

fn share_of(faces: u8, share: f64) -> u8 {
    (f64::from(faces) * share).round() as u8
}
