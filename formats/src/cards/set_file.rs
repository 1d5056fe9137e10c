//! Dugout's own file of a set: JSON, with one card on each line, so that it can be searched and diffed.

use domain::card::{Card, CardSet};
use serde_json::Value;

use super::{Entry, Place, Problem, check};
use crate::text::{self, is_unprintable};

pub(super) fn is_one(bytes: &[u8]) -> bool {
    text::decode(&bytes[..bytes.len().min(64)]).trim_start().starts_with('{')
}

/// Each card is read alone, so that one that is wrong does not hide the rest.
pub(super) fn read(bytes: &[u8], file: &Place) -> Result<(CardSet, Vec<Entry>), String> {
    let printable = |error: serde_json::Error| {
        error.to_string().replace(is_unprintable, " ").chars().take(200).collect::<String>()
    };
    let not_a_set = |error| format!("This is not a set file: {}.", printable(error));
    let mut set: Value = serde_json::from_str(&text::decode(bytes)).map_err(not_a_set)?;
    let cards = set.get_mut("cards").and_then(Value::as_array_mut).map(std::mem::take);
    let heading: CardSet = serde_json::from_value(set).map_err(not_a_set)?;
    heading.check().map_err(|error| format!("This file cannot be read: {error}."))?;
    let entry = |(card, row): (Value, u32)| {
        let (place, identity) = (Place { row: Some(row), ..file.clone() }, card["key"].to_string());
        let card = serde_json::from_value::<Card>(card)
            .map_err(|error| format!("The card is wrong: {}.", printable(error)));
        let card = card.map(|card| Card { name: text::composed(&card.name), ..card });
        let card =
            card.and_then(|card| check::card(&card).map(|()| card).map_err(|(_, message)| message));
        Entry {
            identity,
            card: card.map_err(|message| Problem { place: place.clone(), message }),
            place,
        }
    };
    Ok((
        heading,
        cards.into_iter().flatten().take(crate::sheet::MOST_ROWS + 1).zip(1..).map(entry).collect(),
    ))
}

pub fn write(set: &CardSet) -> serde_json::Result<String> {
    let heading =
        serde_json::to_string(&CardSet { cards: Vec::new(), almanac: None, ..set.clone() })?;
    let cards = set.cards.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    let almanac = set.almanac.as_ref().map(serde_json::to_string).transpose()?;
    let almanac = almanac.map_or(String::new(), |almanac| format!(",\n\"almanac\":{almanac}"));
    Ok(format!("{}\n{}\n]{almanac}}}\n", heading.trim_end_matches("]}"), cards.join(",\n")))
}
