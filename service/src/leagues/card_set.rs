//! Which set a league draws its cards from.

use entity::{id::LeagueId, league, league_version};
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
    QuerySelect,
};

use super::League;
use crate::{App, Error, Result, sql::statement};

pub(crate) async fn using_card_set(db: &impl ConnectionTrait, slug: &str) -> Result<Vec<League>> {
    let mut leagues = super::load(db, league::Entity::find()).await?;
    leagues.retain(|league| league.rules.card_set == slug);
    Ok(leagues)
}

/// As the league's next version, with the rest of its file as it was written. False if it uses the set already.
pub(crate) async fn use_card_set(
    app: &App,
    txn: &DatabaseTransaction,
    id: LeagueId,
    slug: &str,
) -> Result<bool> {
    league::Entity::find_by_id(id).lock(sea_orm::sea_query::LockType::NoKeyUpdate).one(txn).await?;
    let league = super::get(txn, id).await?;
    if league.rules.card_set == slug {
        return Ok(false);
    }
    let mut file: toml_edit::DocumentMut =
        super::source(txn, id, league.version).await?.source.parse().map_err(Error::internal)?;
    file["card_set"] = toml_edit::value(slug);
    let version = league.version + 1;
    let row = league_version::Model {
        league_id: id,
        version,
        source: file.to_string(),
        created_at: app.clock.now(),
    };
    row.into_active_model().insert(txn).await?;
    txn.execute_raw(statement(
        "UPDATE leagues SET version = $2 WHERE id = $1",
        [id.into(), version.into()],
    ))
    .await?;
    Ok(true)
}
