//! Trade offers, and the subscription to them.

mod mutation;

use async_graphql::{Context, Enum, ID, Object};
use chrono::{DateTime, Utc};
use entity::trade_offer::{self, Goods};
use futures_util::{Stream, TryStreamExt};
pub(super) use mutation::TradeMutation;
use service::economy::trades;

use super::{
    cards::Card,
    context::{RequestContext, parse_id},
    cost,
    drafts::DraftPick,
    list::List,
    loaders::{load, load_all, load_cards},
    teams::Team,
};
use crate::fault::{Fault, Result};

pub(super) struct TradeOffer(pub trade_offer::Model);

/// A proposed trade, with its latest terms. Only its two teams and the league's commissioners can see it.
#[Object]
impl TradeOffer {
    /// The offer's id, which counters keep.
    pub(super) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// From 1, and one more with each counter. Name it to accept or counter.
    async fn version(&self) -> i32 {
        self.0.version
    }

    /// Where it stands.
    async fn status(&self) -> TradeStatus {
        self.0.status.into()
    }

    /// The team that made the latest terms.
    #[graphql(name = "fromTeam")]
    async fn proposer(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.from_team_id).await?))
    }

    /// The team that is to answer them.
    async fn to_team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.to_team_id).await?))
    }

    /// What `fromTeam` gives.
    async fn offered(&self) -> TradeGoods<'_> {
        TradeGoods(&self.0.offered)
    }

    /// What `toTeam` gives.
    async fn requested(&self) -> TradeGoods<'_> {
        TradeGoods(&self.0.requested)
    }

    /// Why the computer accepted or declined. Null if a person answered, or nobody has.
    async fn answer(&self) -> Option<&str> {
        self.0.answer.as_deref()
    }

    /// When it was first proposed.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }

    /// When the latest terms lapse, unless they are answered.
    async fn expires_at(&self) -> DateTime<Utc> {
        self.0.expires_at
    }
}

struct TradeGoods<'a>(&'a Goods);

/// What one team gives in a trade.
#[Object]
impl TradeGoods<'_> {
    /// The cards.
    #[graphql(complexity = "cost::page(Some(trades::MOST_CARDS_A_SIDE.into()), child_complexity)")]
    async fn cards(&self, context: &Context<'_>) -> Result<List<Card>> {
        load_cards(context, &self.0.cards).await
    }

    /// The draft picks.
    #[graphql(complexity = "cost::page(Some(trades::MOST_CARDS_A_SIDE.into()), child_complexity)")]
    async fn picks(&self, context: &Context<'_>) -> Result<List<DraftPick>> {
        let picks = load_all(context, &self.0.picks).await?;
        Ok(picks.into_iter().map(DraftPick).collect())
    }

    /// The coins.
    async fn coins(&self) -> i32 {
        self.0.coins
    }
}

#[derive(Default)]
pub(super) struct TradeSubscription;

#[async_graphql::Subscription]
impl TradeSubscription {
    /// Each of a team's offers as it is made or changes, from now on.
    async fn trade_offers(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "A team that the viewer manages.")] team_id: ID,
    ) -> Result<impl Stream<Item = Result<TradeOffer>> + use<>> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&team_id);
        let offers = trades::follow(app, viewer, team).await?;
        Ok(offers.map_ok(TradeOffer).map_err(Fault::from))
    }
}

/// Where an offer stands.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "trade_offer::Status")]
pub(super) enum TradeStatus {
    /// Waiting for `toTeam` to answer.
    Open,
    /// Agreed, and waiting for a commissioner.
    AwaitingApproval,
    /// The goods have changed hands.
    Accepted,
    /// Turned down by `toTeam`.
    Declined,
    /// Withdrawn by one of the teams.
    Cancelled,
    /// Nobody answered in time.
    Expired,
    /// Turned down by a commissioner.
    Vetoed,
}
