//! Cards as a table that can be edited in a spreadsheet and read again.

use domain::card::Card;
use serde::Serialize;

use crate::text::csv_line;

type Column = (&'static str, fn(&Card) -> Option<String>);

/// The chart is one cell, since a spreadsheet would take a range in a cell of its own for a date.
const COLUMNS: [Column; 17] = [
    ("key", |card| Some(card.key.clone())),
    ("player_key", |card| Some(card.player.clone())),
    ("name", |card| Some(card.name.clone())),
    ("club", |card| Some(card.club.clone())),
    ("points", |card| word(card.points)),
    ("base_rarity", |card| word(card.rarity)),
    ("hand", |card| word(card.hand)),
    ("positions", |card| word(card.hitter()?.fielding)),
    ("on_base", |card| word(card.hitter()?.on_base)),
    ("speed", |card| word(card.hitter()?.speed)),
    ("role", |card| word(card.pitcher()?.role)),
    ("control", |card| word(card.pitcher()?.control)),
    ("ip", |card| word(card.pitcher()?.ip)),
    ("chart", |card| word(&card.chart)),
    ("image", |card| word(card.image.as_ref()?)),
    ("lahman_id", |card| card.ids.lahman_id.clone()),
    ("upstream_id", |card| card.ids.upstream_id.clone()),
];

/// As the set file has it.
fn word(value: impl Serialize) -> Option<String> {
    let value = serde_json::to_value(value).ok()?;
    Some(
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned),
    )
}

/// With a byte order mark, without which Excel misreads accents.
pub fn write_csv(cards: &[Card]) -> Vec<u8> {
    let rows = cards
        .iter()
        .flat_map(|card| csv_line(COLUMNS.map(|(_, cell)| cell(card).unwrap_or_default())));
    "\u{feff}"
        .bytes()
        .chain(csv_line(COLUMNS.map(|(title, _)| title)))
        .chain(rows)
        .collect()
}
