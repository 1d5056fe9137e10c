use serde::{Deserialize, Serialize};

use crate::card::Rarity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Recipe {
    /// Three copies give one rarity more.
    ThreeCopies,
    /// Five copies give two more.
    FiveCopies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CraftFault {
    #[error("No recipe takes that many cards: use 3 or 5.")]
    NoRecipe,
    #[error("This recipe takes {0} cards.")]
    WrongCount(usize),
    #[error("The cards must be copies of one template.")]
    MixedTemplates,
    #[error("The cards must have one rarity.")]
    MixedRarities,
    #[error("These cards are legendary already.")]
    AtMaxRarity,
}

impl Recipe {
    pub const FEWEST_CARDS: usize = 3;

    /// The recipe for `count` cards, which must be `wanted` if one is named.
    pub fn for_count(count: usize, wanted: Option<Self>) -> Result<Self, CraftFault> {
        match wanted {
            Some(recipe) if recipe.cards() != count => Err(CraftFault::WrongCount(recipe.cards())),
            _ => [Self::ThreeCopies, Self::FiveCopies]
                .into_iter()
                .find(|recipe| recipe.cards() == count)
                .ok_or(CraftFault::NoRecipe),
        }
    }

    fn cards(self) -> usize {
        if self == Self::ThreeCopies { Self::FEWEST_CARDS } else { 5 }
    }

    /// The rarity of the new card, from each copy's template and rarity.
    pub fn result<Template: Eq>(self, copies: &[(Template, Rarity)]) -> Result<Rarity, CraftFault> {
        let (template, rarity) = copies.first().ok_or(CraftFault::NoRecipe)?;
        if copies.iter().any(|copy| copy.0 != *template) {
            Err(CraftFault::MixedTemplates)
        } else if copies.iter().any(|copy| copy.1 != *rarity) {
            Err(CraftFault::MixedRarities)
        } else if *rarity == Rarity::Legendary {
            Err(CraftFault::AtMaxRarity)
        } else {
            let steps = if self == Self::ThreeCopies { 1 } else { 2 };
            Ok(Rarity::ALL.get(*rarity as usize + steps).copied().unwrap_or(Rarity::Legendary))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CraftingRules {
    pub xp: u16,
    pub xp_a_rarity: u16,
}

impl Default for CraftingRules {
    fn default() -> Self {
        Self { xp: 50, xp_a_rarity: 25 }
    }
}

impl CraftingRules {
    pub fn xp_for(self, made: Rarity) -> i32 {
        i32::from(self.xp) + i32::from(self.xp_a_rarity) * made as i32
    }
}
