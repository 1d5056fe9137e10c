//! Reads and writes Dugout's own set file: JSON with one card on each line, so that it can be searched and diffed.

use std::collections::BTreeMap;

use domain::{
    almanac::Batted,
    card::{Card, CardSet},
    game::ContestRules,
};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{ParsedCard, Place, Problem, check};
use crate::{
    sheet::MOST_ROWS,
    text::{self, is_unprintable},
};

/// The most bytes of one card. It leaves room for the longest image URL, written with escapes.
const LONGEST_CARD: usize = 16_000;
/// The most characters of the JSON parser's message that an error repeats.
const LONGEST_MESSAGE: usize = 200;
/// So many bytes from the start of a file are enough to tell whether it is JSON.
const BYTES_SNIFFED: usize = 64;

/// A set with its cards and almanac still text, since parsed JSON takes up to a hundred times the room.
#[derive(Deserialize)]
struct UnparsedSet<'a> {
    format: u16,
    slug: String,
    name: String,
    season: u16,
    credit: String,
    era: Option<ContestRules>,
    #[serde(borrow)]
    cards: Vec<&'a RawValue>,
    #[serde(borrow)]
    almanac: Option<&'a RawValue>,
}

/// The one part of an almanac that is kept.
#[derive(Deserialize)]
struct RealLines {
    lines: BTreeMap<String, Batted>,
}

/// What a set file holds.
pub(super) struct SetFile {
    /// The set, without its cards.
    pub heading: CardSet,
    pub cards: Vec<ParsedCard>,
    pub real_lines: BTreeMap<String, Batted>,
}

pub(super) fn is_set_file(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(BYTES_SNIFFED)];
    text::decode(start).trim_start().starts_with('{')
}

/// Reads each card alone, so that a wrong one does not hide the rest.
pub(super) fn read(bytes: &[u8], file: &Place) -> Result<SetFile, String> {
    let text = text::decode(bytes);
    let set: UnparsedSet = serde_json::from_str(&text)
        .map_err(|error| format!("This is not a set file: {}.", printable(&error)))?;
    let heading = CardSet {
        format: set.format,
        slug: set.slug,
        name: set.name,
        season: set.season,
        credit: set.credit,
        era: set.era,
        cards: Vec::new(),
        almanac: None,
    };
    heading
        .check()
        .map_err(|error| format!("This file cannot be read: {error}."))?;

    // One card past the limit is enough for the caller to refuse the file.
    let cards = set.cards.into_iter().take(MOST_ROWS + 1);
    let entries = (1..)
        .zip(cards)
        .map(|(row, card)| read_card(card.get(), file.at_row(row)))
        .collect();
    // No card depends on the almanac, so a damaged one is passed over.
    let almanac = set
        .almanac
        .and_then(|almanac| serde_json::from_str::<RealLines>(almanac.get()).ok());
    Ok(SetFile {
        heading,
        cards: entries,
        real_lines: almanac.map(|almanac| almanac.lines).unwrap_or_default(),
    })
}

fn read_card(json: &str, place: Place) -> ParsedCard {
    let parsed = parse_card(json);
    let identity = match &parsed {
        Ok(card) => card.key.clone(),
        Err(_) => place.to_string(),
    };
    let card = parsed
        .and_then(check_card)
        .map_err(|message| Problem::new(place.clone(), message));
    ParsedCard {
        place,
        identity,
        card,
    }
}

fn parse_card(json: &str) -> Result<Card, String> {
    if json.len() > LONGEST_CARD {
        return Err("The card is too long.".into());
    }
    serde_json::from_str(json).map_err(|error| format!("The card is wrong: {}.", printable(&error)))
}

fn check_card(mut card: Card) -> Result<Card, String> {
    card.name = text::composed(&card.name);
    check::card(&card).map_err(|fault| fault.message)?;
    Ok(card)
}

/// The parser's message may quote anything that the file holds.
fn printable(error: &serde_json::Error) -> String {
    let message = error.to_string().replace(is_unprintable, " ");
    message.chars().take(LONGEST_MESSAGE).collect()
}

/// Writes a set file, with one card on each line.
pub fn write(set: &CardSet) -> serde_json::Result<String> {
    let heading = serde_json::to_string(&CardSet {
        cards: Vec::new(),
        almanac: None,
        ..set.clone()
    })?;
    // The heading ends with its empty list of cards, which is reopened.
    let heading = heading.trim_end_matches("]}");
    let cards: Vec<_> = set
        .cards
        .iter()
        .map(serde_json::to_string)
        .collect::<Result<_, _>>()?;
    let cards = cards.join(",\n");
    let almanac = match &set.almanac {
        Some(almanac) => format!(",\n\"almanac\":{}", serde_json::to_string(almanac)?),
        None => String::new(),
    };
    Ok(format!("{heading}\n{cards}\n]{almanac}}}\n"))
}
