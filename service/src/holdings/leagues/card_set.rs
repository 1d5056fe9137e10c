//! Which set a league draws its cards from.

use entity::{card_set, id::LeagueId, league};
use sea_orm::{ConnectionTrait, DatabaseTransaction, EntityTrait};

use super::{League, storage};
use crate::{App, Error, Result};

pub(crate) async fn using_card_set(db: &impl ConnectionTrait, slug: &str) -> Result<Vec<League>> {
    let mut leagues = storage::load_readable(db, league::Entity::find()).await?;
    leagues.retain(|league| league.rules.card_set == slug);
    Ok(leagues)
}

/// Gives the league a new version that uses this set, and is otherwise the same. It is false if the
/// league uses the set already.
///
/// The caller has locked the sets.
pub(crate) async fn use_card_set(
    app: &App,
    txn: &DatabaseTransaction,
    id: LeagueId,
    set: &card_set::Model,
) -> Result<bool> {
    let slug = set.slug.as_str();
    let mut league = super::get(txn, id).await?;
    if league.rules.card_set == slug {
        return Ok(false);
    }
    let source = storage::source(txn, id, league.version).await?;
    let mut file: toml_edit::DocumentMut = source.parse().map_err(Error::internal)?;
    file["card_set"] = toml_edit::value(slug);
    league.rules.card_set = slug.into();
    league.rules.take_era(set.era());
    league.version += 1;
    storage::add_version(txn, &league, file.to_string(), app.clock.now()).await?;
    Ok(true)
}
