//! Which set a league draws its cards from.

use entity::{id::LeagueId, league};
use sea_orm::{ConnectionTrait, DatabaseTransaction, EntityTrait};

use super::League;
use crate::{App, Error, Result};

pub(crate) async fn using_card_set(db: &impl ConnectionTrait, slug: &str) -> Result<Vec<League>> {
    let mut leagues = super::load(db, league::Entity::find()).await?;
    leagues.retain(|league| league.rules.card_set == slug);
    Ok(leagues)
}

/// As the league's next version, with the rest of its file as it was written. False if it uses the set already.
/// The caller has locked the sets.
pub(crate) async fn use_card_set(
    app: &App,
    txn: &DatabaseTransaction,
    id: LeagueId,
    slug: &str,
) -> Result<bool> {
    let league = super::get(txn, id).await?;
    if league.rules.card_set == slug {
        return Ok(false);
    }
    let mut file: toml_edit::DocumentMut = super::source(txn, id, league.version)
        .await?
        .source
        .parse()
        .map_err(Error::internal)?;
    file["card_set"] = toml_edit::value(slug);
    super::add_version(
        txn,
        id,
        league.version + 1,
        file.to_string(),
        app.clock.now(),
    )
    .await?;
    Ok(true)
}
