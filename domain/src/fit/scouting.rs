//! The ratings that the batting line does not settle: Speed, Fielding, IP and role.

use std::collections::BTreeMap;

use super::{Defence, PlayerSeason, Season};
use crate::card::{Fielding, Position, Role};

/// Pairs of a rank in the league, from 0 to 1, and its Speed. Between two is a straight line.
const SPEED_BY_RANK: [(f64, f64); 5] = [
    (0.0, 8.0),
    (0.5, 13.0),
    (0.85, 18.0),
    (0.98, 23.0),
    (1.0, 27.0),
];
/// So many times on first are added to a man's own, so that a few steals in a short season count
/// for less.
pub(super) const ADDED_TIMES_ON_FIRST: f64 = 25.0;
/// A position is listed after this many games, or a quarter of the player's own.
const GAMES_TO_LIST: f64 = 15.0;
/// Where the tables do not say how long a man was in the field, he is given so many outs a game.
const OUTS_PLAYED_A_GAME: u32 = 24;
/// So many average chances are added to a fielder's own, to discount a short season. A catcher's
/// chances are tries at a steal, and anyone else's are outs played.
const ADDED_CATCHERS_CHANCES: f64 = 30.0;
const ADDED_FIELDERS_CHANCES: f64 = 1000.0;
/// A reliever with so many saves in a full season is a closer.
const CLOSER_SAVES: f64 = 15.0;
/// How long the relief outings of a man who also starts are taken to be.
const INNINGS_A_RELIEF_OUTING: f64 = 1.5;
/// A man whose starts are shorter than this is an opener, and does not count as a starter.
const LEAST_INNINGS_A_START: f64 = 3.0;

/// Ranks each hitter's running and fielding against his own season's, so no era's habits are built
/// in.
pub(super) struct Scout<'a> {
    season: &'a Season,
    /// The [`running_score`] of every hitter.
    running_scores: Vec<f64>,
    fielders: BTreeMap<Position, Fielders>,
}

/// How all the men who are listed at one position fielded it.
struct Fielders {
    /// Their plays for each chance, taken together.
    average: f64,
    /// Each one's [`FieldingRecord::score`].
    scores: Vec<f64>,
}

/// What one man did at one position.
struct FieldingRecord {
    position: Position,
    plays: f64,
    chances: f64,
}

impl<'a> Scout<'a> {
    pub fn new(season: &'a Season) -> Self {
        let fielders = Position::FIELD.map(|position| (position, Fielders::at(position, season)));
        Self {
            season,
            running_scores: season.hitters().map(running_score).collect(),
            fielders: fielders.into(),
        }
    }

    pub fn speed(&self, player: &PlayerSeason) -> u8 {
        let rank = rank(running_score(player), &self.running_scores);
        for &[(low_rank, low_speed), (high_rank, high_speed)] in SPEED_BY_RANK.array_windows() {
            if rank <= high_rank {
                let gain = (high_speed - low_speed) * (rank - low_rank) / (high_rank - low_rank);
                return (low_speed + gain).round() as u8;
            }
        }
        0
    }

    pub fn fielding(&self, player: &PlayerSeason) -> Fielding {
        let mut fielding = Fielding::default();
        for (&position, fielders) in &self.fielders {
            if !is_listed(player, position, self.season) {
                continue;
            }
            let rank = rank(self.fielding_score(player, position), &fielders.scores);
            let (worst, best) = worst_and_best_fielding(position);
            fielding.list(position, (worst + (best - worst) * rank).round() as i8);
        }
        fielding
    }

    /// How well he fielded `position`, which he must have played. Higher is better.
    pub fn fielding_score(&self, player: &PlayerSeason, position: Position) -> f64 {
        let record = FieldingRecord::new(position, &player.defence[&position]);
        record.score(self.fielders[&position].average)
    }
}

impl Fielders {
    fn at(position: Position, season: &Season) -> Self {
        let records: Vec<_> = season
            .hitters()
            .filter(|player| is_listed(player, position, season))
            .map(|player| FieldingRecord::new(position, &player.defence[&position]))
            .collect();
        let plays: f64 = records.iter().map(|record| record.plays).sum();
        let chances: f64 = records.iter().map(|record| record.chances).sum();
        let average = plays / chances.max(1.0);
        let scores = records.iter().map(|record| record.score(average)).collect();
        Self { average, scores }
    }
}

