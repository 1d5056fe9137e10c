//! Takes listings off the market without their seller's asking.

use chrono::{DateTime, Utc};
use entity::{
    id::{CardId, TeamId},
    listing::{ActiveModel, Column, Entity, Status},
};
use sea_orm::{
    ActiveValue::Set, ColumnTrait, Condition, DatabaseTransaction, EntityTrait, QueryFilter,
};

use super::dealing::announce_change;
use crate::{Result, platform::announcements::MarketActivity};

/// Cancels the seller's listings of these cards. The caller holds its lock.
pub(crate) async fn withdraw(
    txn: &DatabaseTransaction,
    seller: TeamId,
    cards: &[CardId],
    now: DateTime<Utc>,
) -> Result<()> {
    let listings = Condition::all()
        .add(Column::CardId.eq_any(cards.iter().copied()))
        .add(Column::SellerId.eq(seller));
    cancel_active(txn, listings, now).await
}

/// Cancels all of the seller's listings. The caller holds its lock.
pub(crate) async fn withdraw_all(
    txn: &DatabaseTransaction,
    seller: TeamId,
    now: DateTime<Utc>,
) -> Result<()> {
    cancel_active(txn, Condition::all().add(Column::SellerId.eq(seller)), now).await
}

async fn cancel_active(
    txn: &DatabaseTransaction,
    listings: Condition,
    now: DateTime<Utc>,
) -> Result<()> {
    let cancelled = Entity::update_many()
        .set(ActiveModel {
            status: Set(Status::Cancelled),
            closed_at: Set(Some(now)),
            ..Default::default()
        })
        .filter(listings)
        .filter(Column::Status.eq(Status::Active))
        .exec_with_returning(txn)
        .await?;
    for listing in cancelled {
        announce_change(txn, &listing, MarketActivity::Cancelled).await?;
    }
    Ok(())
}
