//! Ends the offers of a team that has closed, or has been removed or merged.

use entity::{
    id::TeamId,
    trade_offer::{ActiveModel, Column, Entity, Status},
};
use sea_orm::{ActiveValue::Set, ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter};

use super::{has_party, news};
use crate::Result;

/// Withdraws every unfinished offer that the team has made or got, and tells the other teams `why`.
///
/// The caller holds the team's lock. That is enough, since every other step of a trade takes both teams' locks.
pub(crate) async fn withdraw_all(txn: &DatabaseTransaction, team: TeamId, why: &str) -> Result<()> {
    let withdrawn = Entity::update_many()
        .set(ActiveModel {
            status: Set(Status::Cancelled),
            ..Default::default()
        })
        .filter(has_party(team))
        .filter(Column::Status.is_in([Status::Open, Status::AwaitingApproval]))
        .exec_with_returning(txn)
        .await?;
    for offer in withdrawn {
        let other = if offer.from_team_id == team {
            offer.to_team_id
        } else {
            offer.from_team_id
        };
        news::tell_team(txn, &offer, other, why.into()).await?;
        news::announce_change(txn, &offer).await?;
    }
    Ok(())
}
