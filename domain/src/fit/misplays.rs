//! Rates each card for errors, hit batsmen, wild pitches, balks and passed balls.
//!
//! A man's rating is the league's mean, times how his own real rate compares with the league's.

use std::collections::{BTreeMap, HashMap};

use super::{Defence, PlayerSeason, Season};
use crate::card::{Card, HIGHEST_MISPLAY_RATING, MisplayRatings, Position};

/// So many misplays are added to a man's real and expected ones, to discount a short season.
const ADDED_MISPLAYS: f64 = 4.0;

/// The mean ratings that give a season's real totals.
#[derive(Clone, Debug)]
pub(super) struct MeanRatings {
    /// The Error rating of each position. The outfield's is under center field.
    pub errors: BTreeMap<Position, f64>,
    pub wild_pitch: f64,
    pub balk: f64,
    pub passed_ball: f64,
}

/// The position under which the errors of `position` are counted.
pub(super) fn group_of(position: Position) -> Position {
    if position.is_outfield() {
        Position::CenterField
    } else {
        position
    }
}

/// One card's real misplays of one kind, and its chances to make them.
struct Record {
    card: usize,
    position: Position,
    misplays: u32,
    chances: u32,
}

/// Gives all of the season's `cards` their ratings.
pub(super) fn rate(cards: &mut [Card], season: &Season, means: &MeanRatings) {
    let players: HashMap<_, _> = season
        .players
        .iter()
        .map(|player| (&player.id, player))
        .collect();
    let players: Vec<_> = cards.iter().map(|card| players[&card.player]).collect();
    let mut ratings = vec![MisplayRatings::default(); cards.len()];

    let fielding = fielding_records(cards, &players);
    for (&group, &mean) in &means.errors {
        let records = fielding
            .iter()
            .filter(|(_, position, _)| group_of(*position) == group);
        let records = records.map(|&(card, position, defence)| Record {
            card,
            position,
            misplays: defence.errors,
            chances: defence.putouts + defence.assists + defence.errors,
        });
        for (record, rating) in rated(records.collect(), mean, 1.0) {
            ratings[record.card].errors.set(record.position, rating);
        }
    }

    let catchers = fielding
        .iter()
        .filter(|(_, position, _)| *position == Position::Catcher);
    let catchers = catchers.map(|&(card, position, defence)| Record {
        card,
        position,
        misplays: defence.passed_balls,
        chances: defence.games,
    });
    for (record, rating) in rated(catchers.collect(), means.passed_ball, 1.0) {
        ratings[record.card].passed_ball = Some(rating);
    }

    let records = |is_kind: fn(&Card) -> bool, figures: fn(&PlayerSeason) -> (u32, u32)| {
        let of_kind = (0..cards.len()).filter(|&card| is_kind(&cards[card]));
        let records = of_kind.map(|card| {
            let (misplays, chances) = figures(players[card]);
            Record {
                card,
                position: Position::Pitcher,
                misplays,
                chances,
            }
        });
        records.collect::<Vec<_>>()
    };
    let wild = records(Card::is_pitcher, |man| {
        (man.pitching.wild_pitches, runners_allowed(man))
    });
    for (record, rating) in rated(wild, means.wild_pitch, 1.0) {
        ratings[record.card].wild_pitch = Some(rating);
    }
    let balks = records(Card::is_pitcher, |man| {
        (man.pitching.balks, runners_allowed(man))
    });
    for (record, rating) in rated(balks, means.balk, 1.0) {
        ratings[record.card].balk = Some(rating);
    }

    // The batter's and the pitcher's are added, so each has half the mean and twice the spread.
    let walks = season.everyones_batting().walks;
    let walks = walks.saturating_sub(season.counts.intentional_walks).max(1);
    let half_mean = 10.0 * f64::from(season.counts.hit_by_pitch) / f64::from(walks);
    let batters = records(Card::is_hitter, |man| {
        (man.batting.hit_by_pitch, man.batting.tally.walks)
    });
    let pitchers = records(Card::is_pitcher, |man| {
        (man.pitching.hit_batters, man.pitching.tally.walks)
    });
    for side in [batters, pitchers] {
        for (record, rating) in rated(side, half_mean, 2.0) {
            ratings[record.card].hit_by_pitch = Some(rating);
        }
    }

    for (card, ratings) in cards.iter_mut().zip(ratings) {
        card.misplays = ratings;
    }
}

fn runners_allowed(player: &PlayerSeason) -> u32 {
    player.pitching.tally.hits + player.pitching.tally.walks
}

/// Each position that a card lists, after the card's index, with what its player did there.
fn fielding_records(cards: &[Card], players: &[&PlayerSeason]) -> Vec<(usize, Position, Defence)> {
    let mut records = Vec::new();
    for (index, (card, player)) in cards.iter().zip(players).enumerate() {
        let Some(hitter) = card.hitter() else {
            records.push((index, Position::Pitcher, player.pitching.fielding));
            continue;
        };
        for (position, _) in hitter.fielding.listed() {
            records.push((index, position, player.defence[&position]));
        }
    }
    records
}

/// A whole rating for each record, such that their mean over all the chances is `mean`.
///
/// `spread` multiplies how far each man is from the league.
fn rated(records: Vec<Record>, mean: f64, spread: f64) -> Vec<(Record, u8)> {
    let weights: Vec<_> = records
        .iter()
        .map(|record| f64::from(record.chances.max(1)))
        .collect();
    let all_chances: f64 = weights.iter().sum();
    let all_misplays: f64 = records
        .iter()
        .map(|record| f64::from(record.misplays))
        .sum();
    let proneness = records.iter().zip(&weights).map(|(record, chances)| {
        let expected = all_misplays * chances / all_chances;
        let ratio = (f64::from(record.misplays) + ADDED_MISPLAYS) / (expected + ADDED_MISPLAYS);
        (1.0 + (ratio - 1.0) * spread).max(0.0)
    });
    let proneness: Vec<_> = proneness.collect();
    let total: f64 = proneness
        .iter()
        .zip(&weights)
        .map(|(own, weight)| own * weight)
        .sum();
    let scale = mean * all_chances / total.max(f64::EPSILON);
    let exact: Vec<_> = proneness.iter().map(|own| own * scale).collect();
    records
        .into_iter()
        .zip(round_keeping_total(&exact, &weights))
        .collect()
}

/// Rounds each of `exact` down, and then those nearest to the next number up, until the weighted
/// total is what it was. Plain rounding would lose a mean that is near 1.
fn round_keeping_total(exact: &[f64], weights: &[f64]) -> Vec<u8> {
    let mut whole: Vec<_> = exact
        .iter()
        .map(|&value| (value as u8).min(HIGHEST_MISPLAY_RATING))
        .collect();
    let remainder = |index: usize| exact[index] - exact[index].floor();
    let lost = |index: usize| (exact[index] - f64::from(whole[index])) * weights[index];
    let mut missing: f64 = (0..exact.len()).map(lost).sum();
    let mut order: Vec<_> = (0..exact.len()).collect();
    order.sort_by(|&a, &b| remainder(b).total_cmp(&remainder(a)));
    for index in order {
        if missing < weights[index] / 2.0 {
            break;
        }
        if whole[index] < HIGHEST_MISPLAY_RATING {
            whole[index] += 1;
            missing -= weights[index];
        }
    }
    whole
}
