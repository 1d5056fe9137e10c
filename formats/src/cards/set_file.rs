//! Dugout's own file of a set: JSON, with one card on each line, so that it can be searched and diffed.

use domain::card::{Card, CardSet};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Entry, Place, Problem, check};
use crate::text::{self, is_unprintable};

/// In bytes: room for the longest image URL, written with escapes.
const LONGEST_CARD: usize = 16_000;

/// With its cards still text, and its almanac passed over, since parsed JSON takes up to a hundred times the room.
#[derive(Deserialize)]
struct Unread<'a> {
    format: u16,
    slug: String,
    name: String,
    season: u16,
    credit: String,
    #[serde(borrow)]
    cards: Vec<&'a RawValue>,
}

pub(super) fn is_one(bytes: &[u8]) -> bool {
    text::decode(&bytes[..bytes.len().min(64)])
        .trim_start()
        .starts_with('{')
}

/// Each card is read alone, so that one that is wrong does not hide the rest.
pub(super) fn read(bytes: &[u8], file: &Place) -> Result<(CardSet, Vec<Entry>), String> {
    let printable = |error: serde_json::Error| {
        error
            .to_string()
            .replace(is_unprintable, " ")
            .chars()
            .take(200)
            .collect::<String>()
    };
    let not_a_set = |error| format!("This is not a set file: {}.", printable(error));
    let text = text::decode(bytes);
    let Unread {
        format,
        slug,
        name,
        season,
        credit,
        cards,
    } = serde_json::from_str(&text).map_err(not_a_set)?;
    let heading = CardSet {
        format,
        slug,
        name,
        season,
        credit,
        cards: Vec::new(),
        almanac: None,
    };
    heading
        .check()
        .map_err(|error| format!("This file cannot be read: {error}."))?;
    let entry = |(card, row): (&RawValue, u32)| {
        let place = Place {
            row: Some(row),
            ..file.clone()
        };
        let card = Some(card.get())
            .filter(|card| card.len() <= LONGEST_CARD)
            .ok_or("The card is too long.".to_owned());
        let card = card.and_then(|card| {
            serde_json::from_str::<Card>(card)
                .map_err(|error| format!("The card is wrong: {}.", printable(error)))
        });
        let identity = card
            .as_ref()
            .map_or_else(|_| place.to_string(), |card| card.key.clone());
        let card = card.map(|card| Card {
            name: text::composed(&card.name),
            ..card
        });
        let card = card.and_then(|card| {
            check::card(&card)
                .map(|()| card)
                .map_err(|(_, message)| message)
        });
        Entry {
            identity,
            card: card.map_err(|message| Problem {
                place: place.clone(),
                message,
            }),
            place,
        }
    };
    Ok((
        heading,
        cards
            .into_iter()
            .take(crate::sheet::MOST_ROWS + 1)
            .zip(1..)
            .map(entry)
            .collect(),
    ))
}

pub fn write(set: &CardSet) -> serde_json::Result<String> {
    let heading = serde_json::to_string(&CardSet {
        cards: Vec::new(),
        almanac: None,
        ..set.clone()
    })?;
    let cards = set
        .cards
        .iter()
        .map(serde_json::to_string)
        .collect::<Result<Vec<_>, _>>()?;
    let almanac = set
        .almanac
        .as_ref()
        .map(serde_json::to_string)
        .transpose()?;
    let almanac = almanac.map_or(String::new(), |almanac| format!(",\n\"almanac\":{almanac}"));
    Ok(format!(
        "{}\n{}\n]{almanac}}}\n",
        heading.trim_end_matches("]}"),
        cards.join(",\n")
    ))
}
