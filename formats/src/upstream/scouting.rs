//! Turns a player's scouting data, ratings and probabilities into a list. Each league gives them its own shape.

use domain::card::{ScoutingEntry, ScoutingSection};
use serde::Deserialize;
use serde_json::Value;

use crate::text;

// What passes a limit is cut, and never refused, since no game depends on it.
const MOST_ENTRIES_A_SECTION: usize = 200;
const DEEPEST_PATH: usize = 6;
const LONGEST_KEY: usize = 60;
const LONGEST_TEXT: usize = 500;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Scouting {
    #[serde(alias = "scoutingData")]
    scouting_data: Value,
    ratings: Value,
    probabilities: Value,
}

impl Scouting {
    /// Lists the entries of each section, from `fallback` where this lacks the section.
    pub fn entries_or(&self, fallback: &Self) -> Vec<ScoutingEntry> {
        let mut entries = Vec::new();
        for ((section, own), (_, other)) in self.sections().into_iter().zip(fallback.sections()) {
            let mut found = Vec::new();
            let value = if own.is_null() { other } else { own };
            collect(section, &[], value, &mut found);
            entries.append(&mut found);
        }
        entries
    }

    fn sections(&self) -> [(ScoutingSection, &Value); 3] {
        [
            (ScoutingSection::ScoutingData, &self.scouting_data),
            (ScoutingSection::Ratings, &self.ratings),
            (ScoutingSection::Probabilities, &self.probabilities),
        ]
    }
}

/// Adds an entry for each plain value within `value`. The items of a list are numbered from 1.
fn collect(
    section: ScoutingSection,
    path: &[String],
    value: &Value,
    found: &mut Vec<ScoutingEntry>,
) {
    if found.len() == MOST_ENTRIES_A_SECTION || path.len() > DEEPEST_PATH {
        return;
    }
    let below = |key: &str| [path, &[printable(key, LONGEST_KEY)]].concat();
    let entry = |text: &str| ScoutingEntry {
        section,
        path: path.to_vec(),
        text: printable(text, LONGEST_TEXT),
        is_number: value.is_number(),
    };
    match value {
        Value::Null => {}
        Value::String(text) => found.push(entry(text)),
        Value::Bool(_) | Value::Number(_) => found.push(entry(&value.to_string())),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate().take(MOST_ENTRIES_A_SECTION) {
                collect(section, &below(&(index + 1).to_string()), item, found);
            }
        }
        Value::Object(fields) => {
            for (key, inner) in fields {
                collect(section, &below(key), inner, found);
            }
        }
    }
}

fn printable(text: &str, longest: usize) -> String {
    let start: String = text.chars().take(longest).collect();
    start.replace(text::is_unprintable, " ")
}
