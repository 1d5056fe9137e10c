use chrono::{DateTime, Utc};
use entity::{
    id::{CardId, TeamId},
    listing::{ActiveModel, Column, Entity, Status},
};
use sea_orm::{ActiveValue::Set, ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter};

use crate::{
    Result,
    platform::announcements::{Announcement, MarketActivity, announce},
};

/// Cancels the seller's listings of these cards. The caller holds its lock.
pub(crate) async fn withdraw(
    txn: &DatabaseTransaction,
    seller: TeamId,
    cards: &[CardId],
    now: DateTime<Utc>,
) -> Result<()> {
    let cancelled = Entity::update_many()
        .set(ActiveModel {
            status: Set(Status::Cancelled),
            closed_at: Set(Some(now)),
            ..Default::default()
        })
        .filter(Column::CardId.eq_any(cards.iter().copied()))
        .filter(Column::SellerId.eq(seller))
        .filter(Column::Status.eq(Status::Active));
    for listing in cancelled.exec_with_returning(txn).await? {
        let activity = MarketActivity::Cancelled;
        announce(
            txn,
            Announcement::Listing {
                league: listing.league_id,
                id: listing.id,
                activity,
            },
        )
        .await?;
    }
    Ok(())
}
