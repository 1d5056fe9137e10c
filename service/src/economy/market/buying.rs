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

use super::{
    Deal, DealSide, DealSource,
    dealing::{check_available, check_may_deal, get, lock, save},
};
use crate::{
    App, Code, Result,
    holdings::{
        cards::{self, OwnedCard},
        leagues,
        ledger::{self, Party, Transfer},
        teams,
    },
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
    },
    platform::{announcements::MarketActivity, idempotency::Attempt, queue, text},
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
    let is_repeat = (Attempt {
        user: viewer.user,
        mutation: "listingBuy",
        key,
        input: &purchase,
    })
    .first_result(&txn, &card, now)
    .await?
    .is_some();
    if is_repeat {
        return Ok(cards::many(&txn, [card]).await?.remove(0));
    }
    let buyer = teams::managed(&txn, viewer, purchase.team).await?;
    let listing = lock(&txn, purchase.listing, Some(buyer.id)).await?;
    check_available(&txn, &listing, now).await?;
    let league = leagues::get(&txn, listing.league_id).await?;
    let card_name = cards::name_of(&txn, card).await?;
    let seller_name = teams::get(&txn, listing.seller_id).await?.name;
    if buyer.league_id != league.id {
        let message = format!(
            "{card_name} is for sale in {}, and {} is not in that league.",
            league.rules.name, buyer.name
        );
        return Err(Code::WrongLeague.at("teamId", message).into());
    } else if viewer.manages(listing.seller_id) {
        let message = format!("You cannot buy {card_name} from {seller_name}, which you manage.");
        return Err(Code::CannotBuyOwnListing.at("listingId", message).into());
    }
    ledger::check_price(&card_name, listing.price, Some(purchase.confirmed_price))?;
    check_may_deal(&txn, buyer.id, &league).await?;

    let seller = listing.seller_id;
    let price = listing.price;
    let subject = listing.id.to_string();
    cards::hand_over(
        &txn,
        &[card],
        seller,
        Some(buyer.id),
        card_transfer::Reason::Sale,
        now,
    )
    .await?;
    let pay = |from, to, amount, reason| {
        Transfer {
            from: Party::Team(from),
            to,
            amount,
            reason,
            subject: Some(subject.clone()),
        }
        .post(&txn, now)
    };
    pay(buyer.id, Party::Team(seller), price, Reason::Sale).await?;
    let fee = league.rules.market.fee(price);
    pay(seller, Party::FeeSink(league.id), fee, Reason::MarketFee).await?;
    let deal = Deal {
        source: DealSource::Sale(listing.id),
        sides: [
            DealSide {
                team: buyer.id,
                coins: price,
                cards: &[],
            },
            DealSide {
                team: seller,
                coins: 0,
                cards: &[card],
            },
        ],
    };
    deal.note_if_lopsided(&txn, &league, now).await?;

    let bought = cards::many(&txn, [card]).await?.remove(0);
    let message = sale_message(&buyer.name, &seller_name, &card_name, price, fee);
    queue::enqueue(
        &txn,
        Notify {
            to: Recipient::Team(seller),
            kind: Kind::Sale,
            subject,
            serial: 0,
            message,
        },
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

fn sale_message(buyer: &str, seller: &str, card: &str, price: i32, fee: i32) -> String {
    let sale = format!(
        "{buyer} bought {card} from {seller} for {}.",
        text::counted(price, "coin")
    );
    if fee == 0 {
        sale
    } else {
        format!(
            "{sale} You got {}, after the league's fee of {fee}.",
            price - fee
        )
    }
}
