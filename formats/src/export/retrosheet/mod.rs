//! Writes Retrosheet event files, as Chadwick reads them.

mod names;
mod notation;
mod record;

use domain::{
    game::{Event, Side, standing},
    scoring::{self, BoxScore, Credit},
};
pub(super) use names::{Rosters, game_id, player_id};
use record::Record;

use super::Scoresheet;

/// A pitcher of one game, with what the event file says of him.
struct PitcherLine {
    id: String,
    credit: Option<Credit>,
    earned_runs: u16,
}

/// Writes one game's part of an event file.
pub(super) fn events(game: &Scoresheet) -> String {
    let pitchers = pitcher_lines(game);
    let mut events = standing(&game.events);
    events.retain(|event| is_recorded(event));
    let runs = scoring::runs(&record::plays_among(&events));
    let mut record = Record::start(game, heading(game, &pitchers), runs);
    for parts in events.chunk_by(|a, b| notation::are_one_play(a, b)) {
        record.add(parts);
    }

    let mut lines = record.finish();
    for pitcher in pitchers {
        lines.push(format!("data,er,{},{}", pitcher.id, pitcher.earned_runs));
    }
    lines.join("\r\n") + "\r\n"
}

fn is_recorded(event: &Event) -> bool {
    matches!(
        event,
        Event::Played(_)
            | Event::LineupChanged { .. }
            | Event::HalfStarted { .. }
            | Event::RunnerPlaced { .. }
    )
}

fn pitcher_lines(game: &Scoresheet) -> Vec<PitcherLine> {
    let score = BoxScore::new(&game.setup, &game.events);
    let mut pitchers = Vec::new();
    for side in [Side::Away, Side::Home] {
        for (slot, line) in &score.teams[side].pitching {
            pitchers.push(PitcherLine {
                id: player_id(game, side, *slot),
                credit: line.credit,
                earned_runs: line.earned_runs,
            });
        }
    }
    pitchers
}

/// Writes the `id`, `version` and `info` records.
fn heading(game: &Scoresheet, pitchers: &[PitcherLine]) -> Vec<String> {
    let credited = |credit| {
        let pitcher = pitchers
            .iter()
            .find(|pitcher| pitcher.credit == Some(credit));
        pitcher.map_or(String::new(), |pitcher| pitcher.id.clone())
    };
    let rules = game.setup.rules;
    let info = [
        ("visteam", names::team_id(game, Side::Away)),
        ("hometeam", names::team_id(game, Side::Home)),
        ("date", game.ended_at.format("%Y/%m/%d").to_string()),
        // Readers tell a day's games apart by it, and it must agree with the end of the id.
        ("number", game.number_in_day.to_string()),
        ("daynight", "day".into()),
        ("usedh", rules.designated_hitter.to_string()),
        ("innings", rules.innings.to_string()),
        ("pitches", "none".into()),
        ("attendance", "0".into()),
        ("wp", credited(Credit::Win)),
        ("lp", credited(Credit::Loss)),
        ("save", credited(Credit::Save)),
    ];

    let mut lines = vec![format!("id,{}", game_id(game)), "version,2".into()];
    for (key, value) in info {
        lines.push(format!("info,{key},{value}"));
    }
    if rules.extra_innings_runner {
        lines.push("info,tiebreaker,2".into());
    }
    lines
}
