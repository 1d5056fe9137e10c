use rand::{
    Rng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde::{Deserialize, Serialize};

use crate::card::{Card, Rarity};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PackKind {
    Standard,
    Premium,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackOffer {
    pub price: u16,
    /// The weight of each rarity, common first, for each card of the pack.
    pub odds: [u16; Rarity::ALL.len()],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PackRules {
    pub enabled: bool,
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
        f64::from(self.odds[rarity as usize]) / self.odds.into_iter().map(f64::from).sum::<f64>()
    }
}

impl PackRules {
    pub fn offer(self, kind: PackKind) -> PackOffer {
        match kind {
            PackKind::Standard => self.standard,
            PackKind::Premium => self.premium,
        }
    }

    pub fn quick_sell_price(self, rarity: Rarity) -> u16 {
        self.quick_sell[rarity as usize]
    }

    /// Each card's rarity is drawn by the odds, then a template of that rarity evenly.
    /// `None` if the set has no card of a rarity that came up.
    pub fn draw<'a>(
        self,
        kind: PackKind,
        set: &'a [Card],
        rng: &mut impl Rng,
    ) -> Option<Vec<&'a Card>> {
        let odds = self.offer(kind).odds;
        let card = |_| {
            let rarity = *Rarity::ALL
                .choose_weighted(rng, |&rarity| u32::from(odds[rarity as usize]))
                .ok()?;
            set.iter().filter(|card| card.rarity == rarity).choose(rng)
        };
        (0..self.cards).map(card).collect()
    }
}
