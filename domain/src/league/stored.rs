//! A league's rules as they are stored: in the layout of its file, with every setting written out.
//!
//! They are read back without the bounds that [`LeagueRules::parse`] checks, so a release that
//! changes a default or a bound changes no stored league. A release that adds, renames or drops a
//! setting raises [`FORMAT`], and keeps a way to read each earlier format in [`read`].

use std::collections::BTreeMap;

use serde::Serialize;
use toml::{Table, Value};

use super::{
    Admission, ArchiveRules, ChatRules, ClockRules, DeckRules, LeagueRules, MembershipRules,
    NewTeamRules, OwnCardRules, StarterPackRules, Upstream,
};
use crate::{
    economy::{CraftingRules, MarketRules, PackOffer, PackRules, TradeRules},
    feats::FeatRules,
    pots::PotRules,
    progression::RewardRules,
    rating::RankedRules,
    theme::Theme,
};

/// The format that [`write()`] writes.
pub const FORMAT: i16 = 2;

/// Why rules could not be stored, or read back.
#[derive(Debug, thiserror::Error)]
pub enum StoredRulesError {
    #[error("the rules are stored in format {0}, and this release reads up to format {FORMAT}")]
    UnknownFormat(i16),
    #[error("the stored rules are damaged: {0}")]
    Unreadable(#[from] toml::de::Error),
    #[error("the rules cannot be written: {0}")]
    Unwritable(#[from] toml::ser::Error),
}

/// Reads what [`write()`] wrote, in this release or an earlier one.
pub fn read(format: i16, text: &str) -> Result<LeagueRules, StoredRulesError> {
    match format {
        1 => {
            let mut settings: Table = ADDED_IN_FORMAT_2.parse()?;
            overlay(&mut settings, text.parse()?);
            read(2, &toml::to_string(&settings)?)
        }
        2 => Ok(toml::from_str(text)?),
        _ => Err(StoredRulesError::UnknownFormat(format)),
    }
}

/// Reads a version from the time when only its file was stored, with the defaults of that time.
pub fn read_bare_file(source: &str) -> Result<LeagueRules, StoredRulesError> {
    let mut settings: Table = DEFAULTS_OF_BARE_FILES.parse()?;
    overlay(&mut settings, source.parse()?);
    read(1, &toml::to_string(&settings)?)
}

fn overlay(base: &mut Table, stated: Table) {
    for (key, value) in stated {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(stated)) => overlay(inner, stated),
            (_, value) => {
                base.insert(key, value);
            }
        }
    }
}

/// Makes a table with a key for each field of a struct. `as` gives a field another key, and `=`
/// another form.
///
/// The pattern names every field, so a new setting does not compile until it is stored too.
macro_rules! table {
    ($settings:expr => $kind:ident { $($field:ident $(as $key:literal)? $(= $form:expr)?),* $(,)? }) => {{
        let $kind { $($field),* } = $settings;
        let mut table = Table::new();
        $(
            $(let $field = $form;)?
            table.extend(entry(key!($field $(as $key)?), $field)?);
        )*
        table
    }};
    }

macro_rules! key {
    ($field:ident) => {
        stringify!($field)
    };
    ($field:ident as $key:literal) => {
        $key
    };
}

/// A table of one setting. TOML has no null, so the table is empty if the setting is `None`.
fn entry(key: &str, setting: impl Serialize) -> Result<Table, toml::ser::Error> {
    Table::try_from(BTreeMap::from([(key, setting)]))
}

