//! Ends a team's wait for a match, as when the manager who asked for it leaves the team.

use entity::match_ticket::{ActiveModel, Column, Entity, Status};
use sea_orm::{
    ActiveValue::Set, ColumnTrait, Condition, DatabaseTransaction, EntityTrait, QueryFilter,
};

use crate::{
    Result,
    platform::announcements::{Announcement, announce},
};

/// Ends the waiting tickets that meet `which`.
pub(crate) async fn close(
    txn: &DatabaseTransaction,
    which: Condition,
    status: Status,
) -> Result<()> {
    let change = ActiveModel {
        status: Set(status),
        ..Default::default()
    };
    let closed = Entity::update_many()
        .set(change)
        .filter(which)
        .filter(Column::Status.eq(Status::Waiting))
        .exec_with_returning(txn)
        .await?;
    for ticket in closed {
        announce(txn, Announcement::Ticket { id: ticket.id }).await?;
    }
    Ok(())
}
