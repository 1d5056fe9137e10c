//! The key that the service is called with. It is a secret, so it is not in the league's file, and is never shown.

use entity::{admin_entry::Action, id::LeagueId};
use sea_orm::{ConnectionTrait, DatabaseTransaction, TransactionTrait};

use super::League;
use crate::{App, Code, Result, people::admin_log::Official, platform::sql::statement};

const LONGEST_KEY: usize = 500;
const FORGET: &str = "DELETE FROM upstream_keys WHERE league_id = $1";

/// `None` removes it.
pub async fn set_key(app: &App, by: Official, league: LeagueId, key: Option<&str>) -> Result<()> {
    let (write, summary) = match key.map(str::trim) {
        None => (
            statement(FORGET, [league.into()]),
            "Removed the key of the league's own service.",
        ),
        Some(key)
            if (1..=LONGEST_KEY).contains(&key.len())
                && key.bytes().all(|byte| byte.is_ascii_graphic()) =>
        {
            let upsert = "INSERT INTO upstream_keys VALUES ($1, $2) ON CONFLICT (league_id) DO UPDATE SET key = $2";
            (
                statement(upsert, [league.into(), key.into()]),
                "Set the key of the league's own service.",
            )
        }
        Some(_) => {
            return Err(Code::InvalidInput
                .at(
                    "key",
                    format!("A key is 1 to {LONGEST_KEY} ASCII characters, with no spaces."),
                )
                .into());
        }
    };
    let txn = app.db.begin().await?;
    txn.execute_raw(write).await?;
    by.did(app, Action::SetUpstreamKey, league, summary.into())
        .in_league(league)
        .log(&txn)
        .await?;
    Ok(txn.commit().await?)
}

/// So that a change of rules cannot send the key to another host.
pub(crate) async fn forget_key_if_moved(
    txn: &DatabaseTransaction,
    old: &League,
    new: &League,
) -> Result<()> {
    let host = |league: &League| {
        league
            .rules
            .upstream
            .as_ref()
            .map(|upstream| upstream.url.origin())
    };
    if host(old).is_some() && host(old) != host(new) {
        txn.execute_raw(statement(FORGET, [old.id.into()])).await?;
    }
    Ok(())
}
