//! A league's settings, as its TOML file states them. Whatever a file leaves out has a
//! default, and the options that change the published game are off.

mod bounds;
mod check;
mod own_cards;
pub mod settings;
mod standard;
pub mod stored;
mod unstated;

use std::collections::BTreeMap;

pub use check::{LeagueError, Mistake};
pub use own_cards::{OwnCardRules, Sketch, SketchFault};
use serde::{Deserialize, Deserializer, Serialize, de};
use url::Url;

use crate::{
    calendar::Calendar,
    card::{Card, Rarity},
    card::{Chart, Position},
    clock::{AbsenceRules, TimeControl},
    competition::SeasonRules,
    economy::{CraftingRules, MarketRules, PackRules, TradeRules},
    feats::FeatRules,
    franchise::{DraftRules, MoveRules, RosterRules},
    game::{ContestRules, DefaultRatings, RestRules, RollDice, SelectionRules},
    gauntlet::GauntletRules,
    image::is_web_url_without_login,
    pots::PotRules,
    progression::RewardRules,
    rating::RankedRules,
    theme::Theme,
};

/// The most managers that one team may have.
pub const MOST_MANAGERS: usize = 2;

/// All of a league's settings. Each field that is a struct is a table of its file.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeagueRules {
    /// The version of the file's layout. See [`LeagueRules::FORMAT`].
    pub format: u16,
    pub slug: String,
    pub name: String,
    /// The slug of the set that its cards come from.
    pub card_set: String,
    #[serde(default)]
    pub kind: LeagueKind,
    #[serde(default, rename = "time_zone")]
    pub calendar: Calendar,
    #[serde(default)]
    pub theme: Theme,
    #[serde(default)]
    pub membership: MembershipRules,
    #[serde(default)]
    pub game: GameRules,
    #[serde(default)]
    pub rest: RestRules,
    /// Further rolls by name, which either manager may call for.
    #[serde(default)]
    pub rolls: BTreeMap<String, RollDice>,
    #[serde(default)]
    pub clock: ClockRules,
    #[serde(default)]
    pub deck: DeckRules,
    #[serde(default)]
    pub roster: RosterRules,
    #[serde(default)]
    pub draft: DraftRules,
    #[serde(default)]
    pub moves: MoveRules,
    #[serde(default)]
    pub season: SeasonRules,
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
    #[serde(default)]
    pub chat: ChatRules,
    pub upstream: Option<Upstream>,
    /// Charts by name, for players who have none of their own.
    #[serde(default)]
    pub charts: BTreeMap<String, Chart>,
    #[serde(default)]
    pub own_cards: OwnCardRules,
}

/// How a league's teams come by their players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LeagueKind {
    /// From packs, with any number of copies of a player.
    #[default]
    Collecting,
    /// From a draft, with one owner for each player.
    Franchise,
}

impl LeagueRules {
    pub fn is_franchise(&self) -> bool {
        self.kind == LeagueKind::Franchise
    }
}

/// Who may join a league.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MembershipRules {
    pub admission: Admission,
    /// Whether a manager must have linked a Discord account.
    pub requires_discord: bool,
}

/// Whether anyone may join a league, or only those who are invited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Admission {
    #[default]
    Open,
    Invitation,
}

/// The rules on the field. A game keeps its own copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameRules {
    pub innings: u16,
    pub designated_hitter: bool,
    /// Whether each extra half starts with a man on second.
    pub extra_innings_runner: bool,
    pub contests: ContestRules,
    pub selection: SelectionRules,
    /// Whether a game has fielders, errors, hit batsmen, wild pitches, passed balls and balks.
    pub misplays: bool,
    pub default_ratings: DefaultRatings,
    /// Whether `contests` are those of the card set's own season.
    pub era: bool,
    /// Whether the icons on cards can be used.
    pub icons: bool,
    /// The first inning in which a hitter may come off the bench.
    pub bench_from_inning: u16,
}