/// Writes every setting, in [`FORMAT`].
pub fn write(rules: &LeagueRules) -> Result<String, StoredRulesError> {
    let settings = table!(rules => LeagueRules {
        format,
        slug,
        name,
        card_set,
        kind,
        calendar as "time_zone" = calendar.time_zone(),
        theme = table!(theme => Theme {
            primary_color = primary_color.to_string(),
            accent_color = accent_color.to_string(),
            logo,
        }),
        membership = table!(membership => MembershipRules {
            admission = match admission {
                Admission::Open => "open",
                Admission::Invitation => "invitation",
            },
            requires_discord,
        }),
        game,
        rest,
        rolls,
        clock = table!(clock => ClockRules { live, correspondence as "async" }),
        deck = table!(deck => DeckRules {
            points_cap = number_or_false(*points_cap),
            max_cards,
            min_pitchers,
            min_starters,
            bench_percent,
            highest_rarity,
        }),
        roster,
        draft,
        moves,
        season,
        new_team = table!(new_team => NewTeamRules { coins, rating }),
        starter_pack = table!(starter_pack => StarterPackRules {
            hitters,
            pitchers,
            starters,
            uncommon = as_toml_integer(*uncommon),
            rare = as_toml_integer(*rare),
            extra_common_pitchers,
            min_points,
            max_points,
        }),
        packs = table!(packs => PackRules {
            enabled,
            cards,
            standard = table!(standard => PackOffer { price, odds }),
            premium = table!(premium => PackOffer { price, odds }),
            quick_sell,
        }),
        crafting = table!(crafting => CraftingRules {
            copies_for_one, copies_for_two, xp, xp_a_rarity,
        }),
        market = table!(market => MarketRules {
            enabled, fee_percent, listing_days, games_required,
        }),
        trades = table!(trades => TradeRules { offer_days, needs_approval }),
        rewards = table!(rewards => RewardRules {
            coins, win_coins, games_a_day, first_inning_that_counts,
        }),
        absence,
        ranked = table!(ranked => RankedRules { k_factor, window, window_a_second, hide_advice }),
        gauntlet,
        feats = table!(feats => FeatRules { enabled, coins }),
        pots = table!(pots => PotRules { enabled, call, largest_stake }),
        archive = table!(archive => ArchiveRules { after_days = number_or_false(*after_days) }),
        chat = table!(chat => ChatRules { spectators }),
        upstream = match upstream {
            Some(upstream) => Some(table!(upstream => Upstream { url = url.as_str() })),
            None => None,
        },
        charts,
        own_cards = table!(own_cards => OwnCardRules {
            points, on_base, speed, fielding, control, starter_ip, reliever_ip,
            hitter_chart, pitcher_chart,
        }),
    });
    Ok(toml::to_string(&settings)?)
}

/// These counts have no upper bound, and any that is above the size of a pack means the same.
fn as_toml_integer(count: usize) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

fn number_or_false(number: Option<u32>) -> Value {
    number.map_or(Value::Boolean(false), Value::from)
}

/// How leagues played before these settings existed.
const ADDED_IN_FORMAT_2: &str = r#"
kind = "collecting"
rest = { rule = "starts", rotation = 5 }
deck = { min_starters = 0, bench_percent = 100 }
starter_pack = { starters = 1 }
chat = { spectators = true }

[game]
misplays = false
era = false
icons = false
bench_from_inning = 1
contests = { extra_base = 0, tag_up = 0, jump = 20, pick_off = 0, bunt = 0, hard_chance = 2, line_drive = 0 }
"#;

/// The defaults of the releases that stored only a league's file. They must not follow today's.
const DEFAULTS_OF_BARE_FILES: &str = r##"
time_zone = "UTC"
theme = { primary_color = "#1f2937", accent_color = "#fbbf24" }
membership = { admission = "open", requires_discord = false }
deck = { points_cap = 5000, max_cards = 26, min_pitchers = 1 }
new_team = { coins = 1000, rating = 1200 }
crafting = { copies_for_one = 3, copies_for_two = 5, xp = 50, xp_a_rarity = 25 }
market = { enabled = true, fee_percent = 5, listing_days = 7, games_required = 0 }
trades = { offer_days = 3, needs_approval = false }
rewards = { coins = 50, win_coins = 50, games_a_day = 5, first_inning_that_counts = 5 }
ranked = { k_factor = 32, window = 100, window_a_second = 5, hide_advice = false }
gauntlet = { enabled = true, wins = 10, losses = 2, entry_fee = 100, win_coins = 25 }
feats = { enabled = true, coins = 10 }
pots = { enabled = false, call = 50, largest_stake = 10000 }
archive = { after_days = 365 }

[game]
innings = 9
designated_hitter = true
extra_innings_runner = false
selection = { dice = [20], pitch_picks_card = true }

[game.contests]
hit_and_run = 3
going_home = 5
two_outs = 5
steal_of_second = 0
steal_of_third = 5
double_play = 0
outfield_shift = 3

[clock]
live = { decision_seconds = 15, bank_seconds = 120 }
async = { decision_seconds = 86400, bank_seconds = 0 }

[starter_pack]
hitters = 12
pitchers = 3
uncommon = 4
rare = 2
extra_common_pitchers = 0
min_points = 2500
max_points = 3500

[packs]
enabled = true
cards = 5
standard = { price = 200, odds = [700, 220, 65, 13, 2] }
premium = { price = 600, odds = [350, 350, 210, 70, 20] }
quick_sell = [8, 20, 50, 150, 400]

[absence]
on_expiry = "bench_coach"
live_expiries = 10
async_expiries = 3
return_seconds = 60
live_lobby_minutes = 60
async_lobby_days = 7

[own_cards]
points = 150
on_base = 10
speed = 14
fielding = 1
control = 3
starter_ip = 6
reliever_ip = 1
hitter_chart = "SO 1-2, GB 3-4, FB 5-6, BB 7-10, 1B 11-16, 2B 17-18, HR 19-20"
pitcher_chart = "PU 1-2, SO 3-7, GB 8-12, FB 13-16, BB 17, 1B 18-19, 2B 20"
"##;
