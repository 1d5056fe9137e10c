//! Fits a card to each player's real season.
//!
//! Pitchers are fitted against the season's average hitter, then hitters against those pitchers,
//! weighted by the batters that each faced. Nothing here is tuned to one season.

mod line;
mod price;
mod scouting;
mod search;
mod season;

pub use line::Line;
pub use season::{Batting, Defence, Pitching, PlayerSeason, Season, Tally};

use crate::card::{Card, Chart, ChartError, Hand, Hitter, Pitcher, Rarity, Ratings};
use search::{Opponent, Side};

/// Shorter seasons are filled out to this many plate appearances with the league's average.
const TRUSTED_SAMPLE: f64 = 200.0;

const AVERAGE_CONTROL: u8 = 3;
const AVERAGE_ON_BASE: u8 = 11;

/// A card for every hitter and pitcher who played enough, hitters first.
pub fn cards(season: &Season) -> Result<Vec<Card>, ChartError> {
    let hitters: Vec<_> = season.hitters().collect();
    let league = Line::of(hitters.iter().map(|player| player.batting.tally).sum());
    let trusted = TRUSTED_SAMPLE * season.length();
    let average_hitter = [Opponent {
        share: 1.0,
        rating: AVERAGE_ON_BASE,
        chart: search::average_hitter_chart(league),
    }];

    let mut pitchers = Vec::new();
    let mut staff = Vec::new();
    for player in season.pitchers() {
        let target = Line::allowed(player.pitching.tally, league).padded(
            player.pitching.tally.plate_appearances,
            trusted,
            league,
        );
        let fit = search::closest(Side::Pitcher, target, league, &average_hitter);
        let (role, ip) = scouting::workload(player, season);
        let ratings = Pitcher { control: fit.rating, ip, role };
        let points = price::pitcher(fit.line, league, ratings);
        staff.push(Opponent {
            share: player.pitching.tally.plate_appearances.into(),
            rating: fit.rating,
            chart: fit.chart_line(),
        });
        pitchers.push(card(
            player,
            "p",
            player.throws,
            Ratings::Pitcher(ratings),
            points,
            scouting::pitcher_chart(player, &fit, season)?,
        ));
    }

    let staff = Opponent::pool(&staff);
    let scout = scouting::Scout::new(season);
    let mut cards = Vec::new();
    for player in hitters {
        let target = Line::of(player.batting.tally).padded(
            player.batting.tally.plate_appearances,
            trusted,
            league,
        );
        let fit = search::closest(Side::Hitter, target, league, &staff);
        let ratings = Hitter {
            on_base: fit.rating,
            speed: scout.speed(player),
            fielding: scout.fielding(player),
        };
        let points = price::hitter(fit.line, league, &ratings);
        cards.push(card(
            player,
            "h",
            player.bats,
            Ratings::Hitter(ratings),
            points,
            scouting::hitter_chart(player, &fit, league)?,
        ));
    }
    cards.append(&mut pitchers);
    Ok(cards)
}

fn card(
    player: &PlayerSeason,
    kind: &str,
    hand: Hand,
    ratings: Ratings,
    points: u16,
    chart: Chart,
) -> Card {
    Card {
        key: format!("{}-{kind}", player.id),
        player: player.id.clone(),
        name: player.name.clone(),
        club: player.club.clone(),
        points,
        rarity: Rarity::for_points(points),
        hand,
        ratings,
        chart,
        image: None,
    }
}
