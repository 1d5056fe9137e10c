//! Gives icons to each league's leaders.

use std::collections::BTreeSet;

use super::{PlayerSeason, Season, scouting::Scout};
use crate::card::{Card, Icon, Position};

/// So many men of each league get the icon for leading it in something.
const LEADERS: usize = 2;
const WINS_FOR_AN_ICON: u32 = 20;
/// A gold glove takes this share of the season's games at the position.
const SHARE_OF_GAMES_FOR_A_GLOVE: f64 = 0.5;

/// An icon for leading a league, the figure that it goes by, and the key of the card that gets it.
type Title = (Icon, fn(&PlayerSeason) -> u32, fn(&PlayerSeason) -> String);

const TITLES: [Title; 5] = [
    (
        Icon::Strikeout,
        |man| man.pitching.tally.strikeouts,
        PlayerSeason::pitcher_key,
    ),
    (
        Icon::Relief,
        |man| man.pitching.saves,
        PlayerSeason::pitcher_key,
    ),
    (
        Icon::HomeRun,
        |man| man.batting.tally.home_runs,
        PlayerSeason::hitter_key,
    ),
    (
        Icon::Slugger,
        |man| man.batting.tally.hits,
        PlayerSeason::hitter_key,
    ),
    (
        Icon::StolenBase,
        |man| man.batting.stolen_bases,
        PlayerSeason::hitter_key,
    ),
];

pub(super) fn award(cards: &mut [Card], season: &Season) {
    let mut awards = Vec::new();
    let scout = Scout::new(season);
    let leagues: BTreeSet<_> = season
        .clubs
        .values()
        .map(|club| club.league.as_str())
        .collect();
    for league in leagues {
        let is_in_league = |player: &&PlayerSeason| season.league_of(player) == Some(league);
        let players: Vec<_> = season.players.iter().filter(is_in_league).collect();
        for (icon, figure, key) in TITLES {
            awards.extend(leaders(&players, figure).map(|player| (key(player), icon)));
        }
        for position in Position::FIELD {
            let best = best_fielder(&players, position, season, &scout);
            awards.extend(best.map(|player| (player.hitter_key(), Icon::GoldGlove)));
        }
    }
    let winners = season
        .pitchers()
        .filter(|man| man.pitching.wins >= WINS_FOR_AN_ICON);
    awards.extend(winners.map(|player| (player.pitcher_key(), Icon::TwentyWins)));

    for (key, icon) in awards {
        if let Some(card) = cards.iter_mut().find(|card| card.key == key) {
            card.icons.add(icon);
        }
    }
}

/// The top men in `figure`, with any who are level with the last of them.
fn leaders<'a>(
    players: &[&'a PlayerSeason],
    figure: fn(&PlayerSeason) -> u32,
) -> impl Iterator<Item = &'a PlayerSeason> {
    let mut figures: Vec<_> = players.iter().map(|player| figure(player)).collect();
    figures.sort_unstable_by(|a, b| b.cmp(a));
    let least = figures.get(LEADERS - 1).copied().unwrap_or(0).max(1);
    players
        .iter()
        .copied()
        .filter(move |player| figure(player) >= least)
}

fn best_fielder<'a>(
    players: &[&'a PlayerSeason],
    position: Position,
    season: &Season,
    scout: &Scout,
) -> Option<&'a PlayerSeason> {
    let least_games = f64::from(season.games) * SHARE_OF_GAMES_FOR_A_GLOVE;
    let is_regular = |player: &&PlayerSeason| {
        let defence = player.defence.get(&position);
        defence.is_some_and(|defence| f64::from(defence.games) >= least_games)
    };
    let score = |player| scout.fielding_score(player, position);
    let regulars = players.iter().copied().filter(is_regular);
    regulars.max_by(|a, b| score(a).total_cmp(&score(b)))
}
