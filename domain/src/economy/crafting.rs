use serde::{Deserialize, Serialize};

use crate::card::Rarity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Recipe {
    /// One rarity more, for three copies unless the league asks another number.
    ThreeCopies,
    /// Two more, likewise for five.
    FiveCopies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CraftFault {
    #[error("No recipe takes that many cards: use {0} or {1}.")]
    NoRecipe(u8, u8),
    #[error("This recipe takes {0} cards.")]
    WrongCount(usize),
    #[error("The cards must be copies of the same card.")]
    MixedTemplates,
    #[error("The cards must all have the same rarity.")]
    MixedRarities,
    #[error("These cards are legendary already.")]
    AtMaxRarity,
}

impl Recipe {
    /// The rarity of the new card, from each copy's template and rarity.
    pub fn result<Template: Eq>(self, copies: &[(Template, Rarity)]) -> Result<Rarity, CraftFault> {
        let (template, rarity) = copies.first().ok_or(CraftFault::MixedTemplates)?;
        if copies.iter().any(|copy| copy.0 != *template) {
            Err(CraftFault::MixedTemplates)
        } else if copies.iter().any(|copy| copy.1 != *rarity) {
            Err(CraftFault::MixedRarities)
        } else if *rarity == Rarity::Legendary {
            Err(CraftFault::AtMaxRarity)
        } else {
            let steps = if self == Self::ThreeCopies { 1 } else { 2 };
            Ok(Rarity::ALL
                .get(*rarity as usize + steps)
                .copied()
                .unwrap_or(Rarity::Legendary))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CraftingRules {
    pub copies_for_one: u8,
    pub copies_for_two: u8,
    pub xp: u16,
    pub xp_a_rarity: u16,
}

impl Default for CraftingRules {
    fn default() -> Self {
        Self {
            copies_for_one: 3,
            copies_for_two: 5,
            xp: 50,
            xp_a_rarity: 25,
        }
    }
}

impl CraftingRules {
    /// The recipe for `count` cards, which must be `wanted` if one is named.
    pub fn recipe(self, count: usize, wanted: Option<Recipe>) -> Result<Recipe, CraftFault> {
        let small = self.copies_for_one;
        let large = self.copies_for_two;
        let cards = |recipe| {
            usize::from(if recipe == Recipe::ThreeCopies {
                small
            } else {
                large
            })
        };
        match wanted {
            Some(recipe) if cards(recipe) != count => Err(CraftFault::WrongCount(cards(recipe))),
            _ => [Recipe::ThreeCopies, Recipe::FiveCopies]
                .into_iter()
                .find(|&recipe| cards(recipe) == count)
                .ok_or(CraftFault::NoRecipe(small, large)),
        }
    }

    pub fn xp_for(self, made: Rarity) -> i32 {
        i32::from(self.xp) + i32::from(self.xp_a_rarity) * made as i32
    }
}
