//! Sales and trades in which a new team gave far more than it got.

use async_graphql::{Context, ID, Object};
use chrono::{DateTime, Utc};
use entity::lopsided_deal;

use super::Listing;
use crate::{
    fault::Result,
    schema::{loaders::load, teams::Team, trades::TradeOffer},
};

pub(super) struct LopsidedDeal(pub lopsided_deal::Model);

/// A sale or trade in which a new team gave over five times what it got, and at least 50 coins more. A card counts at its quick-sell price.
#[Object]
impl LopsidedDeal {
    /// The deal's id.
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The team that gave more. It was under 14 days old, or had completed fewer than 5 games.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.team_id).await?))
    }

    /// The team that gained.
    async fn other_team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.other_team_id).await?))
    }

    /// What `team` gave, in coins.
    async fn worth_given(&self) -> i32 {
        self.0.worth_given
    }

    /// What `team` got, in coins, before any fee.
    async fn worth_received(&self) -> i32 {
        self.0.worth_received
    }

    /// The games that `team` had completed by then.
    async fn games_completed(&self) -> i32 {
        self.0.games_completed
    }

    /// The sale. Null for a trade.
    async fn listing(&self, context: &Context<'_>) -> Option<Result<Listing>> {
        Some(load(context, self.0.listing_id?).await.map(Listing))
    }

    /// The trade. Null for a sale.
    async fn trade_offer(&self, context: &Context<'_>) -> Option<Result<TradeOffer>> {
        Some(load(context, self.0.offer_id?).await.map(TradeOffer))
    }

    /// When it was carried out.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}
