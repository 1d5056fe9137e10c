//! Changes a league's file from a form. Its comments, and whatever the form does not touch, stay.

use domain::league::{
    LeagueKind, LeagueRules, Mistake,
    settings::{self, Values},
};
use entity::id::LeagueId;
use serde::Serialize;
use toml_edit::{DocumentMut, Item};

use super::Change;
use crate::{
    App, Code, Error, Result, UserError,
    holdings::leagues::{self, League},
    people::accounts::Viewer,
};

const MOST_SETTINGS: usize = 200;
const LONGEST_VALUE: usize = 2000;

/// One setting, as it was typed.
#[derive(Clone, Serialize)]
pub struct TypedSetting {
    pub key: String,
    pub value: String,
}

impl TypedSetting {
    pub(crate) fn new(key: &str, value: impl ToString) -> Self {
        Self {
            key: key.into(),
            value: value.to_string(),
        }
    }
}

/// Changes some of a league's settings, which makes the next version of its rules.
pub async fn set(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    typed: &[TypedSetting],
    base_version: Option<i32>,
) -> Result<League> {
    let (league, _) = leagues::run_by(app, viewer, id).await?;
    let source = super::source_of(app, id, league.version).await?;
    let change = Change {
        source: with_settings(&source, &league.rules, typed)?,
        base_version: base_version.or(Some(league.version)),
        is_dry_run: false,
    };
    super::apply_as_commissioner(app, viewer, id, change).await
}

/// The file `source`, whose rules are `rules`, with these settings. A mistake is named by its label.
pub(crate) fn with_settings(
    source: &str,
    rules: &LeagueRules,
    typed: &[TypedSetting],
) -> Result<String> {
    if typed.len() > MOST_SETTINGS
        || typed
            .iter()
            .any(|setting| setting.value.len() > LONGEST_VALUE)
    {
        return Err(Code::InvalidInput
            .at("settings", "This is far more than a league's settings.")
            .into());
    }
    let values = Values::of(rules).map_err(Error::internal)?;
    let mut file: DocumentMut = source.parse().map_err(Error::internal)?;
    for (index, TypedSetting { key, value }) in typed.iter().enumerate() {
        let Some(setting) = settings::find(rules.kind, key) else {
            return Err(Code::InvalidInput
                .at(
                    &format!("settings.{index}.key"),
                    "This kind of league has no such setting.",
                )
                .into());
        };
        // A clock is stated whole or not at all.
        if let Some((table, _)) = key
            .rsplit_once('.')
            .filter(|(table, _)| table.starts_with("clock."))
            && item_at(&mut file, table).is_none()
        {
            write(&mut file, table, values.get(table))?;
        }
        write(&mut file, key, setting.read(value))?;
    }

    let source = file.to_string();
    match LeagueRules::parse(&source) {
        Ok(_) => Ok(source),
        Err(mistakes) => Err(Error::Refused(
            mistakes
                .0
                .iter()
                .map(|mistake| labelled(rules.kind, mistake))
                .collect(),
        )),
    }
}

/// The item that a dotted key names. A table on the way to it is added if the file lacks it.
fn item_at<'a>(file: &'a mut DocumentMut, key: &str) -> &'a mut Item {
    key.split('.').fold(file.as_item_mut(), |table, part| {
        if table.is_none() {
            *table = toml_edit::table();
        }
        &mut table[part]
    })
}

fn write(file: &mut DocumentMut, key: &str, value: Option<impl ToString>) -> Result<()> {
    let item = item_at(file, key);
    let Some(value) = value else {
        *item = Item::None;
        return Ok(());
    };
    let mut value: toml_edit::Value = value.to_string().parse().map_err(Error::internal)?;
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Ok(())
}

fn labelled(kind: LeagueKind, mistake: &Mistake) -> UserError {
    let message = match settings::find(kind, &mistake.key) {
        Some(setting) => format!("{}: {}.", setting.label, mistake.message),
        None => mistake.to_string(),
    };
    UserError {
        field: vec!["settings".into(), mistake.key.clone()],
        ..Code::InvalidRules.at("", message)
    }
}
