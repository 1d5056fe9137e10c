//! What has been bought and sold.

use std::collections::HashMap;

use entity::{
    id::{ListingId, TeamId},
    ledger_transfer::{self, Reason},
    listing::{Column, Entity, Model},
};
use sea_orm::{ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, Select};

use crate::{
    App, Result,
    platform::paging::{Direction, Keyset, Page, PageRequest, SortKey},
};

/// The fee that was paid on each of these sales, read from the ledger since the league's rate may have changed. A
/// sale that paid none is left out.
pub async fn fees_paid(app: &App, sales: &[ListingId]) -> Result<HashMap<ListingId, i32>> {
    let fees = ledger_transfer::Entity::find()
        .filter(ledger_transfer::Column::Reason.eq(Reason::MarketFee))
        .filter(ledger_transfer::Column::Subject.is_in(sales.iter().map(ListingId::to_string)))
        .all(&app.db)
        .await?;
    Ok(fees
        .into_iter()
        .filter_map(|fee| Some((fee.subject?.parse().ok()?, fee.amount)))
        .collect())
}

/// The listings that a team has bought, latest first.
pub struct PurchaseList(pub TeamId);

impl PurchaseList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let keyset: Keyset<Model> = Keyset {
            key: SortKey::Time(Column::ClosedAt.into_expr(), |sale| {
                sale.closed_at.unwrap_or_default()
            }),
            id: (Column::Id.into_expr(), |sale| sale.id.0),
            direction: Direction::Descending,
        };
        keyset.read(&app.db, self.select(), request).await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(Column::BuyerId.eq(self.0))
    }
}
