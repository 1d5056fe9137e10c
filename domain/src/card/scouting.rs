//! What a league's own service says of a player besides his card. It is shown, and never changes play.

use serde::{Deserialize, Serialize};

/// One figure or remark.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoutingEntry {
    pub section: ScoutingSection,
    /// The keys that lead to it, such as `["vs_left", "home_run"]`.
    pub path: Vec<String>,
    /// The value as the service wrote it.
    pub text: String,
    pub is_number: bool,
}

/// The part of the service's reply that an entry comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoutingSection {
    ScoutingData,
    Ratings,
    Probabilities,
}

impl ScoutingEntry {
    /// Its value, if the service sent a number.
    pub fn number(&self) -> Option<f64> {
        self.text.parse().ok().filter(|_| self.is_number)
    }
}
