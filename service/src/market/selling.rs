use chrono::{DateTime, TimeDelta, Utc};
use domain::economy::HIGHEST_PRICE;
use entity::{
    card_transfer,
    id::{CardId, ListingId, TeamId},
    ledger_transfer::Reason,
    listing::{self, Status},
    notification::Kind,
};
use sea_orm::{
    ActiveModelTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, TransactionTrait,
};
use serde::Serialize;

use crate::{
    App, Code, Error, Result, UserError,
    accounts::Viewer,
    announcements::{Announcement, MarketActivity, announce},
    cards::{self, OwnedCard, Use},
    idempotency::Attempt,
    inbox::Recipient,
    leagues::{self, League},
    ledger::{Party, Transfer},
    queue::{self, ExpireListing, Notify},
    teams,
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
    let (txn, id) = (app.db.begin().await?, ListingId::generate());
    if let Some(first) =
        (Attempt { user: viewer.user, mutation: "listingCreate", key, input: (card, price) })
            .first_result(&txn, &id, now)
            .await?
    {
        return get(&txn, first).await;
    }
    let owner = cards::many(&txn, [card])
        .await?
        .pop()
        .ok_or_else(|| Code::CardNotFound.at("cardId", "There is no such card."))?
        .row
        .team_id;
    let seller = owner
        .filter(|&team| viewer.manages(team))
        .ok_or_else(|| Code::CardNotOwned.at("cardId", "Your teams do not own this card."))?;
    let league = teams::lock_managed(&txn, viewer, seller).await?;
    check_may_deal(&txn, seller, &league).await?;
    let OwnedCard { row, template } =
        cards::usable(&txn, seller, &[card], Use::Exchange, "cardId").await?.remove(0);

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
    let listing = available(lock_own(&txn, viewer, id).await?, app.clock.now())?;
    save(txn, listing::Model { price, ..listing }, MarketActivity::Repriced).await
}

pub async fn cancel(app: &App, viewer: &Viewer, id: ListingId) -> Result<listing::Model> {
    let txn = app.db.begin().await?;
    // One that has run out, and whose job is late, can still be taken back.
    let listing = Some(lock_own(&txn, viewer, id).await?)
        .filter(|listing| listing.status == Status::Active)
        .ok_or_else(not_available)?;
    save(
        txn,
        listing::Model { status: Status::Cancelled, closed_at: Some(app.clock.now()), ..listing },
        MarketActivity::Cancelled,
    )
    .await
}

pub async fn expire(app: &App, id: ListingId) -> Result<()> {
    let (txn, now) = (app.db.begin().await?, app.clock.now());
    match lock(&txn, id, None).await? {
        listing if listing.status != Status::Active => Ok(()),
        listing if now < listing.expires_at => {
            Err(Error::Unavailable(format!("{id} is not due yet")))
        }
        listing => save(
            txn,
            listing::Model { status: Status::Expired, closed_at: Some(now), ..listing },
            MarketActivity::Expired,
        )
        .await
        .map(drop),
    }
}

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

fn check_price(price: i32) -> Result<()> {
    let fault = (!(1..=HIGHEST_PRICE).contains(&price)).then(|| {
        Code::InvalidPrice.at("price", format!("A price is from 1 to {HIGHEST_PRICE} coins."))
    });
    Error::refuse_any(fault)
}

async fn check_may_deal(txn: &DatabaseTransaction, team: TeamId, league: &League) -> Result<()> {
    if !league.rules.market.enabled {
        return Err(Code::FeatureDisabled.at("", "This league has no market.").into());
    }
    super::check_has_played(txn, team, league, "").await
}

fn not_available() -> UserError {
    Code::ListingNotAvailable
        .at("listingId", "This listing has been sold, cancelled or has expired.")
}

fn available(listing: listing::Model, now: DateTime<Utc>) -> Result<listing::Model> {
    if listing.status == Status::Active && now < listing.expires_at {
        Ok(listing)
    } else {
        Err(not_available().into())
    }
}

async fn get(txn: &DatabaseTransaction, id: ListingId) -> Result<listing::Model> {
    Ok(listing::Entity::find_by_id(id)
        .one(txn)
        .await?
        .ok_or_else(|| Code::ListingNotFound.at("listingId", "There is no such listing."))?)
}

/// The listing as it stands once its seller, and the buyer if there is one, are locked.
async fn lock(
    txn: &DatabaseTransaction,
    id: ListingId,
    buyer: Option<TeamId>,
) -> Result<listing::Model> {
    let seller = get(txn, id).await?.seller_id;
    teams::lock(txn, &[seller, buyer.unwrap_or(seller)]).await?;
    get(txn, id).await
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
        Err(Code::TeamNotManaged.at("listingId", "This is another team's listing.").into())
    }
}

async fn save(
    txn: DatabaseTransaction,
    listing: listing::Model,
    activity: MarketActivity,
) -> Result<listing::Model> {
    let listing = listing.into_active_model().reset_all().update(&txn).await?;
    commit(txn, listing, activity).await
}

async fn commit(
    txn: DatabaseTransaction,
    listing: listing::Model,
    activity: MarketActivity,
) -> Result<listing::Model> {
    announce(&txn, Announcement::Listing { league: listing.league_id, id: listing.id, activity })
        .await?;
    txn.commit().await?;
    Ok(listing)
}
