//! Leagues, each with the current version of its rules.

pub(crate) mod admission;
mod card_set;
pub mod discord_server;
mod storage;
pub mod upstream_key;
pub mod webhook;

pub(crate) use card_set::{use_card_set, using_card_set};
use domain::league::LeagueRules;
use entity::{id::LeagueId, league};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
pub(crate) use storage::{add_version, as_of, insert_version, source, store_missing_rules};

use crate::{
    App, Code, Error, Result,
    people::{accounts::Viewer, admin_log::Official, roles},
};

/// A new user's first team goes into this league, unless they name another.
pub const DEFAULT_LEAGUE: &str = "dynasty";
/// The limit lets the API give the leagues as a plain list.
pub(crate) const MOST_LEAGUES: u64 = 100;

/// A league at one version of its rules.
#[derive(Clone, Debug)]
pub struct League {
    pub id: LeagueId,
    pub version: i32,
    pub rules: LeagueRules,
}

impl League {
    /// Refuses, with `otherwise`, what only a collecting league has.
    pub(crate) fn require_collecting(&self, otherwise: &str) -> Result<()> {
        if self.rules.is_franchise() {
            return Err(Code::FeatureDisabled.at("", otherwise).into());
        }
        Ok(())
    }
}

/// Every league that can be read, in the order of their slugs.
pub async fn all(app: &App) -> Result<Vec<League>> {
    let query = league::Entity::find()
        .order_by_asc(league::Column::Slug)
        .limit(MOST_LEAGUES);
    storage::load_readable(&app.db, query).await
}

/// Those of these leagues that exist and can be read.
pub async fn by_ids(app: &App, ids: &[LeagueId]) -> Result<Vec<League>> {
    let query = league::Entity::find().filter(league::Column::Id.is_in(ids.iter().copied()));
    storage::load_readable(&app.db, query).await
}

pub async fn by_slug(app: &App, slug: &str) -> Result<Option<League>> {
    // Postgres refuses text that holds a NUL.
    if slug.contains('\0') {
        return Ok(None);
    }
    find_by_slug(&app.db, slug).await
}

pub(crate) async fn find_by_slug(db: &impl ConnectionTrait, slug: &str) -> Result<Option<League>> {
    let query = league::Entity::find().filter(league::Column::Slug.eq(slug));
    Ok(storage::load(db, query).await?.pop())
}

/// The league that [`DEFAULT_LEAGUE`] names.
pub async fn default(app: &App) -> Result<League> {
    let league = by_slug(app, DEFAULT_LEAGUE).await?;
    league.ok_or_else(|| Error::missing(format!("the league `{DEFAULT_LEAGUE}`")))
}

/// The league that the input's `league` field names.
pub(crate) async fn named(app: &App, slug: &str) -> Result<League> {
    by_slug(app, slug).await?.ok_or_else(|| not_found("league"))
}

/// The league that the input's `leagueId` field names.
pub(crate) async fn found(app: &App, id: LeagueId) -> Result<League> {
    let league = many(&app.db, [id]).await?.pop();
    league.ok_or_else(|| not_found("leagueId"))
}

fn not_found(field: &str) -> Error {
    Code::LeagueNotFound
        .at(field, "There is no such league.")
        .into()
}

/// The league that the input's `leagueId` field names, if the viewer is its commissioner.
pub async fn run_by(app: &App, viewer: &Viewer, id: LeagueId) -> Result<(League, Official)> {
    let league = found(app, id).await?;
    let commissioner = roles::require_commissioner(app, viewer, id).await?;
    Ok((league, commissioner))
}

/// Those of these leagues that exist. It fails if any of them cannot be read.
pub(crate) async fn many(
    db: &impl ConnectionTrait,
    ids: impl IntoIterator<Item = LeagueId>,
) -> Result<Vec<League>> {
    let query = league::Entity::find().filter(league::Column::Id.is_in(ids));
    storage::load(db, query).await
}

/// The league that a row refers to.
pub(crate) async fn get(db: &impl ConnectionTrait, id: LeagueId) -> Result<League> {
    let league = many(db, [id]).await?.pop();
    league.ok_or_else(|| Error::missing(id))
}
