//! What has happened in a game lately, in as many lines as a message has room for.

use std::cmp::Reverse;

use domain::{
    commentary,
    game::{Event, Game, standing},
};

use crate::{
    App, Result,
    games::{self, EventRange},
    platform::discord::escape,
};

const MOST_LINES: usize = 12;
/// These show how the present situation came about, so they are told before any run.
const LAST_LINES: usize = 3;
const ROOM_FOR_THE_COUNT: usize = 50;

struct Line {
    place: usize,
    text: String,
    has_runs: bool,
}

/// Quotes the plays and lineup changes that stand in `range`, within `room` characters.
///
/// If some must be left out, those that scored and the latest stay.
pub(super) async fn quoted(
    app: &App,
    game: &Game,
    range: EventRange,
    room: usize,
) -> Result<String> {
    let rows = games::events(app, &[range]).await?.concat();
    let events = standing(rows.iter().map(|row| &row.event.0)).into_iter();
    let told =
        events.filter(|event| matches!(event, Event::Played(_) | Event::LineupChanged { .. }));
    let line = |(place, event): (usize, &Event)| Line {
        place,
        text: format!(
            "> {}",
            escape(&commentary::describe(event, Some(game.setup())))
        ),
        has_runs: event.play().is_some_and(|play| play.runs() > 0),
    };
    let mut lines: Vec<_> = told.enumerate().map(line).collect();
    let total = lines.len();

    lines
        .sort_by_key(|line| Reverse((line.place + LAST_LINES >= total, line.has_runs, line.place)));
    lines.truncate(MOST_LINES);
    let mut used = ROOM_FOR_THE_COUNT;
    lines.retain(|line| {
        used += line.text.chars().count() + 1;
        used <= room
    });
    lines.sort_by_key(|line| line.place);

    let count = (lines.len() < total).then(|| format!("> Among {total} plays and changes:"));
    let texts = count
        .into_iter()
        .chain(lines.into_iter().map(|line| line.text));
    Ok(texts.collect::<Vec<_>>().join("\n"))
}
