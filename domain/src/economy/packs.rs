//! Packs of cards: what they cost, and how their cards are drawn.

use rand::{
    Rng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde::{Deserialize, Serialize};

use crate::card::{Card, Rarity};

/// The two packs that a league sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PackKind {
    Standard,
    Premium,
}

/// The price and the odds of one kind of pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackOffer {
    pub price: u16,
    /// The weight of each rarity, common first, for each card of the pack.
    pub odds: [u16; Rarity::ALL.len()],
}

/// A league's settings for packs, and for selling cards back to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PackRules {
    pub enabled: bool,
    /// The number of cards in a pack.
    pub cards: u8,
    pub standard: PackOffer,
    pub premium: PackOffer,
    /// The coins for a card of each rarity, common first.
    pub quick_sell: [u16; Rarity::ALL.len()],
}

impl Default for PackRules {
    fn default() -> Self {
        Self {
            enabled: true,
            cards: 5,
            standard: PackOffer {
                price: 200,
                odds: [700, 220, 65, 13, 2],
            },
            premium: PackOffer {
                price: 600,
                odds: [350, 350, 210, 70, 20],
            },
            quick_sell: [8, 20, 50, 150, 400],
        }
    }
}

impl PackOffer {
    /// The chance that any one card of the pack has this rarity.
    pub fn chance(self, rarity: Rarity) -> f64 {
        let total_weight: f64 = self.odds.into_iter().map(f64::from).sum();
        f64::from(self.odds[rarity as usize]) / total_weight
    }
}

impl PackRules {
    pub fn offer(self, kind: PackKind) -> PackOffer {
        match kind {
            PackKind::Standard => self.standard,
            PackKind::Premium => self.premium,
        }
    }

    /// The coins that the league pays for a card of this rarity.
    pub fn quick_sell_price(self, rarity: Rarity) -> u16 {
        self.quick_sell[rarity as usize]
    }

    /// Draws a pack from `set`, or gives `None` if that has no card of a rarity that came up.
    ///
    /// Each card's rarity is drawn by the odds, and then a template of that rarity evenly.
    pub fn draw<'a>(
        self,
        kind: PackKind,
        set: &'a [Card],
        rng: &mut impl Rng,
    ) -> Option<Vec<&'a Card>> {
        let odds = self.offer(kind).odds;
        let weight = |&rarity: &Rarity| u32::from(odds[rarity as usize]);
        let mut pack = Vec::new();
        for _ in 0..self.cards {
            let rarity = *Rarity::ALL.choose_weighted(rng, weight).ok()?;
            let templates = set.iter().filter(|card| card.rarity == rarity);
            pack.push(templates.choose(rng)?);
        }
        Some(pack)
    }
}
