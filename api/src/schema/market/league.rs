//! The fields of `League` for a collector.

use async_graphql::{Context, Object, SimpleObject};
use service::{
    economy::{
        market::{ListingScope, LopsidedDealList},
        trades::OfferList,
    },
    holdings::leagues::League,
    people::roles,
};

use super::{Listing, ListingSort, lopsided::LopsidedDeal};
use crate::{
    fault::Result,
    schema::{
        cards::{CardFilter, Rarity},
        connection::Connection,
        context::RequestContext,
        cost,
        list::List,
        packs::PackOffer,
        trades::TradeOffer,
    },
};

/// These fields are flattened into `League`.
pub(in crate::schema) struct LeagueEconomy<'a>(pub &'a League);

#[Object]
impl LeagueEconomy<'_> {
    /// The packs that it sells, with their odds. Empty if packs are off.
    async fn pack_offers(&self) -> List<PackOffer> {
        PackOffer::all(self.0.rules.packs)
    }

    /// What it pays for a card of each rarity.
    async fn quick_sell_prices(&self) -> List<QuickSellPrice> {
        let prices = domain::card::Rarity::ALL
            .into_iter()
            .map(|rarity| QuickSellPrice {
                rarity: rarity.into(),
                coins: self.0.rules.packs.quick_sell_price(rarity),
            });
        prices.collect()
    }

    /// How its market and its trades work.
    async fn market_rules(&self) -> MarketRules {
        let market = self.0.rules.market;
        let trades = self.0.rules.trades;
        MarketRules {
            is_open: market.enabled,
            fee_percent: market.fee_percent,
            listing_days: market.listing_days,
            games_required: market.games_required,
            offer_days: trades.offer_days,
            trades_need_approval: trades.needs_approval,
        }
    }

    /// The cards that are for sale.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    #[expect(clippy::too_many_arguments, reason = "they are the field's arguments")]
    async fn listings(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which cards.")] filter: Option<CardFilter>,
        #[graphql(desc = "At least so many coins.")] min_price: Option<i32>,
        #[graphql(desc = "At most so many coins.")] max_price: Option<i32>,
        #[graphql(desc = "Newest first if left out.")] sort: Option<ListingSort>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Listing>> {
        let scope = ListingScope::Market {
            league: self.0.id,
            cards: filter.unwrap_or_default().into(),
            min_price,
            max_price,
        };
        let list = sort.unwrap_or_default().list(scope);
        page_of!(context, list, Listing, first, after).await
    }

    /// For a commissioner: the sales and trades in which a new team gave far more than it got, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn lopsided_deals(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<LopsidedDeal>> {
        roles::require_commissioner(context.app(), context.signed_in()?, self.0.id).await?;
        let list = LopsidedDealList(self.0.id);
        page_of!(context, list, LopsidedDeal, first, after).await
    }

    /// For a commissioner: the agreed trades that wait for review, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn trades_awaiting_approval(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<TradeOffer>> {
        roles::require_commissioner(context.app(), context.signed_in()?, self.0.id).await?;
        let list = OfferList::AwaitingApproval(self.0.id);
        page_of!(context, list, TradeOffer, first, after).await
    }
}

/// What a quick sale pays for one card.
#[derive(SimpleObject)]
struct QuickSellPrice {
    /// The copy's rarity.
    rarity: Rarity,
    /// The coins.
    coins: u16,
}

/// A league's settings for its market and trades.
#[derive(SimpleObject)]
struct MarketRules {
    /// Whether cards can be listed and bought.
    is_open: bool,
    /// Of the price, rounded down, from the seller.
    fee_percent: u8,
    /// How long a listing lasts.
    listing_days: u8,
    /// The completed games that a team needs before it may use the market or trade.
    games_required: u16,
    /// How long an offer lasts.
    offer_days: u8,
    /// Whether a commissioner must approve each trade.
    trades_need_approval: bool,
}
