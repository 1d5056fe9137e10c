//! The achievements that a user can earn, which are data.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

/// Something that is counted for each user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Counter {
    Logins,
    Trades,
    Crafts,
    Games,
    Wins,
    HomeRuns,
}

/// A badge that a user earns when one of their counters reaches `needed`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Achievement {
    pub name: String,
    pub counter: Counter,
    pub needed: i32,
    /// What its holder may claim, once.
    pub xp: i32,
}

/// Every achievement, by key.
pub fn achievements() -> &'static BTreeMap<String, Achievement> {
    static ALL: LazyLock<BTreeMap<String, Achievement>> = LazyLock::new(|| {
        toml::from_str(include_str!("../../../data/achievements.toml"))
            .expect("a test reads the same file")
    });
    &ALL
}
