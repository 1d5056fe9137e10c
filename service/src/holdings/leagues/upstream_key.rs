//! The key that a league's own service is called with. It is a secret, so it is not in the league's
//! file, and is never shown.

use entity::{
    admin_entry::Action,
    id::LeagueId,
    upstream_key::{Column, Entity, Model},
};
use sea_orm::{
    DatabaseTransaction, EntityTrait, IntoActiveModel, TransactionTrait, sea_query::OnConflict,
};

use super::League;
use crate::{App, Code, Result, people::admin_log::Official};

const LONGEST_KEY: usize = 500;

/// Sets the league's key, or removes it if `key` is `None`.
pub async fn set_key(app: &App, by: Official, league: LeagueId, key: Option<&str>) -> Result<()> {
    let key = key.map(check).transpose()?;
    let txn = app.db.begin().await?;
    let summary = match key {
        Some(key) => {
            store(&txn, league, key).await?;
            "Set the key of the league's own service."
        }
        None => {
            Entity::delete_by_id(league).exec(&txn).await?;
            "Removed the key of the league's own service."
        }
    };
    by.log_entry(app, Action::SetUpstreamKey, league, summary.into())
        .in_league(league)
        .log(&txn)
        .await?;
    Ok(txn.commit().await?)
}

fn check(key: &str) -> Result<String> {
    let key = key.trim();
    let is_printable = key.bytes().all(|byte| byte.is_ascii_graphic());
    if !is_printable || !(1..=LONGEST_KEY).contains(&key.len()) {
        let message = format!("A key is 1 to {LONGEST_KEY} ASCII characters, with no spaces.");
        return Err(Code::InvalidInput.at("key", message).into());
    }
    Ok(key.into())
}

async fn store(txn: &DatabaseTransaction, league_id: LeagueId, key: String) -> Result<()> {
    let mut replace = OnConflict::column(Column::LeagueId);
    replace.update_column(Column::Key);
    Entity::insert(Model { league_id, key }.into_active_model())
        .on_conflict(replace)
        .exec_without_returning(txn)
        .await?;
    Ok(())
}

/// Removes the key if new rules name another host, so that a change of rules cannot send the key
/// there.
pub(crate) async fn forget_key_if_moved(
    txn: &DatabaseTransaction,
    old: &League,
    new: &League,
) -> Result<()> {
    let host = |league: &League| Some(league.rules.upstream.as_ref()?.url.origin());
    if host(old).is_some() && host(old) != host(new) {
        Entity::delete_by_id(old.id).exec(txn).await?;
    }
    Ok(())
}
