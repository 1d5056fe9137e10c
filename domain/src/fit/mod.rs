//! Fits a card to each player's real season. Nothing here is tuned to one season.
//!
//! Pitchers are fitted against the season's average hitter, and hitters against those pitchers,
//! weighted by the batters that each faced. The season is then replayed, and the hitters fitted
//! again by what that missed.

mod almanac;
mod charts;
mod line;
mod price;
mod scouting;
mod search;
mod season;

pub use line::Line;
pub use season::{Batting, Defence, Pitching, PlayerSeason, Season, Stint, Tally};

use crate::{
    almanac::{Almanac, Fixture, Played, SeasonReplay, SlashLine},
    card::{Card, Chart, ChartError, Hitter, OutsideIds, Pitcher, Rarity, Ratings, Reading},
};
use search::{CardKind, Fit, Opponent};

/// Shorter seasons are filled out to this many plate appearances with the average of all such
/// seasons.
const TRUSTED_SAMPLE: f64 = 200.0;
/// How many times the pitchers are fitted, each time correcting their mean chart.
const PITCHER_ROUNDS: usize = 3;
/// The most that a hitter is moved from his own line for the league's sake: about what whole faces
/// cost him anyway.
const LARGEST_CORRECTION: SlashLine = SlashLine {
    avg: 0.003,
    obp: 0.0035,
    slg: 0.007,
};
/// The seed of the replay that finds the correction.
const CORRECTION_SEED: u64 = 0;

const AVERAGE_CONTROL: u8 = 3;
const AVERAGE_ON_BASE: u8 = 11;

/// A card for every hitter and pitcher who played enough, hitters first, and the season's almanac.
///
/// `play` is as for [`SeasonReplay::run`].
pub fn cards(
    season: &Season,
    play: impl FnMut(Vec<Fixture>) -> Vec<Played>,
) -> Result<(Vec<Card>, Almanac), ChartError> {
    let league = Line::of(season.hitters().map(|player| player.batting.tally).sum());
    let almanac = almanac::of(season, league);
    let pitcher_fits = fit_pitchers(season, league);
    let pitchers = pitcher_cards(season, &pitcher_fits)?;
    let opposition = pitchers_as_opposition(season, &pitcher_fits);
    let whole_set = |correction| {
        let hitters = hitter_cards(season, league, &opposition, correction)?;
        Ok([hitters, pitchers.clone()].concat())
    };

    let mut cards = whole_set(SlashLine::default())?;
    // Tiredness, hit-and-runs and shifts move a league's line. Tables too thin for a replay go
    // uncorrected.
    if let Ok(replay) = SeasonReplay::run(&cards, &almanac, CORRECTION_SEED, play) {
        let real = almanac.batting.slash_line();
        let replayed = replay.batting.slash_line();
        cards = whole_set(correction(real, replayed))?;
    }
    Ok((priced(&cards, &almanac), almanac))
}

/// What to add to each hitter's line, so that a replay comes nearer to the real season.
fn correction(real: SlashLine, replayed: SlashLine) -> SlashLine {
    let missed = real.minus(replayed);
    let most = LARGEST_CORRECTION;
    SlashLine {
        avg: missed.avg.clamp(-most.avg, most.avg),
        obp: missed.obp.clamp(-most.obp, most.obp),
        slg: missed.slg.clamp(-most.slg, most.slg),
    }
}

/// Copies of `cards` with their points and rarities.
fn priced(cards: &[Card], almanac: &Almanac) -> Vec<Card> {
    let pricer = price::Pricer::new(cards, almanac);
    let mut priced = cards.to_vec();
    for card in &mut priced {
        card.points = pricer.points(card);
        card.rarity = Rarity::for_points(card.points);
    }
    priced
}

/// The plate appearances from which a man's own line is trusted in full.
fn trusted_sample(season: &Season) -> f64 {
    TRUSTED_SAMPLE * season.length()
}

/// The sum of those `tallies` that are too short to trust.
///
/// It is what fills a short season out. Men who play little are worse than the league, so its
/// average would flatter them.
fn sum_of_short_seasons(season: &Season, tallies: impl Iterator<Item = Tally>) -> Tally {
    tallies
        .filter(|tally| tally.turns() < trusted_sample(season))
        .sum()
}

