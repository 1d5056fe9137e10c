//! A team's abbreviation, colours, logo and division, and whether the computer runs it.

use std::collections::{HashMap, HashSet};

use domain::{competition::Division, image::ImageUrl, theme::Color};
use entity::{
    admin_entry::Action,
    id::TeamId,
    team,
    team_profile::{Column, Entity, Model},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter, Set, TransactionTrait,
};

use crate::{
    App, Code, Result, UserError,
    holdings::leagues,
    people::{accounts::Viewer, roles},
    platform::{sql, text},
};

const LONGEST_ABBREVIATION: usize = 4;

/// The profile of each of `teams`. One that has set nothing has a blank one.
pub async fn of_teams(app: &App, teams: &[TeamId]) -> Result<HashMap<TeamId, Model>> {
    read(&app.db, teams).await
}

pub(crate) async fn read(
    db: &impl ConnectionTrait,
    teams: &[TeamId],
) -> Result<HashMap<TeamId, Model>> {
    let stored = Entity::find()
        .filter(Column::TeamId.eq_any(teams.iter().copied()))
        .all(db)
        .await?;
    let blank = teams.iter().map(|&team| Model::blank(team));
    Ok(blank
        .chain(stored)
        .map(|profile| (profile.team_id, profile))
        .collect())
}

pub(crate) async fn get(db: &impl ConnectionTrait, team: TeamId) -> Result<Model> {
    Ok(Entity::find_by_id(team)
        .one(db)
        .await?
        .unwrap_or(Model::blank(team)))
}

/// Changes a team's profile. The caller holds the team's lock.
pub(crate) async fn edit(
    txn: &DatabaseTransaction,
    team: TeamId,
    change: impl FnOnce(&mut Model),
) -> Result<()> {
    let mut profile = get(txn, team).await?;
    change(&mut profile);
    sql::upsert(txn, profile.into_active_model()).await
}

/// Those of `teams` that the computer runs.
pub(crate) async fn on_autopilot(
    db: &impl ConnectionTrait,
    teams: &[TeamId],
) -> Result<HashSet<TeamId>> {
    let profiles = read(db, teams).await?.into_values();
    Ok(profiles
        .filter(|profile| profile.is_autopilot)
        .map(|profile| profile.team_id)
        .collect())
}

/// The divisions of `teams`, by name. There are none unless every team has one, and they differ.
pub(crate) async fn divisions(
    db: &impl ConnectionTrait,
    teams: &[TeamId],
) -> Result<Vec<Division<TeamId>>> {
    let profiles = read(db, teams).await?;
    let mut divisions = Vec::<Division<TeamId>>::new();
    for &team in teams {
        let Some(name) = profiles
            .get(&team)
            .and_then(|profile| profile.division.clone())
        else {
            return Ok(Vec::new());
        };
        match divisions
            .iter_mut()
            .find(|division| text::searchable(&division.name) == text::searchable(&name))
        {
            Some(division) => division.teams.push(team),
            None => divisions.push(Division {
                name,
                teams: vec![team],
            }),
        }
    }
    if divisions.len() < 2 {
        divisions.clear();
    }
    divisions.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(divisions)
}

/// The team's own abbreviation, or else the first letters of its name.
pub fn abbreviation(name: &str, profile: &Model) -> String {
    let letters = name
        .chars()
        .filter(|letter| letter.is_alphanumeric())
        .take(3);
    profile
        .abbreviation
        .clone()
        .unwrap_or_else(|| letters.flat_map(char::to_uppercase).collect())
}

/// A change to a team. What is `None` stays as it is, and empty text clears all but the name.
pub struct ProfileEdit {
    pub team: TeamId,
    pub name: Option<String>,
    pub abbreviation: Option<String>,
    pub primary_color: Option<String>,
    pub accent_color: Option<String>,
    pub logo_url: Option<String>,
    /// Only a commissioner may change this. A season that has begun keeps its divisions.
    pub division: Option<String>,
}

/// Changes a team, for its GM or a commissioner.
pub async fn update(app: &App, viewer: &Viewer, change: ProfileEdit) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let team = super::present(&txn, change.team, "teamId").await?;
    let is_commissioners_act = !viewer.manages(team.id) || change.division.is_some();
    let by = if is_commissioners_act {
        Some(roles::require_commissioner(app, viewer, team.league_id).await?)
    } else {
        None
    };
    super::lock(&txn, &[team.id]).await?;

    let old = get(&txn, team.id).await?;
    let profile = Model {
        abbreviation: revised(old.abbreviation, change.abbreviation, check_abbreviation)?,
        primary_color: revised(old.primary_color, change.primary_color, |text| {
            check_color("primaryColor", text)
        })?,
        accent_color: revised(old.accent_color, change.accent_color, |text| {
            check_color("accentColor", text)
        })?,
        logo: revised(old.logo, change.logo_url, |text| check_logo(app, text))?,
        division: revised(old.division, change.division, |name| {
            text::name("division", name)
        })?,
        ..old
    };
    sql::upsert(&txn, profile.into_active_model()).await?;

    let name = text::name("name", change.name.as_deref().unwrap_or(&team.name))?;
    if name != team.name
        && team.upstream_id.is_some()
        && leagues::get(&txn, team.league_id)
            .await?
            .rules
            .upstream
            .is_some()
    {
        let message = "The league's own service names this team. Change the name there.";
        return Err(Code::InvalidInput.at("name", message).into());
    }
    if let Some(by) = by {
        let summary = format!("Changed the name, look or division of {}.", team.name);
        by.log_entry(app, Action::RenameTeam, team.id, summary)
            .in_league(team.league_id)
            .log(&txn)
            .await?;
    }
    let renamed = team::ActiveModel {
        name: Set(name),
        ..team.into_active_model()
    };
    let team = renamed.update(&txn).await?;
    txn.commit().await?;
    Ok(team)
}

fn revised(
    old: Option<String>,
    typed: Option<String>,
    check: impl FnOnce(&str) -> Result<String, UserError>,
) -> Result<Option<String>, UserError> {
    match typed.as_deref().map(str::trim) {
        None => Ok(old),
        Some("") => Ok(None),
        Some(text) => check(text).map(Some),
    }
}

fn check_abbreviation(text: &str) -> Result<String, UserError> {
    if text.chars().count() > LONGEST_ABBREVIATION || !text.chars().all(char::is_alphanumeric) {
        let message =
            format!("An abbreviation is up to {LONGEST_ABBREVIATION} letters and digits.");
        return Err(Code::InvalidInput.at("abbreviation", message));
    }
    Ok(text.to_uppercase())
}

fn check_color(field: &str, text: &str) -> Result<String, UserError> {
    match Color::try_from(text.to_owned()) {
        Ok(color) => Ok(color.to_string()),
        Err(_) => {
            Err(Code::InvalidInput.at(field, "A colour is # and six hex digits, such as #14305a."))
        }
    }
}

fn check_logo(app: &App, text: &str) -> Result<String, UserError> {
    let Ok(image) = ImageUrl::try_from(text.to_owned()) else {
        return Err(Code::InvalidInput.at(
            "logoUrl",
            "A logo is the http or https address of a picture.",
        ));
    };
    match app.image_hosts.show(Some(&image)) {
        Some(url) => Ok(url.into()),
        None => Err(Code::HostNotAllowed.at(
            "logoUrl",
            "The operator does not allow pictures from this host.",
        )),
    }
}