impl Default for GameRules {
    fn default() -> Self {
        Self {
            innings: 9,
            designated_hitter: true,
            extra_innings_runner: false,
            contests: ContestRules::USUAL,
            selection: SelectionRules::default(),
            misplays: false,
            default_ratings: DefaultRatings::default(),
            era: false,
            icons: false,
            bench_from_inning: 1,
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

/// A league's time controls, for live and for async games.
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

/// The limits on a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeckRules {
    /// The most points that a deck may have. `None`, written `false`, turns the cap off.
    #[serde(deserialize_with = "number_or_false")]
    pub points_cap: Option<u32>,
    pub max_cards: usize,
    pub min_pitchers: usize,
    /// How many of its pitchers must be starters.
    pub min_starters: usize,
    /// The share of his points that a hitter outside the starting lineup costs.
    pub bench_percent: u8,
    /// No card's printed rarity may be above this.
    pub highest_rarity: Option<Rarity>,
}

impl Default for DeckRules {
    fn default() -> Self {
        Self {
            points_cap: Some(5000),
            max_cards: 26,
            min_pitchers: 1,
            min_starters: 0,
            bench_percent: 100,
            highest_rarity: None,
        }
    }
}

impl DeckRules {
    pub fn allows_rarity_of(self, card: &Card) -> bool {
        self.highest_rarity
            .is_none_or(|highest| card.rarity <= highest)
    }

    /// What a hitter with so many `points` costs on the bench. A fraction is rounded up.
    pub fn bench_points(self, points: u16) -> u32 {
        (u32::from(points) * u32::from(self.bench_percent)).div_ceil(100)
    }
}

/// What a new team starts with, besides its starter pack.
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

/// The cards that a new team is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StarterPackRules {
    pub hitters: usize,
    pub pitchers: usize,
    /// How many of all its pitchers are sure to be starters.
    pub starters: usize,
    /// How many of the hitters and pitchers are uncommon.
    pub uncommon: usize,
    /// How many of them are rare. The rest are common.
    pub rare: usize,
    /// The common pitchers that are added to those.
    pub extra_common_pitchers: usize,
    /// The fewest points that a pack has, with its extra pitchers or without them.
    pub min_points: u32,
    /// The most points that it has, likewise.
    pub max_points: u32,
}

impl Default for StarterPackRules {
    fn default() -> Self {
        Self {
            hitters: 12,
            pitchers: 3,
            starters: 1,
            uncommon: 4,
            rare: 2,
            extra_common_pitchers: 0,
            min_points: 2500,
            max_points: 3500,
        }
    }
}

/// When a league's finished games are archived.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ArchiveRules {
    /// The days from a game's end until it is archived. `None`, written `false`, is never.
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

/// Who may talk at a league's games. Its managers always can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChatRules {
    pub spectators: bool,
}

impl Default for ChatRules {
    fn default() -> Self {
        Self { spectators: true }
    }
}

/// The league's own service. Its key is a secret, and so is kept apart from the file.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upstream {
    #[serde(deserialize_with = "base_url")]
    pub url: Url,
}

/// Reads a limit that `false` turns off.
fn number_or_false<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    if value.as_bool() == Some(false) {
        return Ok(None);
    }
    match value.as_integer().map(u32::try_from) {
        Some(Ok(number)) => Ok(Some(number)),
        _ => Err(de::Error::custom(
            "expected a whole number, or `false` for none",
        )),
    }
}

/// Reads a URL to which paths can be added.
fn base_url<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Url, D::Error> {
    let is_plain = |url: &Url| {
        is_web_url_without_login(url) && url.query().is_none() && url.fragment().is_none()
    };
    match Url::parse(&String::deserialize(deserializer)?) {
        Ok(url) if is_plain(&url) => Ok(url),
        _ => Err(de::Error::custom(
            "expected a URL with no login or query, such as https://league.example",
        )),
    }
}
