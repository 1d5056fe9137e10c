//! What the batting line does not settle: Speed, Fielding, IP, role and the kinds of out.

use std::collections::BTreeMap;

use super::{Defence, Line, PlayerSeason, Season, search::Fit};
use crate::card::{Chart, ChartError, Fielding, Outcome, Position, Role};

/// `(rank in the league from 0 to 1, Speed)`; in between is a straight line.
const SPEED_BY_RANK: [(f64, f64); 5] = [
    (0.0, 8.0),
    (0.5, 13.0),
    (0.85, 18.0),
    (0.98, 23.0),
    (1.0, 27.0),
];
/// A position is listed after this many games, or a quarter of the player's own.
const GAMES_TO_LIST: f64 = 15.0;
const CLOSER_SAVES: f64 = 15.0;

/// Ranks each hitter's legs and glove against his own season's, so no era's habits are built in.
pub(super) struct Scout<'a> {
    season: &'a Season,
    legs: Vec<f64>,
    gloves: BTreeMap<Position, Gloves>,
}

struct Gloves {
    average: f64,
    ratings: Vec<f64>,
}

impl<'a> Scout<'a> {
    pub fn new(season: &'a Season) -> Self {
        let gloves = Position::FIELD.map(|position| {
            let records: Vec<_> = season
                .hitters()
                .filter(|player| is_listed(player, position, season))
                .map(|player| plays_made(position, &player.defence[&position]))
                .collect();
            let (made, chances) = records.iter().fold((0.0, 0.0), |sum, record| {
                (sum.0 + record.0, sum.1 + record.1)
            });
            let average = made / f64::max(chances, 1.0);
            (
                position,
                Gloves {
                    average,
                    ratings: records
                        .into_iter()
                        .map(|record| glove(position, record, average))
                        .collect(),
                },
            )
        });
        Self {
            season,
            legs: season.hitters().map(legs).collect(),
            gloves: gloves.into(),
        }
    }

    pub fn speed(&self, player: &PlayerSeason) -> u8 {
        let rank = rank(legs(player), &self.legs);
        let segment = SPEED_BY_RANK
            .array_windows()
            .find(|[_, high]| rank <= high.0);
        segment
            .map_or(0.0, |[low, high]| {
                low.1 + (high.1 - low.1) * (rank - low.0) / (high.0 - low.0)
            })
            .round() as u8
    }

    pub fn fielding(&self, player: &PlayerSeason) -> Fielding {
        let mut fielding = Fielding::default();
        for (&position, gloves) in self
            .gloves
            .iter()
            .filter(|&(&position, _)| is_listed(player, position, self.season))
        {
            let (worst, best) = match position {
                Position::Catcher => (2.0, 11.0),
                Position::SecondBase | Position::Shortstop => (0.0, 5.0),
                Position::ThirdBase | Position::CenterField => (0.0, 3.0),
                Position::LeftField | Position::RightField => (0.0, 2.0),
                _ => (0.0, 1.0),
            };
            let rank = rank(
                glove(
                    position,
                    plays_made(position, &player.defence[&position]),
                    gloves.average,
                ),
                &gloves.ratings,
            );
            fielding.list(position, (worst + (best - worst) * rank).round() as i8);
        }
        fielding
    }
}

fn is_listed(player: &PlayerSeason, position: Position, season: &Season) -> bool {
    let games = player
        .defence
        .get(&position)
        .map_or(0, |defence| defence.games);
    games > 0
        && (f64::from(games) >= GAMES_TO_LIST * season.length()
            || games * 4 >= player.games_as_hitter())
}

/// The share of `league` below `value`, with ties counted half.
fn rank(value: f64, league: &[f64]) -> f64 {
    let below: f64 = league
        .iter()
        .map(|&other| {
            if other < value {
                1.0
            } else if other == value {
                0.5
            } else {
                0.0
            }
        })
        .sum();
    below / league.len().max(1) as f64
}

fn times_on_first(player: &PlayerSeason) -> f64 {
    f64::from(player.batting.tally.singles() + player.batting.tally.walks)
}

/// Steals, triples and runs for each chance at one. The added chances discount a short season.
fn legs(player: &PlayerSeason) -> f64 {
    let batting = player.batting;
    let tally = player.batting.tally;
    let steals = (f64::from(batting.stolen_bases) + 0.3 * f64::from(batting.caught_stealing) + 1.0)
        / (times_on_first(player) + 25.0);
    let triples =
        (f64::from(tally.triples) + 0.8) / (f64::from(tally.doubles + tally.triples) + 12.0);
    let runs = (f64::from(batting.runs.saturating_sub(tally.home_runs)) + 12.0)
        / (f64::from(tally.hits + tally.walks) + 45.0);
    steals + 0.3 * triples + 0.25 * runs
}

