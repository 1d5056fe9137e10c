use chrono::{DateTime, TimeDelta, Utc};
use domain::economy::HIGHEST_PRICE;
use entity::{
    id::{CardId, ListingId},
    listing::{self, Status},
    notification::Kind,
};
use sea_orm::{ActiveModelTrait, DatabaseTransaction, IntoActiveModel, TransactionTrait};

use super::dealing::{check_available, check_may_deal, commit, get, lock, not_available, save};
use crate::{
    App, Code, Error, Result,
    economy::jobs::ExpireListing,
    holdings::{
        cards::{self, OwnedCard, Use},
        teams,
    },
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
    },
    platform::{announcements::MarketActivity, idempotency::Attempt, queue, text},
};

pub async fn list(
    app: &App,
    viewer: &Viewer,
    card: CardId,
    price: i32,
    key: Option<&str>,
) -> Result<listing::Model> {
    list_at(app, viewer, card, price, key, app.clock.now()).await
}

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
    if let Some(first) = (Attempt {
        user: viewer.user,
        mutation: "listingCreate",
        key,
        input: (card, price),
    })
    .first_result(&txn, &id, now)
    .await?
    {
        return get(&txn, first).await;
    }
    let found = cards::many(&txn, [card]).await?.pop();
    let found = found.ok_or_else(|| Code::CardNotFound.at("cardId", "There is no such card."))?;
    let seller = found
        .row
        .team_id
        .filter(|&team| viewer.manages(team))
        .ok_or_else(|| {
            Code::CardNotOwned.at(
                "cardId",
                format!("No team of yours owns this copy of {}.", found.name()),
            )
        })?;
    let league = teams::lock_managed(&txn, viewer, seller).await?;
    check_may_deal(&txn, seller, &league).await?;
    let OwnedCard { row, template } = cards::usable(&txn, seller, &[card], Use::Exchange, "cardId")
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
    commit(txn, listing, MarketActivity::Listed).await
}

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
    save(
        txn,
        listing::Model { price, ..listing },
        MarketActivity::Repriced,
    )
    .await
}

pub async fn cancel(app: &App, viewer: &Viewer, id: ListingId) -> Result<listing::Model> {
    let txn = app.db.begin().await?;
    let listing = lock_own(&txn, viewer, id).await?;
    // One that has run out, and whose job is late, can still be taken back.
    if listing.status != Status::Active {
        return Err(not_available(&txn, &listing).await?.into());
    }
    save(
        txn,
        listing::Model {
            status: Status::Cancelled,
            closed_at: Some(app.clock.now()),
            ..listing
        },
        MarketActivity::Cancelled,
    )
    .await
}

pub async fn expire(app: &App, id: ListingId) -> Result<()> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let listing = lock(&txn, id, None).await?;
    if listing.status != Status::Active {
        return Ok(());
    } else if now < listing.expires_at {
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
    save(txn, expired, MarketActivity::Expired).await.map(drop)
}

fn check_price(price: i32) -> Result<()> {
    let fault = (!(1..=HIGHEST_PRICE).contains(&price)).then(|| {
        Code::InvalidPrice.at(
            "price",
            format!("A price is from 1 to {HIGHEST_PRICE} coins."),
        )
    });
    Error::refuse_any(fault)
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
