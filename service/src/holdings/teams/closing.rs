//! A team is closed when its last manager deletes their account, and takes no offers or challenges
//! until it has another.
//!
//! Having no manager is not enough: a team may be waiting for its GM's first sign-in, or for one
//! who has left to come back.

use chrono::{DateTime, Utc};
use entity::{closed_team, id::TeamId};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    SelectExt,
};

use super::claims;
use crate::{App, Code, Result, platform::sql};

/// Closes a team that a deleted account has left with nobody to manage it, and says whether it did.
///
/// The caller holds the team's lock, and has taken the user off it.
pub(crate) async fn close_if_unmanaged(
    txn: &DatabaseTransaction,
    team: TeamId,
    now: DateTime<Utc>,
) -> Result<bool> {
    let has_a_manager = !super::manager_ids(txn, &[team]).await?.is_empty();
    let awaits_a_manager = claims::of_team(txn, team).await?.contains(&None);
    if has_a_manager || awaits_a_manager {
        return Ok(false);
    }
    let closed = closed_team::Model {
        team_id: team,
        closed_at: now,
    };
    sql::insert_if_absent(txn, closed.into_active_model()).await?;
    Ok(true)
}

/// Opens the team if it is closed. The caller holds the team's lock.
pub(crate) async fn reopen(txn: &DatabaseTransaction, team: TeamId) -> Result<()> {
    closed_team::Entity::delete_by_id(team).exec(txn).await?;
    Ok(())
}

/// Those of `teams` that are closed.
pub async fn closed_among(app: &App, teams: &[TeamId]) -> Result<Vec<TeamId>> {
    let is_wanted = closed_team::Column::TeamId.is_in(teams.iter().copied());
    let closed = closed_team::Entity::find()
        .filter(is_wanted)
        .all(&app.db)
        .await?;
    Ok(closed.iter().map(|row| row.team_id).collect())
}

/// Refuses the input's `field` if the team is closed, or has been removed or merged.
pub(crate) async fn require_open(
    db: &impl ConnectionTrait,
    team: TeamId,
    field: &str,
) -> Result<()> {
    let name = super::present(db, team, field).await?.name;
    if !closed_team::Entity::find_by_id(team).exists(db).await? {
        return Ok(());
    }
    let message = format!("{name} is closed, because its manager deleted their account.");
    Err(Code::TeamClosed.at(field, message).into())
}
