//! What a league's own service says of a player besides his card.

use async_graphql::{Enum, SimpleObject};
use domain::card;

/// One figure or remark from a league's own service. It never changes play.
#[derive(SimpleObject)]
pub(super) struct ScoutingEntry {
    /// The part of the service's reply that it comes from.
    section: ScoutingSection,
    /// The service's keys that lead to it, such as `["vs_left", "home_run"]`. The items of a list are numbered from 1.
    path: Vec<String>,
    /// The value, as plain text.
    text: String,
    /// The value, if the service sent a number.
    number: Option<f64>,
}

impl From<card::ScoutingEntry> for ScoutingEntry {
    fn from(entry: card::ScoutingEntry) -> Self {
        Self {
            section: entry.section.into(),
            number: entry.number(),
            path: entry.path,
            text: entry.text,
        }
    }
}

/// A part of what a league's own service says of a player.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "card::ScoutingSection")]
enum ScoutingSection {
    /// Its `scouting_data`.
    ScoutingData,
    /// Its `ratings`.
    Ratings,
    /// Its `probabilities`.
    Probabilities,
}
