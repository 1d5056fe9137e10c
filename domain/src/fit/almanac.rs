//! Keeps what a replay of the season needs, by card.

use super::{Line, PlayerSeason, Season, Stint, Tally, key};
use crate::almanac::{Almanac, Batted, Club, PlayingTime};

/// The tables do not split a pitcher's work, so a start is taken as this many relief outings.
const OUTINGS_A_START: u32 = 4;

pub(super) fn of(season: &Season, league: Line) -> Almanac {
    let batting = season
        .hitters()
        .map(|player| (key::hitter(player), batted(player.batting.tally)));
    let pitching = season
        .pitchers()
        .map(|player| (key::pitcher(player), allowed(player.pitching.tally, league)));
    let clubs = season.clubs.iter().map(|(id, club)| {
        let stint = |player: &PlayerSeason| player.stints.get(id).copied();
        let hitters = season.hitters().filter_map(|player| {
            Some((
                key::hitter(player),
                PlayingTime {
                    turns: stint(player)?.plate_appearances,
                    starts: 0,
                },
            ))
        });
        let pitchers = season
            .pitchers()
            .filter_map(|player| Some((key::pitcher(player), on_the_mound(stint(player)?))));
        let playing_time = hitters
            .chain(pitchers)
            .filter(|(_, time)| *time != PlayingTime::default());
        Club {
            playing_time: playing_time.collect(),
            ..club.clone()
        }
    });
    Almanac {
        batting: batted(
            season
                .players
                .iter()
                .map(|player| player.batting.tally)
                .sum(),
        ),
        clubs: clubs.collect(),
        lines: batting.chain(pitching).collect(),
    }
}

fn batted(tally: Tally) -> Batted {
    Batted {
        at_bats: tally.at_bats(),
        hits: tally.hits,
        total_bases: tally.hits + tally.doubles + 2 * tally.triples + 3 * tally.home_runs,
        walks: tally.walks,
        sacrifice_flies: tally.sacrifice_flies,
    }
}

/// A pitcher's doubles and triples are not recorded, so his total bases are an estimate.
fn allowed(tally: Tally, league: Line) -> Batted {
    let total_bases = Line::allowed(tally, league).slugging() * f64::from(tally.at_bats());
    Batted {
        total_bases: total_bases.round() as u32,
        ..batted(tally)
    }
}

fn on_the_mound(stint: Stint) -> PlayingTime {
    let outings = stint.games_pitched.saturating_sub(stint.starts);
    let turns = stint.batters_faced * outings / (outings + OUTINGS_A_START * stint.starts).max(1);
    PlayingTime {
        turns,
        starts: stint.starts,
    }
}
