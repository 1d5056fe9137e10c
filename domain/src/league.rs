//! A league's settings, as its TOML file states them.

use serde::{Deserialize, Serialize};

use crate::{
    card::Position,
    clock::{AbsenceRules, TimeControl},
    economy::{CraftingRules, MarketRules, PackRules, TradeRules},
    game::{BATTING_SLOTS, MAX_ROSTER},
    progression::RewardRules,
    rating::RankedRules,
    theme::Theme,
};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeagueRules {
    pub format: u16,
    pub slug: String,
    pub name: String,
    /// The slug of the set that its cards come from.
    pub card_set: String,
    #[serde(default)]
    pub theme: Theme,
    pub game: GameRules,
    pub clock: ClockRules,
    pub deck: DeckRules,
    pub new_team: NewTeamRules,
    pub starter_pack: StarterPackRules,
    #[serde(default)]
    pub packs: PackRules,
    #[serde(default)]
    pub crafting: CraftingRules,
    #[serde(default)]
    pub market: MarketRules,
    #[serde(default)]
    pub trades: TradeRules,
    #[serde(default)]
    pub rewards: RewardRules,
    #[serde(default)]
    pub absence: AbsenceRules,
    #[serde(default)]
    pub ranked: RankedRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameRules {
    pub innings: u16,
    pub designated_hitter: bool,
    pub extra_innings_runner: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClockRules {
    pub live: TimeControl,
    #[serde(rename = "async")]
    pub correspondence: TimeControl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeckRules {
    /// `None` turns the cap off.
    pub points_cap: Option<u32>,
    pub max_cards: usize,
    pub min_pitchers: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewTeamRules {
    pub coins: u16,
    pub rating: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StarterPackRules {
    pub hitters: usize,
    pub pitchers: usize,
    /// Of the hitters and pitchers, so many are uncommon and rare. The rest are common.
    pub uncommon: usize,
    pub rare: usize,
    pub extra_common_pitchers: usize,
    pub min_points: u32,
    pub max_points: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum LeagueError {
    #[error(transparent)]
    Toml(#[from] toml::de::Error),
    #[error("`{key}` {requirement}")]
    Setting { key: &'static str, requirement: &'static str },
}

impl GameRules {
    /// The position of the one batter who is not among the eight fielders.
    pub fn ninth_position(self) -> Position {
        if self.designated_hitter { Position::DesignatedHitter } else { Position::Pitcher }
    }
}

impl LeagueRules {
    pub const FORMAT: u16 = 1;

    pub fn parse(source: &str) -> Result<Self, LeagueError> {
        let rules: Self = toml::from_str(source)?;
        let (deck, pack) = (rules.deck, rules.starter_pack);
        let pitchers = pack.pitchers.saturating_add(pack.extra_common_pitchers);
        let has_odds = [rules.packs.standard, rules.packs.premium]
            .iter()
            .all(|offer| offer.odds.iter().any(|&weight| weight > 0));
        let absence = rules.absence;
        let has_patience =
            ![absence.live_expiries, absence.async_expiries, absence.async_lobby_days].contains(&0)
                && ![absence.return_seconds, absence.live_lobby_minutes].contains(&0);
        let checks = [
            (
                "packs",
                "must hold a card, and give some rarity a weight",
                rules.packs.cards >= 1 && has_odds,
            ),
            ("market.fee_percent", "must be at most 100", rules.market.fee_percent <= 100),
            ("absence", "must have no zero", has_patience),
            ("format", "must be 1", rules.format == Self::FORMAT),
            ("game.innings", "must be from 1 to 18", (1..=18).contains(&rules.game.innings)),
            ("deck.max_cards", "must be at most 64", deck.max_cards <= MAX_ROSTER),
            ("deck.min_pitchers", "must be at least 1", deck.min_pitchers >= 1),
            ("starter_pack.hitters", "must be at least 9", pack.hitters >= BATTING_SLOTS),
            (
                "starter_pack.pitchers",
                "must be at least 2, and fill a deck",
                pack.pitchers >= 2 && pitchers >= deck.min_pitchers,
            ),
            (
                "starter_pack",
                "must fit in a deck",
                pack.hitters.saturating_add(pitchers) <= deck.max_cards,
            ),
            (
                "starter_pack.max_points",
                "must be within the points cap",
                deck.points_cap.is_none_or(|cap| pack.max_points <= cap),
            ),
        ];
        match checks.into_iter().find(|&(.., holds)| !holds) {
            Some((key, requirement, _)) => Err(LeagueError::Setting { key, requirement }),
            None => Ok(rules),
        }
    }
}
