//! The market's listings, and the subscription to them.

mod league;
mod lopsided;
mod mutation;

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::{id::ListingId, listing};
use futures_util::{Stream, StreamExt};
pub(super) use league::LeagueEconomy;
pub(super) use mutation::MarketMutation;
use service::economy::market;

use super::{
    cards::{Card, SortDirection},
    context::{RequestContext, parse_id},
    loaders::{FeeOf, load},
    teams::Team,
};
use crate::fault::Result;

pub(super) struct Listing(pub listing::Model);

/// A card put up for sale.
#[Object]
impl Listing {
    /// The listing's id.
    pub(super) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The card.
    async fn card(&self, context: &Context<'_>) -> Result<Card> {
        Ok(Card(load(context, self.0.card_id).await?))
    }

    /// What the buyer pays, or paid. The seller gets this less the league's fee.
    async fn price(&self) -> i32 {
        self.0.price
    }

    /// What the league kept of the price. Null unless it is SOLD.
    async fn fee(&self, context: &Context<'_>) -> Option<Result<i32>> {
        if self.0.status != listing::Status::Sold {
            return None;
        }
        Some(load(context, FeeOf(self.0.id)).await)
    }

    /// Whether it is still for sale.
    async fn status(&self) -> ListingStatus {
        self.0.status.into()
    }

    /// The team that listed it.
    async fn seller(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.seller_id).await?))
    }

    /// The team that bought it. Null unless it is SOLD.
    async fn buyer(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.0.buyer_id?).await.map(Team::new))
    }

    /// When it was listed.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }

    /// When it can no longer be bought. A new price does not move this.
    async fn expires_at(&self) -> DateTime<Utc> {
        self.0.expires_at
    }

    /// When it was sold, cancelled or expired. Null while it is ACTIVE.
    async fn closed_at(&self) -> Option<DateTime<Utc>> {
        self.0.closed_at
    }
}

/// The order of a list of listings.
#[derive(InputObject)]
pub(super) struct ListingSort {
    /// What to sort by.
    pub field: ListingSortField,
    /// Which way.
    #[graphql(default_with = "SortDirection::Ascending")]
    pub direction: SortDirection,
}

impl Default for ListingSort {
    fn default() -> Self {
        Self {
            field: ListingSortField::Date,
            direction: SortDirection::Descending,
        }
    }
}

impl ListingSort {
    pub fn list(self, scope: market::ListingScope) -> market::ListingList {
        market::ListingList {
            scope,
            sort: self.field.into(),
            direction: self.direction.into(),
        }
    }
}

#[derive(Default)]
pub(super) struct MarketSubscription;

#[async_graphql::Subscription]
impl MarketSubscription {
    /// Each change to a league's listings, from now on.
    async fn market_activity(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The league's id.")] league_id: ID,
    ) -> Result<impl Stream<Item = Result<MarketEvent>> + use<>> {
        let changes = market::follow(context.app(), parse_id(&league_id)).await?;
        Ok(changes.map(|change| {
            let (activity, id) = change?;
            Ok(MarketEvent {
                activity: activity.into(),
                id,
            })
        }))
    }
}

/// A change to a listing.
#[derive(SimpleObject)]
#[graphql(complex)]
struct MarketEvent {
    /// What happened.
    activity: MarketActivity,
    #[graphql(skip)]
    id: ListingId,
}

#[async_graphql::ComplexObject]
impl MarketEvent {
    /// The listing as it is now, which may be after later changes.
    async fn listing(&self, context: &Context<'_>) -> Result<Listing> {
        Ok(Listing(load(context, self.id).await?))
    }
}

/// Where a listing stands.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "listing::Status")]
pub(super) enum ListingStatus {
    /// For sale.
    Active,
    /// Bought.
    Sold,
    /// Taken back by the seller.
    Cancelled,
    /// Its time ran out.
    Expired,
}

/// What to sort listings by.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "market::ListingSort")]
pub(super) enum ListingSortField {
    /// The price in coins.
    Price,
    /// The card's points.
    Points,
    /// The copy's rarity.
    Rarity,
    /// When it was listed or, in a price history, sold.
    Date,
}

/// What happened to a listing.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "service::platform::announcements::MarketActivity")]
pub(super) enum MarketActivity {
    /// It was made.
    Listed,
    /// Its price changed.
    Repriced,
    /// It was bought.
    Sold,
    /// The seller took it back.
    Cancelled,
    /// Its time ran out.
    Expired,
}
