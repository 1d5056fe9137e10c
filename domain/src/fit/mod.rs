//! Fits a card to each player's real season. Nothing here is tuned to one season.
//!
//! Pitchers are fitted against the season's average hitter, and hitters against those pitchers, weighted by
//! the batters that each faced. The season is then replayed, and the hitters fitted again by what that missed.

mod almanac;
mod line;
mod price;
mod scouting;
mod search;
mod season;

pub use line::Line;
pub use season::{Batting, Defence, Pitching, PlayerSeason, Season, Stint, Tally};

use crate::{
    almanac::{Almanac, Fixture, Played, SeasonReplay, SlashLine},
    card::{Card, Chart, ChartError, Hand, Hitter, OutsideIds, Pitcher, Rarity, Ratings},
};
use search::{Fit, Opponent, Side};

/// Shorter seasons are filled out to this many plate appearances with the average of all such seasons.
const TRUSTED_SAMPLE: f64 = 200.0;
const BASELINE_ROUNDS: usize = 3;
/// The most that a hitter is moved from his own line for the league's sake: about what whole faces cost him anyway.
const LARGEST_CORRECTION: SlashLine = SlashLine {
    avg: 0.003,
    obp: 0.0035,
    slg: 0.007,
};
const CORRECTION_SEED: u64 = 0;

const AVERAGE_CONTROL: u8 = 3;
const AVERAGE_ON_BASE: u8 = 11;

mod key {
    pub fn hitter(player: &super::PlayerSeason) -> String {
        format!("{}-h", player.id)
    }

    pub fn pitcher(player: &super::PlayerSeason) -> String {
        format!("{}-p", player.id)
    }
}

/// A card for every hitter and pitcher who played enough, hitters first, and the season's almanac.
///
/// `play` is as for [`SeasonReplay::run`].
pub fn cards(
    season: &Season,
    play: impl FnMut(Vec<Fixture>) -> Vec<Played>,
) -> Result<(Vec<Card>, Almanac), ChartError> {
    let league = Line::of(season.hitters().map(|player| player.batting.tally).sum());
    let almanac = almanac::of(season, league);
    let (pitchers, staff) = pitchers(season, league)?;
    let with_hitters = |correction| {
        Ok([
            hitters(season, league, &staff, correction)?,
            pitchers.clone(),
        ]
        .concat())
    };
    let mut cards = with_hitters(SlashLine::default())?;
    // Tiredness, hit-and-runs and shifts move a league's line. Tables too thin for a replay go uncorrected.
    if let Ok(replay) = SeasonReplay::run(&cards, &almanac, CORRECTION_SEED, play) {
        cards = with_hitters(correction(
            almanac.batting.slash_line(),
            replay.batting.slash_line(),
        ))?;
    }
    let pricer = price::Pricer::new(&cards, &almanac);
    let priced = cards.iter().map(|card| {
        let points = pricer.points(card);
        Card {
            points,
            rarity: Rarity::for_points(points),
            ..card.clone()
        }
    });
    Ok((priced.collect(), almanac))
}

fn correction(real: SlashLine, replayed: SlashLine) -> SlashLine {
    let missed = |of: fn(SlashLine) -> f64| {
        (of(real) - of(replayed)).clamp(-of(LARGEST_CORRECTION), of(LARGEST_CORRECTION))
    };
    SlashLine {
        avg: missed(|line| line.avg),
        obp: missed(|line| line.obp),
        slg: missed(|line| line.slg),
    }
}

/// Added up. Men who play little are worse than the league, so its average would flatter them.
fn short_seasons(season: &Season, tallies: impl Iterator<Item = Tally>) -> Tally {
    tallies
        .filter(|tally| f64::from(tally.plate_appearances) < TRUSTED_SAMPLE * season.length())
        .sum()
}

fn hitters(
    season: &Season,
    league: Line,
    staff: &[Opponent],
    correction: SlashLine,
) -> Result<Vec<Card>, ChartError> {
    let scout = scouting::Scout::new(season);
    let fringe = Line::of(short_seasons(
        season,
        season.hitters().map(|player| player.batting.tally),
    ));
    let cards = season.hitters().map(|player| {
        let tally = player.batting.tally;
        let target = Line::of(tally).padded(
            tally.plate_appearances,
            TRUSTED_SAMPLE * season.length(),
            fringe,
        );
        let fit = search::closest(Side::Hitter, target.moved_by(correction), league, staff);
        let ratings = Hitter {
            on_base: fit.rating,
            speed: scout.speed(player),
            fielding: scout.fielding(player),
        };
        let chart = scouting::hitter_chart(player, &fit, league)?;
        Ok(card(
            player,
            key::hitter(player),
            player.bats,
            Ratings::Hitter(ratings),
            chart,
        ))
    });
    cards.collect()
}

/// Their cards, and what hitters meet in them.
fn pitchers(season: &Season, league: Line) -> Result<(Vec<Card>, Vec<Opponent>), ChartError> {
    let everyone = Line::of(
        season
            .players
            .iter()
            .map(|player| player.batting.tally)
            .sum(),
    );
    let turns = |tally: Tally| f64::from(tally.plate_appearances);
    let hitters_turns = season
        .hitters()
        .map(|player| turns(player.batting.tally))
        .sum();
    // A batting pitcher never has the advantage.
    let batting_pitcher = Opponent {
        share: turns(season.pitchers_batting()),
        rating: 0,
        chart: Line::default(),
    };

    let fringe = Line::allowed(
        short_seasons(
            season,
            season.pitchers().map(|player| player.pitching.tally),
        ),
        league,
    );
    let wanted = search::average_pitcher_chart(league, season.pitchers_batting());
    let mut baseline = wanted;
    let mut fits = Vec::<Fit>::new();
    let mut staff = Vec::new();
    for _ in 0..BASELINE_ROUNDS {
        let hitter = Opponent {
            share: hitters_turns,
            rating: AVERAGE_ON_BASE,
            chart: search::average_hitter_chart(league, baseline),
        };
        let batters = Opponent::pool(&[hitter, batting_pitcher]);
        let fit = |player: &PlayerSeason| {
            let tally = player.pitching.tally;
            let target = Line::allowed(tally, league).padded(
                tally.plate_appearances,
                TRUSTED_SAMPLE * season.length(),
                fringe,
            );
            let fit = search::closest(Side::Pitcher, target, everyone, &batters);
            (
                Opponent {
                    share: turns(tally),
                    rating: fit.rating,
                    chart: fit.chart_line(),
                },
                fit,
            )
        };
        (staff, fits) = season.pitchers().map(fit).unzip();
        staff = Opponent::pool(&staff);
        // Whole faces do not average out to the chart that was wanted.
        baseline = staff.iter().fold(baseline + wanted, |baseline, alike| {
            baseline - alike.chart * alike.share
        });
    }
    let cards = season.pitchers().zip(fits).map(|(player, fit)| {
        let (role, ip) = scouting::workload(player, season);
        let ratings = Ratings::Pitcher(Pitcher {
            control: fit.rating,
            ip,
            role,
        });
        Ok(card(
            player,
            key::pitcher(player),
            player.throws,
            ratings,
            scouting::pitcher_chart(player, &fit, season)?,
        ))
    });
    Ok((cards.collect::<Result<_, _>>()?, staff))
}

fn card(player: &PlayerSeason, key: String, hand: Hand, ratings: Ratings, chart: Chart) -> Card {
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
        reading: Default::default(),
        ids: OutsideIds {
            lahman_id: Some(player.id.clone()),
            upstream_id: None,
        },
    }
}