/// Plays made, and the chances to make them.
fn plays_made(position: Position, defence: &Defence) -> (f64, f64) {
    let [putouts, assists, errors, caught] = [
        defence.putouts,
        defence.assists,
        defence.errors,
        defence.caught_stealing,
    ]
    .map(f64::from);
    let outs = f64::from(if defence.outs_played > 0 {
        defence.outs_played
    } else {
        defence.games * 24
    });
    match position {
        Position::Catcher => (caught, caught + f64::from(defence.steals_allowed)),
        Position::FirstBase => (assists - 2.0 * errors, outs),
        Position::LeftField | Position::CenterField | Position::RightField => {
            (putouts + 4.0 * assists - 2.0 * errors, outs)
        }
        _ => (putouts + assists - 2.0 * errors, outs),
    }
}

fn glove(position: Position, (made, chances): (f64, f64), average: f64) -> f64 {
    let doubt = if position == Position::Catcher {
        30.0
    } else {
        1000.0
    };
    (made + average * doubt) / (chances + doubt)
}

pub(super) fn workload(player: &PlayerSeason, season: &Season) -> (Role, u8) {
    let pitching = player.pitching;
    let innings = f64::from(pitching.outs) / 3.0;
    // A swingman's relief outings are taken as an inning and a half each. An opener does not count as a starter.
    let innings_a_start = (innings
        - 1.5 * f64::from(pitching.games.saturating_sub(pitching.starts)))
        / f64::from(pitching.starts.max(1));
    if pitching.starts * 5 >= pitching.games * 2 && innings_a_start >= 3.0 {
        return (Role::Starter, innings_a_start.round().clamp(4.0, 9.0) as u8);
    }
    let role = if f64::from(pitching.saves) >= CLOSER_SAVES * season.length() {
        Role::Closer
    } else {
        Role::Reliever
    };
    (
        role,
        (innings / f64::from(pitching.games.max(1)))
            .round()
            .clamp(1.0, 2.0) as u8,
    )
}

fn share_of(faces: u8, share: f64) -> u8 {
    (f64::from(faces) * share).round() as u8
}

/// Sluggers hit more of their outs in the air, and base stealers get 1B+ for some singles.
pub(super) fn hitter_chart(
    player: &PlayerSeason,
    fit: &Fit,
    league: Line,
) -> Result<Chart, ChartError> {
    let [strikeouts, walks, singles, doubles, triples, home_runs] = fit.faces;
    let power = |line: Line| line.slugging() - line.average();
    let fly_balls = share_of(
        fit.other_outs(),
        (0.45 + 1.5 * (power(fit.line) - power(league))).clamp(0.25, 0.7),
    );
    let plus = share_of(
        singles,
        (f64::from(player.batting.stolen_bases) / (times_on_first(player) + 25.0)).min(0.5),
    );
    Chart::from_counts([
        (Outcome::Strikeout, strikeouts),
        (Outcome::GroundBall, fit.other_outs() - fly_balls),
        (Outcome::FlyBall, fly_balls),
        (Outcome::Walk, walks),
        (Outcome::Single, singles - plus),
        (Outcome::SinglePlus, plus),
        (Outcome::Double, doubles),
        (Outcome::Triple, triples),
        (Outcome::HomeRun, home_runs),
    ])
}

/// A pitcher who got more double plays than most gets more ground balls.
pub(super) fn pitcher_chart(
    player: &PlayerSeason,
    fit: &Fit,
    season: &Season,
) -> Result<Chart, ChartError> {
    let [strikeouts, walks, singles, doubles, _, home_runs] = fit.faces;
    let chances =
        |player: &PlayerSeason| f64::from(player.pitching.tally.hits + player.pitching.tally.walks);
    let league_rate = season
        .pitchers()
        .map(|other| f64::from(other.pitching.double_plays))
        .sum::<f64>()
        / season.pitchers().map(chances).sum::<f64>().max(1.0);
    let against_expected =
        (f64::from(player.pitching.double_plays) + 8.0) / (league_rate * chances(player) + 8.0);
    let ground_balls = share_of(fit.other_outs(), (0.47 * against_expected).clamp(0.3, 0.7));
    let pop_ups = share_of(fit.other_outs() - ground_balls, 0.3);
    Chart::from_counts([
        (Outcome::PopUp, pop_ups),
        (Outcome::Strikeout, strikeouts),
        (Outcome::GroundBall, ground_balls),
        (Outcome::FlyBall, fit.other_outs() - ground_balls - pop_ups),
        (Outcome::Walk, walks),
        (Outcome::Single, singles),
        (Outcome::Double, doubles),
        (Outcome::HomeRun, home_runs),
    ])
}