fn hitter_cards(
    season: &Season,
    league: Line,
    opposition: &[Opponent],
    correction: SlashLine,
) -> Result<Vec<Card>, ChartError> {
    let scout = scouting::Scout::new(season);
    let tallies = season.hitters().map(|player| player.batting.tally);
    let fringe = Line::of(sum_of_short_seasons(season, tallies));
    let mut cards = Vec::new();
    for player in season.hitters() {
        let tally = player.batting.tally;
        let target = Line::of(tally)
            .padded(tally.plate_appearances, trusted_sample(season), fringe)
            .moved_by(correction);
        let fit = search::closest(CardKind::Hitter, target, league, opposition);
        let ratings = Ratings::Hitter(Hitter {
            on_base: fit.rating,
            speed: scout.speed(player),
            fielding: scout.fielding(player),
        });
        let chart = charts::for_hitter(player, &fit, league)?;
        cards.push(unpriced_card(player, ratings, chart));
    }
    Ok(cards)
}

/// A fit for each of the season's pitchers, in their order.
fn fit_pitchers(season: &Season, league: Line) -> Vec<Fit> {
    let all_batters = Line::of(season.everyones_batting());
    let tallies = || season.pitchers().map(|player| player.pitching.tally);
    let fringe = Line::allowed(sum_of_short_seasons(season, tallies()), league);
    let target_of = |tally: Tally| {
        Line::allowed(tally, league).padded(tally.plate_appearances, trusted_sample(season), fringe)
    };

    let wanted_mean_chart = search::average_pitcher_chart(league, season.pitchers_batting());
    let mut assumed_mean_chart = wanted_mean_chart;
    let mut fits = Vec::new();
    for _ in 0..PITCHER_ROUNDS {
        let batters = batters_as_opposition(season, league, assumed_mean_chart);
        fits = tallies()
            .map(|tally| {
                search::closest(CardKind::Pitcher, target_of(tally), all_batters, &batters)
            })
            .collect();
        // Whole faces do not average out to the chart that was wanted, so the next round aims off
        // by as much as this one missed.
        assumed_mean_chart = assumed_mean_chart + wanted_mean_chart;
        for group in pitchers_as_opposition(season, &fits) {
            assumed_mean_chart = assumed_mean_chart - group.chart * group.share;
        }
    }
    fits
}

/// What pitchers face, if their own mean chart is `pitchers_chart`: average hitters, and each
/// other.
fn batters_as_opposition(season: &Season, league: Line, pitchers_chart: Line) -> Vec<Opponent> {
    let hitters = Opponent {
        share: season
            .hitters()
            .map(|player| player.batting.tally.turns())
            .sum(),
        rating: AVERAGE_ON_BASE,
        chart: search::average_hitter_chart(league, pitchers_chart),
    };
    // A batting pitcher never has the advantage.
    let batting_pitchers = Opponent {
        share: season.pitchers_batting().turns(),
        rating: 0,
        chart: Line::default(),
    };
    Opponent::pool(&[hitters, batting_pitchers])
}

/// What hitters face: the fitted pitchers, each as often as he faced a batter.
fn pitchers_as_opposition(season: &Season, fits: &[Fit]) -> Vec<Opponent> {
    let pitchers = season.pitchers().zip(fits).map(|(player, fit)| Opponent {
        share: player.pitching.tally.turns(),
        rating: fit.rating,
        chart: fit.chart_line(),
    });
    Opponent::pool(&pitchers.collect::<Vec<_>>())
}

fn pitcher_cards(season: &Season, fits: &[Fit]) -> Result<Vec<Card>, ChartError> {
    let mut cards = Vec::new();
    for (player, fit) in season.pitchers().zip(fits) {
        let (role, ip) = scouting::role_and_ip(player, season);
        let ratings = Ratings::Pitcher(Pitcher {
            control: fit.rating,
            ip,
            role,
        });
        let chart = charts::for_pitcher(player, fit, season)?;
        cards.push(unpriced_card(player, ratings, chart));
    }
    Ok(cards)
}

fn unpriced_card(player: &PlayerSeason, ratings: Ratings, chart: Chart) -> Card {
    let (key, hand) = match ratings {
        Ratings::Hitter(_) => (player.hitter_key(), player.bats),
        Ratings::Pitcher(_) => (player.pitcher_key(), player.throws),
    };
    Card {
        key,
        player: player.id.clone(),
        name: player.name.clone(),
        club: player.club.clone(),
        points: 0,
        rarity: Rarity::Common,
        hand,
        ratings,
        chart,
        image: None,
        reading: Reading::Chart,
        ids: OutsideIds {
            lahman_id: Some(player.id.clone()),
            upstream_id: None,
        },
    }
}
