//! Packs, crafting, the market and trades: their settings and their sums.

mod crafting;
pub mod lopsided;
mod packs;

pub use crafting::{CraftFault, CraftingRules, Recipe};
pub use packs::{PackKind, PackOffer, PackRules};
use serde::Deserialize;

/// The most that one listing or one side of a trade may ask. The sum of two still fits an `i32`.
pub const HIGHEST_PRICE: i32 = 100_000_000;

/// A league's settings for its market.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarketRules {
    pub enabled: bool,
    /// The share of a sale's price that the seller pays as a fee.
    pub fee_percent: u8,
    /// How long a listing stays up.
    pub listing_days: u8,
    /// The games that a team must complete before it may use the market or trade. This hinders
    /// spare accounts.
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
    /// The fee that the seller pays on a sale at `price`, rounded down.
    pub fn fee(self, price: i32) -> i32 {
        let fee = i64::from(price) * i64::from(self.fee_percent) / 100;
        i32::try_from(fee).unwrap_or(price)
    }
}

/// A league's settings for trades between teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TradeRules {
    /// How long an offer stays open.
    pub offer_days: u8,
    /// Whether a commissioner must approve each trade.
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
