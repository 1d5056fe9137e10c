//! Ends a team's wait for a match, as when the manager who asked for it leaves the team.

use crate::{
    Result,
    platform::announcements::{Announcement, announce},
};
use entity::match_ticket::{ActiveModel, Column, Entity, Status};
use futures_util::StreamExt;
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, Condition, DatabaseTransaction, EntityTrait,
    QueryFilter,
};

/// Ends the waiting tickets that meet `which`.
pub(crate) async fn close(
    txn: &DatabaseTransaction,
    which: Condition,
    status: Status,
) -> Result<()> {
    let closing = Entity::update_many().set(ActiveModel {
        status: Set(status),
        ..Default::default()
    });
    for ticket in closing
        .filter(which.add(Column::Status.eq(Status::Waiting)))
        .exec_with_returning(txn)
        .await?
    {
        announce(txn, Announcement::Ticket { id: ticket.id }).await?;
    }
    Ok(())
}
