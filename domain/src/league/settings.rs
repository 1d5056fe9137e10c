//! A league's settings as a form shows them: each with a name, an explanation and a kind of value.

use std::sync::LazyLock;

use serde::Deserialize;
use toml::{Table, Value};

use super::{LeagueKind, LeagueRules, stored};

static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        groups: Vec<Group>,
    }
    let file: File = toml::from_str(include_str!("../../../data/settings.toml"))
        .expect("a test reads the settings' file");
    file.groups
});

/// Settings that belong together.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub title: String,
    /// The one kind of league that has these settings, unless both do.
    only: Option<LeagueKind>,
    pub settings: Vec<Setting>,
}

/// One setting of a league's file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    /// The dotted key, such as `deck.max_cards`.
    pub key: String,
    pub label: String,
    pub help: String,
    pub kind: SettingKind,
    /// The values that it may have, each with its label.
    #[serde(default)]
    pub choices: Vec<(String, String)>,
}

/// How a setting's value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SettingKind {
    Switch,
    Number,
    /// A number, or nothing for no limit.
    Limit,
    Choice,
    Text,
    Color,
    /// Numbers or choices, with commas between them.
    List,
}

/// The groups of settings that a league of this kind has, in the order of the form.
pub fn groups(kind: LeagueKind) -> impl Iterator<Item = &'static Group> {
    GROUPS
        .iter()
        .filter(move |group| group.only.is_none_or(|only| only == kind))
}

/// The setting with this key, if such a league has it.
pub fn find(kind: LeagueKind, key: &str) -> Option<&'static Setting> {
    groups(kind)
        .flat_map(|group| &group.settings)
        .find(|setting| setting.key == key)
}

/// Every setting of a league, with its defaults filled in.
pub struct Values(Table);

impl Values {
    pub fn of(rules: &LeagueRules) -> Result<Self, stored::StoredRulesError> {
        Ok(Self(stored::write(rules)?.parse()?))
    }

    /// The value or the table that a dotted key names.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let mut parts = key.split('.');
        let first = self.0.get(parts.next()?)?;
        parts.try_fold(first, |table, part| table.get(part))
    }

    /// The setting as it is typed in a form.
    pub fn text(&self, setting: &Setting) -> String {
        match self.get(&setting.key) {
            Some(Value::Boolean(false)) if setting.kind == SettingKind::Limit => String::new(),
            Some(value) => as_typed(value),
            None => String::new(),
        }
    }
}

fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

impl Setting {
    /// The value that was typed, or `None` for one that is to be left out of the file.
    ///
    /// Text that is not of the setting's kind stays text, so that the file's own check names it.
    pub fn read(&self, typed: &str) -> Option<Value> {
        let typed = typed.trim();
        let number_or_text = |text: &str| {
            text.parse::<i64>()
                .map_or_else(|_| text.into(), Value::Integer)
        };
        match self.kind {
            SettingKind::Limit if typed.is_empty() => Some(false.into()),
            SettingKind::Text | SettingKind::Choice if typed.is_empty() => None,
            SettingKind::Text | SettingKind::Choice | SettingKind::Color => Some(typed.into()),
            SettingKind::Switch => {
                Some(typed.parse().map_or_else(|_| typed.into(), Value::Boolean))
            }
            SettingKind::Number | SettingKind::Limit => Some(number_or_text(typed)),
            SettingKind::List => {
                let items = typed.split([',', ';', ' ']).filter(|item| !item.is_empty());
                Some(Value::Array(items.map(number_or_text).collect()))
            }
        }
    }
}
