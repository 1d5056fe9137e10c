//! A set of cards, as a file holds it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Card, Outcome};
use crate::{almanac::Almanac, game::ContestRules};

/// A set of card templates, as `dugout cards generate` writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardSet {
    /// The version of the file's layout. See [`CardSet::FORMAT`].
    pub format: u16,
    pub slug: String,
    pub name: String,
    pub season: u16,
    /// Where the figures come from, and under what licence.
    pub credit: String,
    /// The season's own numbers for the contests. A league with `game.era` on plays by them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub era: Option<ContestRules>,
    pub cards: Vec<Card>,
    /// What happened in the real season. Only a generated set has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub almanac: Option<Almanac>,
}

/// Why a set cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CardSetError {
    #[error("the set has format {0}, and this version reads format {max}", max = CardSet::FORMAT)]
    Format(u16),
    #[error("two cards have the key `{0}`")]
    RepeatedKey(String),
    #[error("the chart of `{key}` has {outcome}, which its kind of card cannot have")]
    ForeignOutcome { key: String, outcome: Outcome },
    #[error("`{key}` in the set's era {message}")]
    Era {
        key: &'static str,
        message: &'static str,
    },
}

impl CardSet {
    /// The one format that this version reads and writes.
    pub const FORMAT: u16 = 1;

    /// Checks the format, that no key is repeated, and that each chart suits its kind of card.
    pub fn check(&self) -> Result<(), CardSetError> {
        if self.format != Self::FORMAT {
            return Err(CardSetError::Format(self.format));
        }
        if let Some((key, message)) = self.era.and_then(|era| era.out_of_bounds().next()) {
            return Err(CardSetError::Era { key, message });
        }
        let mut keys = HashSet::new();
        for card in &self.cards {
            if !keys.insert(&card.key) {
                return Err(CardSetError::RepeatedKey(card.key.clone()));
            }
            if let Some(outcome) = card.foreign_outcome() {
                return Err(CardSetError::ForeignOutcome {
                    key: card.key.clone(),
                    outcome,
                });
            }
        }
        Ok(())
    }
}
