//! Writes cards as a table that can be edited in a spreadsheet and read again.

use domain::card::Card;
use serde::Serialize;

use crate::text::csv_line;

/// A column's title, and how to get its cell from a card.
type Column = (&'static str, fn(&Card) -> Option<String>);

/// The chart is one cell, since a spreadsheet would take a range in a cell of its own for a date.
const COLUMNS: [Column; 23] = [
    ("key", |card| Some(card.key.clone())),
    ("player_key", |card| Some(card.player.clone())),
    ("name", |card| Some(card.name.clone())),
    ("club", |card| Some(card.club.clone())),
    ("points", |card| cell_text(card.points)),
    ("base_rarity", |card| cell_text(card.rarity)),
    ("hand", |card| cell_text(card.hand)),
    ("positions", |card| cell_text(card.hitter()?.fielding)),
    ("on_base", |card| cell_text(card.hitter()?.on_base)),
    ("speed", |card| cell_text(card.hitter()?.speed)),
    ("role", |card| cell_text(card.pitcher()?.role)),
    ("control", |card| cell_text(card.pitcher()?.control)),
    ("ip", |card| cell_text(card.pitcher()?.ip)),
    ("chart", |card| cell_text(&card.chart)),
    ("image", |card| cell_text(card.image.as_ref()?)),
    ("lahman_id", |card| card.ids.lahman_id.clone()),
    ("upstream_id", |card| card.ids.upstream_id.clone()),
    ("icons", |card| cell_text(card.icons)),
    ("error_rating", |card| cell_text(card.misplays.errors)),
    ("hit_by_pitch_rating", |card| {
        cell_text(card.misplays.hit_by_pitch?)
    }),
    ("wild_pitch_rating", |card| {
        cell_text(card.misplays.wild_pitch?)
    }),
    ("balk_rating", |card| cell_text(card.misplays.balk?)),
    ("passed_ball_rating", |card| {
        cell_text(card.misplays.passed_ball?)
    }),
];

/// Writes a value as the set file has it, without quotation marks.
fn cell_text(value: impl Serialize) -> Option<String> {
    match serde_json::to_value(value).ok()? {
        serde_json::Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

/// Writes the cards as CSV, with a byte order mark, without which Excel misreads accents.
pub fn write_csv(cards: &[Card]) -> Vec<u8> {
    let mut csv = Vec::from("\u{feff}");
    csv.extend(csv_line(COLUMNS.map(|(title, _)| title)));
    for card in cards {
        let cells = COLUMNS.map(|(_, cell)| cell(card).unwrap_or_default());
        csv.extend(csv_line(cells));
    }
    csv
}