impl FieldingRecord {
    fn new(position: Position, defence: &Defence) -> Self {
        let putouts = f64::from(defence.putouts);
        let assists = f64::from(defence.assists);
        let errors = f64::from(defence.errors);
        let caught_stealing = f64::from(defence.caught_stealing);
        let plays = match position {
            Position::Catcher => caught_stealing,
            Position::FirstBase => assists - 2.0 * errors,
            Position::LeftField | Position::CenterField | Position::RightField => {
                putouts + 4.0 * assists - 2.0 * errors
            }
            _ => putouts + assists - 2.0 * errors,
        };
        let chances = if position == Position::Catcher {
            caught_stealing + f64::from(defence.steals_allowed)
        } else if defence.outs_played > 0 {
            f64::from(defence.outs_played)
        } else {
            f64::from(defence.games * OUTS_PLAYED_A_GAME)
        };
        Self {
            position,
            plays,
            chances,
        }
    }

    /// His plays for each chance, drawn towards the position's `average` if he had few chances.
    fn score(&self, average: f64) -> f64 {
        let added_chances = if self.position == Position::Catcher {
            ADDED_CATCHERS_CHANCES
        } else {
            ADDED_FIELDERS_CHANCES
        };
        (self.plays + average * added_chances) / (self.chances + added_chances)
    }
}

/// The Fielding of the league's worst man at `position`, and of its best.
fn worst_and_best_fielding(position: Position) -> (f64, f64) {
    match position {
        Position::Catcher => (2.0, 11.0),
        Position::SecondBase | Position::Shortstop => (0.0, 5.0),
        Position::ThirdBase | Position::CenterField => (0.0, 3.0),
        Position::LeftField | Position::RightField => (0.0, 2.0),
        _ => (0.0, 1.0),
    }
}

/// Whether he played `position` enough for his card to list it.
fn is_listed(player: &PlayerSeason, position: Position, season: &Season) -> bool {
    let games = player
        .defence
        .get(&position)
        .map_or(0, |defence| defence.games);
    let has_enough_games = f64::from(games) >= GAMES_TO_LIST * season.length();
    let has_a_quarter_of_his_own = games * 4 >= player.games_as_hitter();
    games > 0 && (has_enough_games || has_a_quarter_of_his_own)
}

/// The share of `league` below `value`, with ties counted half.
pub(super) fn rank(value: f64, league: &[f64]) -> f64 {
    let below = league.iter().filter(|&&other| other < value).count();
    let level = league.iter().filter(|&&other| other == value).count();
    (below as f64 + level as f64 / 2.0) / league.len().max(1) as f64
}

/// How well a man runs, by his steals, triples and runs for each chance at one.
///
/// What is added above and below each rate draws a short season towards an ordinary one.
fn running_score(player: &PlayerSeason) -> f64 {
    let batting = player.batting;
    let tally = batting.tally;
    let steals = f64::from(batting.stolen_bases) + 0.3 * f64::from(batting.caught_stealing);
    let steal_rate = (steals + 1.0) / (player.times_on_first() + ADDED_TIMES_ON_FIRST);
    let long_hits = f64::from(tally.doubles + tally.triples);
    let triple_rate = (f64::from(tally.triples) + 0.8) / (long_hits + 12.0);
    let runs_as_a_runner = f64::from(batting.runs.saturating_sub(tally.home_runs));
    let run_rate = (runs_as_a_runner + 12.0) / (f64::from(tally.hits + tally.walks) + 45.0);
    steal_rate + 0.3 * triple_rate + 0.25 * run_rate
}

/// A pitcher's role and IP, from how he was used.
pub(super) fn role_and_ip(player: &PlayerSeason, season: &Season) -> (Role, u8) {
    let pitching = player.pitching;
    let innings = f64::from(pitching.outs) / 3.0;
    let relief_outings = pitching.games.saturating_sub(pitching.starts);
    let innings_as_starter = innings - INNINGS_A_RELIEF_OUTING * f64::from(relief_outings);
    let innings_a_start = innings_as_starter / f64::from(pitching.starts.max(1));
    let started_two_games_in_five = pitching.starts * 5 >= pitching.games * 2;
    if started_two_games_in_five && innings_a_start >= LEAST_INNINGS_A_START {
        return (Role::Starter, innings_a_start.round().clamp(4.0, 9.0) as u8);
    }
    let role = if f64::from(pitching.saves) >= CLOSER_SAVES * season.length() {
        Role::Closer
    } else {
        Role::Reliever
    };
    let innings_a_game = innings / f64::from(pitching.games.max(1));
    (role, innings_a_game.round().clamp(1.0, 2.0) as u8)
}
