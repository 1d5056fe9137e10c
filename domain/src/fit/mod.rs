//! Fits a card to each player's real season. Nothing here is tuned to one season.
//!
//! Pitchers are fitted against the season's average hitter, and hitters against those pitchers,
//! weighted by the batters that each faced. The season is then replayed a few times, and its era
//! and its hitters are fitted again by what each replay missed.

mod almanac;
mod charts;
mod era;
mod icons;
mod line;
mod misplays;
mod price;
mod scouting;
mod search;
mod season;
mod targets;

pub use line::Line;
pub use season::{Batting, Defence, Pitching, PlayerSeason, Season, Stint, Tally};

use crate::{
    almanac::{Almanac, Conditions, Fixture, Played, SeasonReplay, SlashLine},
    card::{
        Card, Chart, ChartError, Hitter, Icons, MisplayRatings, OutsideIds, Pitcher, Rarity,
        Ratings, Reading,
    },
    game::ContestRules,
};
use era::Era;
pub(crate) use price::POINTS_A_RUN;
use search::{CardKind, Fit, Opponent};

/// The edition of the sets that this fit makes. A fit that gives other cards is a new edition.
pub const EDITION: u8 = 2;

/// How many times the pitchers are fitted, each time correcting their mean chart.
const PITCHER_ROUNDS: usize = 3;
/// The games that each club plays in each replay. The first ones only need to come near.
pub const REPLAYS: [u16; 4] = [30, 30, 60, 120];
/// The replays have seeds of their own, apart from those that anyone checks a set with.
const FIRST_SEED: u64 = 1 << 32;

const AVERAGE_CONTROL: u8 = 3;
const AVERAGE_ON_BASE: u8 = 11;

/// All that is fitted to a season.
pub struct Edition {
    /// A card for every hitter and pitcher who played enough, hitters first.
    pub cards: Vec<Card>,
    pub almanac: Almanac,
    /// The season's own numbers for the contests.
    pub era: ContestRules,
}

/// The cards and the almanac of the season's [`edition`].
pub fn cards(
    season: &Season,
    play: impl FnMut(Vec<Fixture>) -> Vec<Played>,
) -> Result<(Vec<Card>, Almanac), ChartError> {
    let Edition { cards, almanac, .. } = edition(season, play)?;
    Ok((cards, almanac))
}

/// Fits a set to `season`. `play` is as for [`SeasonReplay::run`].
pub fn edition(
    season: &Season,
    mut play: impl FnMut(Vec<Fixture>) -> Vec<Played>,
) -> Result<Edition, ChartError> {
    let league = Line::of(season.hitters().map(|player| player.batting.tally).sum());
    let pitcher_fits = fit_pitchers(season, league);
    let pitchers = pitcher_cards(season, &pitcher_fits)?;
    let opposition = pitchers_as_opposition(season, &pitcher_fits);
    let whole_set = |era: &Era| {
        let mut cards = hitter_cards(season, league, &opposition, era.correction)?;
        cards.extend_from_slice(&pitchers);
        misplays::rate(&mut cards, season, &era.ratings);
        Ok(cards)
    };

    let mut almanac = almanac::of(season, league);
    let mut era = Era::first_guess();
    let mut cards = whole_set(&era)?;
    for (seed, games) in (FIRST_SEED..).zip(REPLAYS) {
        almanac.customs.habits = era.habits;
        let conditions = Conditions {
            era: Some(era.contests),
            most_games: Some(games),
            ..Conditions::default()
        };
        // Tables too thin for a replay keep the first guess.
        let Ok(replay) = SeasonReplay::run_under(conditions, &cards, &almanac, seed, &mut play)
        else {
            break;
        };
        era.refine(season, almanac.batting.slash_line(), &replay);
        cards = whole_set(&era)?;
    }
    almanac.customs.habits = era.habits;

    icons::award(&mut cards, season);
    price::price(&mut cards, &almanac, era.contests);
    Ok(Edition {
        cards,
        almanac,
        era: era.contests,
    })
}

fn hitter_cards(
    season: &Season,
    league: Line,
    opposition: &[Opponent],
    correction: SlashLine,
) -> Result<Vec<Card>, ChartError> {
    let scout = scouting::Scout::new(season);
    let mut cards = Vec::new();
    for (player, target) in season.hitters().zip(targets::of_hitters(season)) {
        let fit = search::closest(
            CardKind::Hitter,
            target.moved_by(correction),
            league,
            opposition,
        );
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
    let targets = targets::of_pitchers(season, league);

    let wanted_mean_chart = search::average_pitcher_chart(league, season.pitchers_batting());
    let mut assumed_mean_chart = wanted_mean_chart;
    let mut fits = Vec::new();
    for _ in 0..PITCHER_ROUNDS {
        let batters = batters_as_opposition(season, league, assumed_mean_chart);
        fits = targets
            .iter()
            .map(|&target| search::closest(CardKind::Pitcher, target, all_batters, &batters))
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
        misplays: MisplayRatings::default(),
        icons: Icons::default(),
        image: None,
        reading: Reading::Chart,
        ids: OutsideIds {
            lahman_id: Some(player.id.clone()),
            upstream_id: None,
        },
    }
}
