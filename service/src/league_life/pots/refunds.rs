//! Gives a team that is merged or removed its stakes back.

use chrono::{DateTime, Utc};
use entity::{
    ledger_transfer::Reason,
    stake::{Column, Entity, Model, Status},
    team,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
};

use crate::{
    Code, Result,
    holdings::ledger::{Party, Transfer},
    platform::sql,
};

/// Refunds the team's stakes on games that have not begun. The caller holds the team's lock.
///
/// It refuses if there is one on a game that has begun, or this would be a way out of a bad stake.
pub(crate) async fn refund_stakes_of(
    txn: &DatabaseTransaction,
    team: &team::Model,
    now: DateTime<Utc>,
) -> Result<()> {
    let running = "SELECT FROM stakes JOIN games ON games.id = game_id
        WHERE team_id = $1 AND stakes.status = 'held' AND amount > 0 AND games.status IN ('active', 'completed')";
    if sql::count(txn, running, [team.id.into()]).await? > 0 {
        let message = format!(
            "{} has a stake on a game in play. Try again when that is over.",
            team.name
        );
        return Err(Code::StakeExists.at("teamId", message).into());
    }
    let held = Entity::find()
        .filter(Column::TeamId.eq(team.id))
        .filter(Column::Status.eq(Status::Held));
    for stake in held.all(txn).await? {
        let refund = Transfer {
            from: Party::Pots(team.league_id),
            to: Party::Team(team.id),
            amount: stake.amount,
            reason: Reason::StakeRefund,
            subject: Some(stake.game_id.to_string()),
        };
        refund.post(txn, now).await?;
        let refunded = Model {
            status: Status::Refunded,
            payout: Some(stake.amount),
            ..stake
        };
        refunded.into_active_model().reset_all().update(txn).await?;
    }
    Ok(())
}
