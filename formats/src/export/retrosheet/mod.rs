//! Retrosheet event files, as Chadwick reads them.

mod names;
mod notation;
mod record;

use domain::{
    game::{Event, Side, standing},
    scoring::{BoxScore, Credit},
};
pub(super) use names::{Rosters, game_id, player_id};
use record::Record;

use super::Scoresheet;

pub(super) fn events(game: &Scoresheet) -> String {
    let score = BoxScore::new(&game.setup, &game.events);
    let pitchers = || {
        let of_side = |side| {
            score.teams[side]
                .pitching
                .iter()
                .map(move |(slot, line)| (player_id(game, side, *slot), line))
        };
        [Side::Away, Side::Home].into_iter().flat_map(of_side)
    };
    let credited = |credit| {
        pitchers()
            .find(|(_, line)| line.credit == Some(credit))
            .map(|(id, _)| id)
            .unwrap_or_default()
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
    let tiebreaker = rules
        .extra_innings_runner
        .then(|| ("tiebreaker", "2".into()));
    let mut lines = vec![format!("id,{}", game_id(game)), "version,2".into()];
    lines.extend(
        info.into_iter()
            .chain(tiebreaker)
            .map(|(key, value)| format!("info,{key},{value}")),
    );

    let mut record = Record::start(game, lines);
    let events = standing(&game.events).into_iter().filter(|event| {
        matches!(
            event,
            Event::Played(_)
                | Event::LineupChanged { .. }
                | Event::HalfStarted { .. }
                | Event::RunnerPlaced { .. }
        )
    });
    let events: Vec<_> = events.collect();
    events
        .chunk_by(|a, b| notation::are_one_play(a, b))
        .for_each(|events| record.add(events));

    let mut lines = record.finish();
    lines.extend(pitchers().map(|(id, line)| format!("data,er,{id},{}", line.earned_runs)));
    lines.join("\r\n") + "\r\n"
}
