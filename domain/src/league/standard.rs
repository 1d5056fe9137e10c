//! Whether a league's rules are any more generous than the shipped ones. What reaches beyond the
//! league depends on it.

use super::{DeckRules, GameRules, LeagueRules, NewTeamRules};
use crate::{
    economy::{CraftingRules, PackRules},
    feats::FeatRules,
    gauntlet::GauntletRules,
    progression::RewardRules,
};

impl LeagueRules {
    /// Whether its box scores compare with those of the shipped leagues.
    pub fn has_standard_play(&self) -> bool {
        let game = GameRules::default();
        let deck = DeckRules::default();
        // In a franchise, a commissioner decides whom both sides have.
        !self.is_franchise()
            && self.game.innings == game.innings
            && (self.game.era || self.game.contests == game.contests)
            && self.game.default_ratings == game.default_ratings
            && self.deck.bench_percent == deck.bench_percent
            && self.deck.points_cap.is_some()
            && self.deck.points_cap <= deck.points_cap
            && self.deck.max_cards <= deck.max_cards
    }

    /// Whether its games are played as those of `other` are, and with the same cards.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.game == other.game
            && self.rest == other.rest
            && self.deck == other.deck
            && self.card_set == other.card_set
    }

    /// Whether coins and cards are no easier to come by than in the shipped leagues.
    pub fn has_standard_economy(&self) -> bool {
        let packs = PackRules {
            enabled: self.packs.enabled,
            ..PackRules::default()
        };
        let crafting = CraftingRules::default();
        let rewards = RewardRules::default();
        let gauntlet = GauntletRules::default();
        !self.is_franchise()
            && self.packs == packs
            && self.crafting.copies_for_one >= crafting.copies_for_one
            && self.crafting.copies_for_two >= crafting.copies_for_two
            && self.new_team.coins <= NewTeamRules::default().coins
            && self.rewards.coins <= rewards.coins
            && self.rewards.win_coins <= rewards.win_coins
            && self.rewards.games_a_day <= rewards.games_a_day
            && self.gauntlet.entry_fee >= gauntlet.entry_fee
            && self.gauntlet.win_coins <= gauntlet.win_coins
            && self.feats.coins <= FeatRules::default().coins
    }
}
