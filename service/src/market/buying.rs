use chrono::{DateTime, Utc};
use entity::{
    card_transfer,
    id::{ListingId, TeamId},
    ledger_transfer::Reason,
    listing::{self, Status},
    notification::Kind,
};
use sea_orm::TransactionTrait;
use serde::Serialize;

use super::dealing::{available, check_may_deal, get, lock, save};
use crate::{
    App, Code, Result, UserError,
    accounts::Viewer,
    announcements::MarketActivity,
    cards::{self, OwnedCard},
    idempotency::Attempt,
    inbox::Recipient,
    leagues,
    ledger::{Party, Transfer},
    queue::{self, Notify},
    teams,
};

#[derive(Serialize)]
pub struct Purchase {
    pub listing: ListingId,
    pub team: TeamId,
    pub confirmed_price: i32,
}

/// Gives the card that was bought.
pub async fn buy(
    app: &App,
    viewer: &Viewer,
    purchase: Purchase,
    key: Option<&str>,
) -> Result<OwnedCard> {
    buy_at(app, viewer, purchase, key, app.clock.now()).await
}

pub(crate) async fn buy_at(
    app: &App,
    viewer: &Viewer,
    purchase: Purchase,
    key: Option<&str>,
    now: DateTime<Utc>,
) -> Result<OwnedCard> {
    let txn = app.db.begin().await?;
    let card = get(&txn, purchase.listing).await?.card_id;
    let is_repeat = (Attempt { user: viewer.user, mutation: "listingBuy", key, input: &purchase })
        .first_result(&txn, &card, now)
        .await?
        .is_some();
    if is_repeat {
        return Ok(cards::many(&txn, [card]).await?.remove(0));
    }
    let buyer = teams::managed(&txn, viewer, purchase.team).await?;
    let listing = available(lock(&txn, purchase.listing, Some(buyer.id)).await?, now)?;
    let league = leagues::get(&txn, listing.league_id).await?;
    if buyer.league_id != league.id {
        return Err(Code::WrongLeague.at("teamId", "This listing is in another league.").into());
    } else if viewer.manages(listing.seller_id) {
        return Err(Code::CannotBuyOwnListing.at("listingId", "This is your own listing.").into());
    } else if listing.price != purchase.confirmed_price {
        let changed = Code::PriceChanged
            .at("confirmedPrice", format!("The price is {} coins.", listing.price));
        return Err(UserError { current_price: Some(listing.price), ..changed }.into());
    }
    check_may_deal(&txn, buyer.id, &league).await?;

    let (seller, price, subject) = (listing.seller_id, listing.price, listing.id.to_string());
    cards::hand_over(&txn, &[card], seller, Some(buyer.id), card_transfer::Reason::Sale, now)
        .await?;
    let pay = |from, to, amount, reason| {
        Transfer { from: Party::Team(from), to, amount, reason, subject: Some(subject.clone()) }
            .post(&txn, now)
    };
    pay(buyer.id, Party::Team(seller), price, Reason::Sale).await?;
    pay(seller, Party::FeeSink(league.id), league.rules.market.fee(price), Reason::MarketFee)
        .await?;

    let bought = cards::many(&txn, [card]).await?.remove(0);
    let message =
        format!("{} bought your {} for {price} coins.", buyer.name, bought.template.card.0.name);
    queue::enqueue(
        &txn,
        Notify { to: Recipient::Team(seller), kind: Kind::Sale, subject, serial: 0, message },
    )
    .await?;
    save(
        txn,
        listing::Model {
            status: Status::Sold,
            buyer_id: Some(buyer.id),
            closed_at: Some(now),
            ..listing
        },
        MarketActivity::Sold,
    )
    .await?;
    Ok(bought)
}
