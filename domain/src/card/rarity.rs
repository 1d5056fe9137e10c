//! The five rarities, and where each begins.

use serde::{Deserialize, Serialize};

/// How scarce a card is. It never changes play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
    Epic,
    Legendary,
}

impl Rarity {
    /// Every rarity, the commonest first.
    pub const ALL: [Self; 5] = [
        Self::Common,
        Self::Uncommon,
        Self::Rare,
        Self::Epic,
        Self::Legendary,
    ];

    /// Its name, as a card prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Common => "Common",
            Self::Uncommon => "Uncommon",
            Self::Rare => "Rare",
            Self::Epic => "Epic",
            Self::Legendary => "Legendary",
        }
    }

    /// The base rarity of a card that is dearer than this share of its kind, from 0 to 1.
    pub fn for_rank(rank: f64) -> Self {
        match rank {
            ..0.48 => Self::Common,
            ..0.75 => Self::Uncommon,
            ..0.9 => Self::Rare,
            ..0.97 => Self::Epic,
            _ => Self::Legendary,
        }
    }

    /// The base rarity of a template with this price, where its sheet gives none.
    pub fn for_points(points: u16) -> Self {
        match points {
            0..220 => Self::Common,
            220..330 => Self::Uncommon,
            330..450 => Self::Rare,
            450..580 => Self::Epic,
            580.. => Self::Legendary,
        }
    }
}
