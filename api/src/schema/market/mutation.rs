use async_graphql::{Context, ID, InputObject, Object};
use service::market::{self, Purchase};

use super::Listing;
use crate::{
    fault::Result,
    schema::{
        cards::Card,
        context::{Request, parse_id},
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
        let listing = market::list(
            context.app(),
            context.signed_in()?,
            parse_id(&input.card_id),
            input.price,
            input.idempotency_key.as_deref(),
        );
        ListingCreatePayload::of(listing.await.map(Listing))
    }

    /// Changes the price of the viewer's listing.
    async fn listing_reprice(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ListingRepriceInput,
    ) -> Result<ListingRepricePayload> {
        ListingRepricePayload::of(
            market::reprice(
                context.app(),
                context.signed_in()?,
                parse_id(&input.listing_id),
                input.price,
            )
            .await
            .map(Listing),
        )
    }

    /// Takes the viewer's listing off the market.
    async fn listing_cancel(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ListingCancelInput,
    ) -> Result<ListingCancelPayload> {
        ListingCancelPayload::of(
            market::cancel(
                context.app(),
                context.signed_in()?,
                parse_id(&input.listing_id),
            )
            .await
            .map(Listing),
        )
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
        ListingBuyPayload::of(
            market::buy(
                context.app(),
                context.signed_in()?,
                purchase,
                input.idempotency_key.as_deref(),
            )
            .await
            .map(Card),
        )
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
