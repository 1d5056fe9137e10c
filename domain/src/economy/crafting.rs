//! Crafting: several copies of a card become one copy of a higher rarity.

use serde::{Deserialize, Serialize};

use crate::card::Rarity;

/// How many copies go into a craft, and so how many rarities the new card gains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Recipe {
    /// Gains one rarity. It takes three copies, unless the league asks for another number.
    ThreeCopies,
    /// Gains two rarities. It takes five copies, unless the league asks for another number.
    FiveCopies,
}

/// Why some cards cannot be crafted.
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
        if copies.iter().any(|(other, _)| other != template) {
            return Err(CraftFault::MixedTemplates);
        }
        if copies.iter().any(|(_, other)| other != rarity) {
            return Err(CraftFault::MixedRarities);
        }
        if *rarity == Rarity::Legendary {
            return Err(CraftFault::AtMaxRarity);
        }
        let rarities_gained = match self {
            Self::ThreeCopies => 1,
            Self::FiveCopies => 2,
        };
        let made = Rarity::ALL.get(*rarity as usize + rarities_gained);
        Ok(made.copied().unwrap_or(Rarity::Legendary))
    }
}

/// A league's settings for crafting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CraftingRules {
    /// The copies that it takes to gain one rarity.
    pub copies_for_one: u8,
    /// The copies that it takes to gain two rarities.
    pub copies_for_two: u8,
    /// The XP that any craft gives.
    pub xp: u16,
    /// The XP that is added for each rarity that the new card is above common.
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
        if let Some(wanted) = wanted
            && self.copies_for(wanted) != count
        {
            return Err(CraftFault::WrongCount(self.copies_for(wanted)));
        }
        [Recipe::ThreeCopies, Recipe::FiveCopies]
            .into_iter()
            .find(|&recipe| self.copies_for(recipe) == count)
            .ok_or(CraftFault::NoRecipe(
                self.copies_for_one,
                self.copies_for_two,
            ))
    }

    fn copies_for(self, recipe: Recipe) -> usize {
        match recipe {
            Recipe::ThreeCopies => self.copies_for_one.into(),
            Recipe::FiveCopies => self.copies_for_two.into(),
        }
    }

    /// The XP that the league sets for crafting a card of the rarity `made`.
    pub fn xp_for(self, made: Rarity) -> i32 {
        i32::from(self.xp) + i32::from(self.xp_a_rarity) * made as i32
    }
}
