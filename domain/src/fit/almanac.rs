//! Keeps what a replay of the season needs, by card.

use std::collections::BTreeMap;

use super::{Line, Season, Stint, Tally};
use crate::almanac::{Almanac, Batted, Club, PlayingTime};

/// The tables do not split a pitcher's work, so a start is taken as this many relief outings.
const OUTINGS_A_START: u32 = 4;

/// The almanac of `season`, in which the hitters together had the line `league`.
pub(super) fn of(season: &Season, league: Line) -> Almanac {
    let mut lines = BTreeMap::new();
    for player in season.hitters() {
        lines.insert(player.hitter_key(), batted(player.batting.tally));
    }
    for player in season.pitchers() {
        lines.insert(player.pitcher_key(), allowed(player.pitching.tally, league));
    }
    let clubs = season.clubs.iter().map(|(id, club)| Club {
        playing_time: playing_time(season, id),
        ..club.clone()
    });
    Almanac {
        batting: batted(season.everyones_batting()),
        clubs: clubs.collect(),
        lines,
        counts: Some(season.counts),
        customs: season.customs,
    }
}

/// The work that each card's player had with one club, by card key.
fn playing_time(season: &Season, club_id: &str) -> BTreeMap<String, PlayingTime> {
    let mut by_card = BTreeMap::new();
    for player in season.hitters() {
        if let Some(stint) = player.stints.get(club_id) {
            let time = PlayingTime {
                turns: stint.plate_appearances,
                starts: 0,
            };
            by_card.insert(player.hitter_key(), time);
        }
    }
    for player in season.pitchers() {
        if let Some(&stint) = player.stints.get(club_id) {
            by_card.insert(player.pitcher_key(), on_the_mound(stint));
        }
    }
    by_card.retain(|_, time| *time != PlayingTime::default());
    by_card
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

/// A pitcher's starts, and an estimate of the batters that he faced in relief.
fn on_the_mound(stint: Stint) -> PlayingTime {
    let relief_outings = stint.games_pitched.saturating_sub(stint.starts);
    let all_work = relief_outings + OUTINGS_A_START * stint.starts;
    let turns = stint.batters_faced * relief_outings / all_work.max(1);
    PlayingTime {
        turns,
        starts: stint.starts,
    }
}
