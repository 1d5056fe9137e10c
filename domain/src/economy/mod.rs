//! Packs, crafting, the market and trades: their settings and their sums.

mod crafting;
pub mod lopsided;
mod packs;

pub use crafting::{CraftFault, CraftingRules, Recipe};
pub use packs::{PackKind, PackOffer, PackRules};
use serde::Deserialize;

/// The most that one listing or one side of a trade may ask. Far enough below `i32::MAX` for any sum of two.
pub const HIGHEST_PRICE: i32 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarketRules {
    pub enabled: bool,
    pub fee_percent: u8,
    pub listing_days: u8,
    /// Completed games before a team may use the market or trade, against spare accounts.
    pub games_required: u16,
}

impl Default for MarketRules {
    fn default() -> Self {
        Self {
            enabled: true,
            fee_percent: 5,
            listing_days: 7,
            games_required: 0,
        }
    }
}

impl MarketRules {
    /// What the seller pays, rounded down.
    pub fn fee(self, price: i32) -> i32 {
        (i64::from(price) * i64::from(self.fee_percent) / 100)
            .try_into()
            .unwrap_or(price)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TradeRules {
    pub offer_days: u8,
    pub needs_approval: bool,
}

impl Default for TradeRules {
    fn default() -> Self {
        Self {
            offer_days: 3,
            needs_approval: false,
        }
    }
}
