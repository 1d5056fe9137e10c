//! Listing a card for sale, and buying one.

use async_graphql::{Context, ID, InputObject, Object};
use service::economy::market::{self, Purchase};

use super::Listing;
use crate::{
    fault::Result,
    schema::{
        cards::Card,
        context::{RequestContext, parse_id},
    },
};

#[derive(Default)]
pub(in crate::schema) struct MarketMutation;

#[Object]
impl MarketMutation {
    /// Puts a card up for sale. It stays in its decks until it sells.
    async fn listing_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ListingCreateInput,
    ) -> Result<ListingCreatePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let card = parse_id(&input.card_id);
        let key = input.idempotency_key.as_deref();
        let listing = market::list(app, viewer, card, input.price, key);
        ListingCreatePayload::of(listing.await.map(Listing))
    }

    /// Changes the price of the viewer's listing.
    async fn listing_reprice(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ListingRepriceInput,
    ) -> Result<ListingRepricePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let listing = parse_id(&input.listing_id);
        let result = market::reprice(app, viewer, listing, input.price).await;
        ListingRepricePayload::of(result.map(Listing))
    }

    /// Takes the viewer's listing off the market.
    async fn listing_cancel(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ListingCancelInput,
    ) -> Result<ListingCancelPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let listing = parse_id(&input.listing_id);
        let result = market::cancel(app, viewer, listing).await;
        ListingCancelPayload::of(result.map(Listing))
    }

    /// Buys a listed card, but only at the price that the buyer saw.
    async fn listing_buy(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ListingBuyInput,
    ) -> Result<ListingBuyPayload> {
        let purchase = Purchase {
            listing: parse_id(&input.listing_id),
            team: parse_id(&input.team_id),
            confirmed_price: input.confirmed_price,
        };
        let app = context.app();
        let viewer = context.signed_in()?;
        let key = input.idempotency_key.as_deref();
        let result = market::buy(app, viewer, purchase, key).await;
        ListingBuyPayload::of(result.map(Card))
    }
}

/// A new listing.
#[derive(InputObject)]
struct ListingCreateInput {
    /// A tradeable card of one of the viewer's teams.
    card_id: ID,
    /// From 1 to 100,000,000 coins.
    price: i32,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// A listing's new price.
#[derive(InputObject)]
struct ListingRepriceInput {
    /// The listing.
    listing_id: ID,
    /// From 1 to 100,000,000 coins.
    price: i32,
}

/// The listing to take back.
#[derive(InputObject)]
struct ListingCancelInput {
    /// The listing.
    listing_id: ID,
}

/// A purchase.
#[derive(InputObject)]
struct ListingBuyInput {
    /// The listing.
    listing_id: ID,
    /// The viewer's team in the listing's league.
    team_id: ID,
    /// The price that the buyer saw.
    confirmed_price: i32,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

payload! {
    /// The result of `listingCreate`.
    ListingCreatePayload {
        /// The new listing.
        listing: Listing,
    }
}

payload! {
    /// The result of `listingReprice`.
    ListingRepricePayload {
        /// The listing as it now is.
        listing: Listing,
    }
}

payload! {
    /// The result of `listingCancel`.
    ListingCancelPayload {
        /// The listing as it now is.
        listing: Listing,
    }
}

payload! {
    /// The result of `listingBuy`.
    ListingBuyPayload {
        /// The card that was bought.
        card: Card,
    }
}
