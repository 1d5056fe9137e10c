//! Lists a card for sale, and changes or ends its listing.

use chrono::{DateTime, TimeDelta, Utc};
use domain::economy::HIGHEST_PRICE;
use entity::{
    id::{CardId, ListingId, TeamId},
    listing::{self, Status},
    notification::Kind,
};
use sea_orm::{ActiveModelTrait, DatabaseTransaction, IntoActiveModel, TransactionTrait};

use super::dealing::{
    announce_change, check_available, check_may_deal, get, lock, not_available, save_and_commit,
};
use crate::{
    App, Code, Error, Result,
    economy::jobs::ExpireListing,
    holdings::{
        cards::{self, CardUse, OwnedCard},
        teams,
    },
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
    },
    platform::{announcements::MarketActivity, idempotency::Attempt, queue, text},
};

/// Puts a card of one of the viewer's teams on the market.
pub async fn list(
    app: &App,
    viewer: &Viewer,
    card: CardId,
    price: i32,
    key: Option<&str>,
) -> Result<listing::Model> {
    list_at(app, viewer, card, price, key, app.clock.now()).await
}

/// As [`list`], but dated `now`. The demo makes its past sales with this.
pub(crate) async fn list_at(
    app: &App,
    viewer: &Viewer,
    card: CardId,
    price: i32,
    key: Option<&str>,
    now: DateTime<Utc>,
) -> Result<listing::Model> {
    check_price(price)?;
    let txn = app.db.begin().await?;
    let id = ListingId::generate();
    let attempt = Attempt {
        user: viewer.user,
        mutation: "listingCreate",
        key,
        input: (card, price),
    };
    if let Some(first) = attempt.first_result(&txn, &id, now).await? {
        return get(&txn, first).await;
    }
    let seller = managed_owner_of(&txn, viewer, card).await?;
    let league = teams::lock_managed(&txn, viewer, seller).await?;
    check_may_deal(&txn, seller, &league).await?;
    let OwnedCard { row, template } =
        cards::usable(&txn, seller, &[card], CardUse::Exchange, "cardId")
            .await?
            .remove(0);

    let term = TimeDelta::days(league.rules.market.listing_days.into());
    let listing = listing::Model {
        id,
        league_id: league.id,
        card_id: card,
        seller_id: seller,
        buyer_id: None,
        status: Status::Active,
        price,
        template_id: template.id,
        rarity: row.rarity,
        points: template.points,
        created_at: now,
        expires_at: now + term,
        closed_at: None,
    };
    let listing = listing.into_active_model().insert(&txn).await?;
    queue::enqueue_after(&txn, ExpireListing { listing: id }, term).await?;
    announce_change(&txn, &listing, MarketActivity::Listed).await?;
    txn.commit().await?;
    Ok(listing)
}

/// The team that owns the card, which must be one of the viewer's.
async fn managed_owner_of(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    card: CardId,
) -> Result<TeamId> {
    let Some(card) = cards::many(txn, [card]).await?.pop() else {
        let message = "There is no such card.";
        return Err(Code::CardNotFound.at("cardId", message).into());
    };
    match card.row.team_id {
        Some(team) if viewer.manages(team) => Ok(team),
        _ => {
            let message = format!("No team of yours owns this copy of {}.", card.name());
            Err(Code::CardNotOwned.at("cardId", message).into())
        }
    }
}

/// Changes the price of a listing that can still be bought.
pub async fn reprice(
    app: &App,
    viewer: &Viewer,
    id: ListingId,
    price: i32,
) -> Result<listing::Model> {
    check_price(price)?;
    let txn = app.db.begin().await?;
    let listing = lock_own(&txn, viewer, id).await?;
    check_available(&txn, &listing, app.clock.now()).await?;
    let repriced = listing::Model { price, ..listing };
    save_and_commit(txn, repriced, MarketActivity::Repriced).await
}

/// Takes a listing off the market.
pub async fn cancel(app: &App, viewer: &Viewer, id: ListingId) -> Result<listing::Model> {
    let txn = app.db.begin().await?;
    let listing = lock_own(&txn, viewer, id).await?;
    // A listing that has run out, and whose job is late, can still be taken back.
    if listing.status != Status::Active {
        return Err(not_available(&txn, &listing).await?.into());
    }
    let cancelled = listing::Model {
        status: Status::Cancelled,
        closed_at: Some(app.clock.now()),
        ..listing
    };
    save_and_commit(txn, cancelled, MarketActivity::Cancelled).await
}

/// Ends a listing whose time is up, and tells its seller. It is safe to repeat.
pub async fn expire(app: &App, id: ListingId) -> Result<()> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let listing = lock(&txn, id, None).await?;
    if listing.status != Status::Active {
        return Ok(());
    }
    if now < listing.expires_at {
        return Err(Error::Unavailable(format!("{id} is not due yet")));
    }
    let message = format!(
        "Nobody bought {} for {}, and the listing has expired. {} keeps the card.",
        cards::name_of(&txn, listing.card_id).await?,
        text::counted(listing.price, "coin"),
        teams::get(&txn, listing.seller_id).await?.name,
    );
    let news = Notify {
        to: Recipient::Team(listing.seller_id),
        kind: Kind::ListingExpired,
        subject: id.to_string(),
        serial: 0,
        message,
    };
    queue::enqueue(&txn, news).await?;
    let expired = listing::Model {
        status: Status::Expired,
        closed_at: Some(now),
        ..listing
    };
    save_and_commit(txn, expired, MarketActivity::Expired).await?;
    Ok(())
}

fn check_price(price: i32) -> Result<()> {
    if !(1..=HIGHEST_PRICE).contains(&price) {
        let message = format!("A price is from 1 to {HIGHEST_PRICE} coins.");
        return Err(Code::InvalidPrice.at("price", message).into());
    }
    Ok(())
}

async fn lock_own(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    id: ListingId,
) -> Result<listing::Model> {
    let listing = lock(txn, id, None).await?;
    if viewer.manages(listing.seller_id) {
        Ok(listing)
    } else {
        let seller = teams::get(txn, listing.seller_id).await?;
        let message = format!(
            "This is a listing of {}, which you do not manage.",
            seller.name
        );
        Err(Code::TeamNotManaged.at("listingId", message).into())
    }
}
