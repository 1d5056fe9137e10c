//! Leagues, each with the current version of its rules.

mod new_version;
pub mod upstream_key;

pub(crate) use new_version::add_version;
mod card_set;
pub mod webhook;

use std::sync::LazyLock;

pub(crate) use card_set::{use_card_set, using_card_set};
use domain::league::LeagueRules;
use entity::{id::LeagueId, league, league_version};
use moka::sync::Cache;
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select,
};

use crate::{
    App, Code, Error, Result,
    people::{accounts::Viewer, admin_log::Official, roles},
};

/// Where a new user's first team goes unless they name another league.
pub const DEFAULT_LEAGUE: &str = "dynasty";
/// So that they can be a plain list.
pub(crate) const MOST_LEAGUES: u64 = 100;

#[derive(Clone, Debug)]
pub struct League {
    pub id: LeagueId,
    pub version: i32,
    pub rules: LeagueRules,
}

pub async fn all(app: &App) -> Result<Vec<League>> {
    load(
        &app.db,
        league::Entity::find()
            .order_by_asc(league::Column::Slug)
            .limit(MOST_LEAGUES),
    )
    .await
}

pub async fn by_ids(app: &App, ids: &[LeagueId]) -> Result<Vec<League>> {
    many(&app.db, ids.iter().copied()).await
}

pub async fn by_slug(app: &App, slug: &str) -> Result<Option<League>> {
    if slug.contains('\0') {
        return Ok(None);
    }
    Ok(load(
        &app.db,
        league::Entity::find().filter(league::Column::Slug.eq(slug)),
    )
    .await?
    .pop())
}

pub async fn default(app: &App) -> Result<League> {
    let league = by_slug(app, DEFAULT_LEAGUE).await?;
    league.ok_or_else(|| Error::internal(format!("the league `{DEFAULT_LEAGUE}` is missing")))
}

/// The league that the input's `league` field names.
pub(crate) async fn named(app: &App, slug: &str) -> Result<League> {
    Ok(by_slug(app, slug)
        .await?
        .ok_or_else(|| Code::LeagueNotFound.at("league", "There is no such league."))?)
}

/// The league that the input's `leagueId` field names.
pub(crate) async fn found(app: &App, id: LeagueId) -> Result<League> {
    Ok(many(&app.db, [id])
        .await?
        .pop()
        .ok_or_else(|| Code::LeagueNotFound.at("leagueId", "There is no such league."))?)
}

/// The league that the input's `leagueId` field names, if the viewer is its commissioner.
pub async fn run_by(app: &App, viewer: &Viewer, id: LeagueId) -> Result<(League, Official)> {
    Ok((
        found(app, id).await?,
        roles::require_commissioner(app, viewer, id).await?,
    ))
}

/// With the rules of an earlier version.
pub(crate) async fn as_of(db: &impl ConnectionTrait, id: LeagueId, version: i32) -> Result<League> {
    parse(source(db, id, version).await?)
}

pub(crate) async fn source(
    db: &impl ConnectionTrait,
    id: LeagueId,
    version: i32,
) -> Result<league_version::Model> {
    let row = league_version::Entity::find_by_id((id, version))
        .one(db)
        .await?;
    row.ok_or_else(|| Error::internal(format!("version {version} of {id} is missing")))
}

pub(crate) async fn many(
    db: &impl ConnectionTrait,
    ids: impl IntoIterator<Item = LeagueId>,
) -> Result<Vec<League>> {
    load(
        db,
        league::Entity::find().filter(league::Column::Id.is_in(ids)),
    )
    .await
}

/// The league that a row refers to.
pub(crate) async fn get(db: &impl ConnectionTrait, id: LeagueId) -> Result<League> {
    many(db, [id])
        .await?
        .pop()
        .ok_or_else(|| Error::internal(format!("{id} is missing")))
}

pub(crate) async fn load(
    db: &impl ConnectionTrait,
    query: Select<league::Entity>,
) -> Result<Vec<League>> {
    let versions = query
        .find_also_related(league_version::Entity)
        .all(db)
        .await?
        .into_iter()
        .filter_map(|(_, version)| version);
    versions.map(parse).collect()
}

fn parse(row: league_version::Model) -> Result<League> {
    /// By the file's text, so it cannot be stale.
    static PARSED: LazyLock<Cache<String, LeagueRules>> =
        LazyLock::new(|| Cache::new(2 * MOST_LEAGUES));

    let rules = PARSED.try_get_with_by_ref(&row.source, || LeagueRules::parse(&row.source));
    Ok(League {
        id: row.league_id,
        version: row.version,
        rules: rules.map_err(Error::internal)?,
    })
}
