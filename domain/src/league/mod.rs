//! A league's settings, as its TOML file states them. Whatever a file leaves out has `dynasty`'s value.

mod check;
mod own_cards;
mod standard;
pub mod stored;

use std::collections::BTreeMap;

pub use check::{LeagueError, Mistake};
pub use own_cards::{OwnCardRules, Sketch, SketchFault};
use serde::{Deserialize, Deserializer, Serialize, de};
use url::Url;

use crate::{
    calendar::Calendar,
    card::{Chart, Position},
    clock::{AbsenceRules, TimeControl},
    economy::{CraftingRules, MarketRules, PackRules, TradeRules},
    feats::FeatRules,
    game::{ContestRules, SelectionRules},
    gauntlet::GauntletRules,
    pots::PotRules,
    progression::RewardRules,
    rating::RankedRules,
    theme::Theme,
};

/// Of one team.
pub const MOST_MANAGERS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeagueRules {
    pub format: u16,
    pub slug: String,
    pub name: String,
    /// The slug of the set that its cards come from.
    pub card_set: String,
    #[serde(default, rename = "time_zone")]
    pub calendar: Calendar,
    #[serde(default)]
    pub theme: Theme,
    #[serde(default)]
    pub membership: MembershipRules,
    #[serde(default)]
    pub game: GameRules,
    #[serde(default)]
    pub clock: ClockRules,
    #[serde(default)]
    pub deck: DeckRules,
    #[serde(default)]
    pub new_team: NewTeamRules,
    #[serde(default)]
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
    #[serde(default)]
    pub gauntlet: GauntletRules,
    #[serde(default)]
    pub feats: FeatRules,
    #[serde(default)]
    pub pots: PotRules,
    #[serde(default)]
    pub archive: ArchiveRules,
    pub upstream: Option<Upstream>,
    /// By name, for players who have no chart of their own.
    #[serde(default)]
    pub charts: BTreeMap<String, Chart>,
    #[serde(default)]
    pub own_cards: OwnCardRules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MembershipRules {
    pub admission: Admission,
    pub requires_discord: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Admission {
    #[default]
    Open,
    Invitation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameRules {
    pub innings: u16,
    pub designated_hitter: bool,
    pub extra_innings_runner: bool,
    pub contests: ContestRules,
    pub selection: SelectionRules,
}

impl Default for GameRules {
    fn default() -> Self {
        Self {
            innings: 9,
            designated_hitter: true,
            extra_innings_runner: false,
            contests: ContestRules::USUAL,
            selection: SelectionRules::default(),
        }
    }
}

impl GameRules {
    /// The position of the one batter who is not among the eight fielders.
    pub fn ninth_position(self) -> Position {
        if self.designated_hitter {
            Position::DesignatedHitter
        } else {
            Position::Pitcher
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClockRules {
    pub live: TimeControl,
    #[serde(rename = "async")]
    pub correspondence: TimeControl,
}

impl Default for ClockRules {
    fn default() -> Self {
        Self {
            live: TimeControl::LIVE,
            correspondence: TimeControl::A_DAY,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeckRules {
    /// `None`, written `false`, turns the cap off.
    #[serde(deserialize_with = "number_or_false")]
    pub points_cap: Option<u32>,
    pub max_cards: usize,
    pub min_pitchers: usize,
}

impl Default for DeckRules {
    fn default() -> Self {
        Self {
            points_cap: Some(5000),
            max_cards: 26,
            min_pitchers: 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NewTeamRules {
    pub coins: u16,
    pub rating: u16,
}

impl Default for NewTeamRules {
    fn default() -> Self {
        Self {
            coins: 1000,
            rating: 1200,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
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

impl Default for StarterPackRules {
    fn default() -> Self {
        Self {
            hitters: 12,
            pitchers: 3,
            uncommon: 4,
            rare: 2,
            extra_common_pitchers: 0,
            min_points: 2500,
            max_points: 3500,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ArchiveRules {
    /// Since a game was completed. `None`, written `false`, is never.
    #[serde(deserialize_with = "number_or_false")]
    pub after_days: Option<u32>,
}

impl Default for ArchiveRules {
    fn default() -> Self {
        Self {
            after_days: Some(365),
        }
    }
}

/// The league's own service. Its key is a secret, and so is kept apart from the file.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upstream {
    #[serde(deserialize_with = "base_url")]
    pub url: Url,
}

fn number_or_false<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u32>, D::Error> {
    let number = match toml::Value::deserialize(from)? {
        toml::Value::Boolean(false) => return Ok(None),
        value => value
            .as_integer()
            .and_then(|number| u32::try_from(number).ok()),
    };
    number
        .map(Some)
        .ok_or_else(|| de::Error::custom("expected a whole number, or `false` for none"))
}

fn base_url<'de, D: Deserializer<'de>>(from: D) -> Result<Url, D::Error> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && [url.password(), url.query(), url.fragment()] == [None; 3]
    };
    Url::parse(&String::deserialize(from)?)
        .ok()
        .filter(is_plain)
        .ok_or_else(|| {
            de::Error::custom(
                "expected a URL with no login or query, such as https://league.example",
            )
        })
}
