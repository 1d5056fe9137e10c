//! Making and answering trade offers.

use async_graphql::{Context, ID, InputObject, Object};
use entity::trade_offer::Goods;
use service::economy::trades::{self, Terms};

use super::TradeOffer;
use crate::{
    fault::Result,
    schema::context::{RequestContext, parse_id, parse_ids},
};

#[derive(Default)]
pub(in crate::schema) struct TradeMutation;

#[Object]
impl TradeMutation {
    /// Offers a trade to another team of the league. Nothing is reserved until it is carried out.
    async fn trade_propose(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TradeProposeInput,
    ) -> Result<TradeProposePayload> {
        let teams = (parse_id(&input.team_id), parse_id(&input.other_team_id));
        let terms = terms(input.offered, input.requested);
        let app = context.app();
        let viewer = context.signed_in()?;
        let key = input.idempotency_key.as_deref();
        let result = trades::propose(app, viewer, teams, terms, key).await;
        TradeProposePayload::of(result.map(TradeOffer))
    }

    /// Replaces the terms. Either team may, and the other is then the one to answer.
    async fn trade_counter(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TradeCounterInput,
    ) -> Result<TradeCounterPayload> {
        let terms = terms(input.offered, input.requested);
        let app = context.app();
        let viewer = context.signed_in()?;
        let offer = parse_id(&input.offer_id);
        let result = trades::counter(app, viewer, offer, input.version, terms).await;
        TradeCounterPayload::of(result.map(TradeOffer))
    }

    /// Agrees to the version that the viewer saw. Everything changes hands at once, or after approval if the league requires it.
    async fn trade_accept(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TradeAcceptInput,
    ) -> Result<TradeAcceptPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let offer = parse_id(&input.offer_id);
        let result = trades::accept(app, viewer, offer, input.version).await;
        TradeAcceptPayload::of(result.map(TradeOffer))
    }

    /// Turns down the other team's terms.
    async fn trade_decline(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TradeDeclineInput,
    ) -> Result<TradeDeclinePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let offer = parse_id(&input.offer_id);
        let result = trades::decline(app, viewer, offer).await;
        TradeDeclinePayload::of(result.map(TradeOffer))
    }

    /// Withdraws from an offer that is open or awaiting approval.
    async fn trade_cancel(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TradeCancelInput,
    ) -> Result<TradeCancelPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let offer = parse_id(&input.offer_id);
        let result = trades::cancel(app, viewer, offer).await;
        TradeCancelPayload::of(result.map(TradeOffer))
    }

    /// A commissioner approves or vetoes an agreed trade.
    async fn trade_review(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TradeReviewInput,
    ) -> Result<TradeReviewPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let offer = parse_id(&input.offer_id);
        let result = trades::review(app, viewer, offer, input.is_approved).await;
        TradeReviewPayload::of(result.map(TradeOffer))
    }
}

fn terms(offered: TradeGoodsInput, requested: TradeGoodsInput) -> Terms {
    let goods = |input: TradeGoodsInput| Goods {
        cards: parse_ids(&input.card_ids),
        coins: input.coins,
        picks: parse_ids(&input.pick_ids),
    };
    Terms {
        offered: goods(offered),
        requested: goods(requested),
    }
}

/// What one team gives. A trade has at least one card or pick, on either side.
#[derive(InputObject)]
struct TradeGoodsInput {
    /// Up to 26 tradeable cards, none of them listed.
    #[graphql(default)]
    card_ids: Vec<ID>,
    /// From 0 to 100,000,000.
    #[graphql(default)]
    coins: i32,
    /// In a franchise league, up to 26 unused picks of this draft and the next.
    #[graphql(default)]
    pick_ids: Vec<ID>,
}

/// A new offer.
#[derive(InputObject)]
struct TradeProposeInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// The team to trade with.
    other_team_id: ID,
    /// What the viewer's team gives.
    offered: TradeGoodsInput,
    /// What the other team gives.
    requested: TradeGoodsInput,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// New terms.
#[derive(InputObject)]
struct TradeCounterInput {
    /// The offer.
    offer_id: ID,
    /// The version that the viewer saw.
    version: i32,
    /// What the viewer's team gives.
    offered: TradeGoodsInput,
    /// What the other team gives.
    requested: TradeGoodsInput,
}

/// The terms to agree to.
#[derive(InputObject)]
struct TradeAcceptInput {
    /// The offer.
    offer_id: ID,
    /// The version that the viewer saw.
    version: i32,
}

/// The offer to turn down.
#[derive(InputObject)]
struct TradeDeclineInput {
    /// The offer.
    offer_id: ID,
}

/// The offer to withdraw from.
#[derive(InputObject)]
struct TradeCancelInput {
    /// The offer.
    offer_id: ID,
}

/// A commissioner's word.
#[derive(InputObject)]
struct TradeReviewInput {
    /// An offer that is AWAITING_APPROVAL.
    offer_id: ID,
    /// False vetoes it.
    is_approved: bool,
}

payload! {
    /// The result of `tradePropose`.
    TradeProposePayload {
        /// The new offer.
        offer: TradeOffer,
    }
}

payload! {
    /// The result of `tradeCounter`.
    TradeCounterPayload {
        /// The offer as it now is.
        offer: TradeOffer,
    }
}

payload! {
    /// The result of `tradeAccept`.
    TradeAcceptPayload {
        /// The offer as it now is.
        offer: TradeOffer,
    }
}

payload! {
    /// The result of `tradeDecline`.
    TradeDeclinePayload {
        /// The offer as it now is.
        offer: TradeOffer,
    }
}

payload! {
    /// The result of `tradeCancel`.
    TradeCancelPayload {
        /// The offer as it now is.
        offer: TradeOffer,
    }
}

payload! {
    /// The result of `tradeReview`.
    TradeReviewPayload {
        /// The offer as it now is.
        offer: TradeOffer,
    }
}
