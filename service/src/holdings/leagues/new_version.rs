//! Stores the next version of a league's rules.

use crate::{Code, Result, platform::sql::statement};
use chrono::{DateTime, Utc};
use entity::{id::LeagueId, league_version::Model};
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
};

const MOST_VERSIONS: i32 = 10_000;

/// Makes `source` the current version.
pub(crate) async fn add_version(
    txn: &DatabaseTransaction,
    league_id: LeagueId,
    version: i32,
    source: String,
    now: DateTime<Utc>,
) -> Result<()> {
    if version > MOST_VERSIONS {
        return Err(Code::LimitReached
            .at("", format!("A league may have {MOST_VERSIONS} versions."))
            .into());
    }
    Model {
        league_id,
        version,
        source,
        created_at: now,
    }
    .into_active_model()
    .insert(txn)
    .await?;
    txn.execute_raw(statement(
        "UPDATE leagues SET version = $2 WHERE id = $1",
        [league_id.into(), version.into()],
    ))
    .await?;
    Ok(())
}
