//! A league's settings, as a form shows them.

use async_graphql::{Context, Enum, InputObject, SimpleObject};
use domain::league::{
    LeagueRules,
    settings::{self, Setting, Values},
};
use entity::id::LeagueId;
use service::holdings::{cards, league_versions::form::TypedSetting};

use crate::{
    fault::Result,
    schema::{context::RequestContext, cost, list::List},
};

/// Settings that belong together.
#[derive(SimpleObject)]
pub(super) struct LeagueSettingGroup {
    /// Its heading.
    title: &'static str,
    /// Its settings, in the order of the form.
    #[graphql(complexity = "cost::list(child_complexity)")]
    settings: List<LeagueSetting>,
}

impl LeagueSettingGroup {
    /// The form for these rules. `league` is theirs, unless it has yet to be founded.
    pub async fn list(
        context: &Context<'_>,
        rules: &LeagueRules,
        league: Option<LeagueId>,
    ) -> Result<List<Self>> {
        let values =
            Values::of(rules).map_err(|error| service::Error::Internal(error.to_string()))?;
        let sets = cards::sets_open_to(context.app(), league).await?;
        let sets: Vec<_> = sets.into_iter().map(|set| (set.slug, set.name)).collect();

        let shown = |setting: &'static Setting| {
            let choices = if setting.key == "card_set" {
                &sets
            } else {
                &setting.choices
            };
            LeagueSetting {
                key: &setting.key,
                label: &setting.label,
                help: &setting.help,
                kind: setting.kind.into(),
                value: values.text(setting),
                choices: choices
                    .iter()
                    .cloned()
                    .map(|(value, label)| LeagueSettingChoice { value, label })
                    .collect(),
            }
        };
        let group = |group: &'static settings::Group| Self {
            title: &group.title,
            settings: group.settings.iter().map(shown).collect(),
        };
        Ok(settings::groups(rules.kind).map(group).collect())
    }
}

/// One setting of a league.
#[derive(SimpleObject)]
struct LeagueSetting {
    /// Its dotted key in the league's file, such as `draft.rounds`.
    key: &'static str,
    /// Its name for people.
    label: &'static str,
    /// What it does.
    help: &'static str,
    /// How its value is written.
    kind: LeagueSettingKind,
    /// Its value, as it would be typed.
    value: String,
    /// The values that a CHOICE may have. Empty for other kinds.
    choices: List<LeagueSettingChoice>,
}

/// A value that a setting may have.
#[derive(SimpleObject)]
struct LeagueSettingChoice {
    /// What to send.
    value: String,
    /// What to show.
    label: String,
}

/// How a setting's value is written.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "settings::SettingKind")]
enum LeagueSettingKind {
    /// `true` or `false`.
    Switch,
    /// A whole number.
    Number,
    /// A whole number, or empty for no limit.
    Limit,
    /// One of its `choices`.
    Choice,
    /// One line.
    Text,
    /// `#rrggbb`.
    Color,
    /// Several values, with commas between them.
    List,
}

/// A new value for a setting.
#[derive(InputObject)]
pub(super) struct LeagueSettingInput {
    /// The `key` of a `LeagueSetting`.
    key: String,
    /// The value, as its kind says.
    value: String,
}

pub(super) fn typed(settings: Vec<LeagueSettingInput>) -> Vec<TypedSetting> {
    settings
        .into_iter()
        .map(|LeagueSettingInput { key, value }| TypedSetting { key, value })
        .collect()
}
