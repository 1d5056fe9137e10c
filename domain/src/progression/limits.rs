//! The server's limits on how often a user earns XP. They hold across all of the user's teams and
//! leagues.

use crate::{card::Rarity, economy::CraftingRules};

const XP_GAMES_A_DAY: usize = 20;
const XP_GAMES_A_DAY_AGAINST_ONE_OPPONENT: usize = 5;

/// Whether a game against `opponent` is within the day's limits.
///
/// `earlier` has the opponent of each game that has given the user XP that day.
pub fn may_earn_game_xp<Opponent: Eq>(earlier: &[Opponent], opponent: &Opponent) -> bool {
    let against_this_one = earlier.iter().filter(|&other| other == opponent).count();
    earlier.len() < XP_GAMES_A_DAY && against_this_one < XP_GAMES_A_DAY_AGAINST_ONE_OPPONENT
}

/// Whether a user's next craft gives XP. The first does, and so does one more for each game that
/// did.
///
/// Coins and cards change hands, so nothing else shows that a craft was earned and not a gift.
pub fn may_earn_craft_xp(crafts_with_xp: i32, games_with_xp: i32) -> bool {
    crafts_with_xp <= games_with_xp
}

/// The XP for crafting a card of the rarity `made`. A league may give less than the server does,
/// but not more.
pub fn craft_xp(league: CraftingRules, made: Rarity) -> i32 {
    league
        .xp_for(made)
        .min(CraftingRules::default().xp_for(made))
}
