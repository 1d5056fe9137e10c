//! Buys a listed card.

use chrono::{DateTime, Utc};
use entity::{
    card_transfer,
    id::{ListingId, TeamId},
    ledger_transfer::Reason,
    listing::{self, Status},
    notification::Kind,
    team,
};
use sea_orm::{DatabaseTransaction, TransactionTrait};
use serde::Serialize;

use super::{
    Deal, DealSide, DealSource,
    dealing::{check_available, check_may_deal, get, lock, save_and_commit},
};
use crate::{
    App, Code, Result,
    holdings::{
        cards::{self, OwnedCard},
        leagues::{self, League},
        ledger::{self, Party, Transfer},
        teams,
    },
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
    },
    platform::{announcements::MarketActivity, idempotency::Attempt, queue, text},
};

/// A team's request to buy a listing, at the price that its manager saw.
#[derive(Serialize)]
pub struct Purchase {
    pub listing: ListingId,
    pub team: TeamId,
    pub confirmed_price: i32,
}

/// Buys a listing, and gives the card that was bought.
pub async fn buy(
    app: &App,
    viewer: &Viewer,
    purchase: Purchase,
    key: Option<&str>,
) -> Result<OwnedCard> {
    buy_at(app, viewer, purchase, key, app.clock.now()).await
}

/// As [`buy`], but dated `now`. The demo makes its past sales with this.
pub(crate) async fn buy_at(
    app: &App,
    viewer: &Viewer,
    purchase: Purchase,
    key: Option<&str>,
    now: DateTime<Utc>,
) -> Result<OwnedCard> {
    let txn = app.db.begin().await?;
    let card = get(&txn, purchase.listing).await?.card_id;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "listingBuy",
        key,
        input: &purchase,
    };
    if attempt.first_result(&txn, &card, now).await?.is_some() {
        return Ok(cards::many(&txn, [card]).await?.remove(0));
    }
    let buyer = teams::managed(&txn, viewer, purchase.team).await?;
    let listing = lock(&txn, purchase.listing, Some(buyer.id)).await?;
    check_available(&txn, &listing, now).await?;
    let sale = Sale {
        league: leagues::get(&txn, listing.league_id).await?,
        card_name: cards::name_of(&txn, card).await?,
        seller: teams::get(&txn, listing.seller_id).await?,
        buyer,
        listing,
    };
    sale.check(&txn, viewer, purchase.confirmed_price).await?;
    sale.exchange(&txn, now).await?;
    sale.note_if_lopsided(&txn, now).await?;
    let bought = cards::many(&txn, [card]).await?.remove(0);
    sale.tell_seller(&txn).await?;

    let sold = listing::Model {
        status: Status::Sold,
        buyer_id: Some(sale.buyer.id),
        closed_at: Some(now),
        ..sale.listing
    };
    save_and_commit(txn, sold, MarketActivity::Sold).await?;
    Ok(bought)
}

/// A listing that is being bought, with both teams locked.
struct Sale {
    listing: listing::Model,
    league: League,
    buyer: team::Model,
    seller: team::Model,
    card_name: String,
}

impl Sale {
    /// The part of the price that the seller pays to the league.
    fn fee(&self) -> i32 {
        self.league.rules.market.fee(self.listing.price)
    }

    async fn check(
        &self,
        txn: &DatabaseTransaction,
        viewer: &Viewer,
        confirmed_price: i32,
    ) -> Result<()> {
        let card_name = &self.card_name;
        if self.buyer.league_id != self.league.id {
            let message = format!(
                "{card_name} is for sale in {}, and {} is not in that league.",
                self.league.rules.name, self.buyer.name
            );
            return Err(Code::WrongLeague.at("teamId", message).into());
        }
        if viewer.manages(self.seller.id) {
            let message = format!(
                "You cannot buy {card_name} from {}, which you manage.",
                self.seller.name
            );
            return Err(Code::CannotBuyOwnListing.at("listingId", message).into());
        }
        ledger::check_price(card_name, self.listing.price, Some(confirmed_price))?;
        check_may_deal(txn, self.buyer.id, &self.league).await
    }

    /// Moves the card, the price and the fee.
    async fn exchange(&self, txn: &DatabaseTransaction, now: DateTime<Utc>) -> Result<()> {
        let buyer = self.buyer.id;
        let seller = self.seller.id;
        let card = self.listing.card_id;
        cards::hand_over(
            txn,
            &[card],
            seller,
            Some(buyer),
            card_transfer::Reason::Sale,
            now,
        )
        .await?;
        let payment = Transfer {
            from: Party::Team(buyer),
            to: Party::Team(seller),
            amount: self.listing.price,
            reason: Reason::Sale,
            subject: Some(self.listing.id.to_string()),
        };
        payment.post(txn, now).await?;
        let fee = Transfer {
            from: Party::Team(seller),
            to: Party::FeeSink(self.league.id),
            amount: self.fee(),
            reason: Reason::MarketFee,
            subject: Some(self.listing.id.to_string()),
        };
        fee.post(txn, now).await
    }

    async fn note_if_lopsided(&self, txn: &DatabaseTransaction, now: DateTime<Utc>) -> Result<()> {
        let from_buyer = DealSide {
            team: self.buyer.id,
            coins: self.listing.price,
            cards: &[],
        };
        let from_seller = DealSide {
            team: self.seller.id,
            coins: 0,
            cards: &[self.listing.card_id],
        };
        let deal = Deal {
            source: DealSource::Sale(self.listing.id),
            sides: [from_buyer, from_seller],
        };
        deal.note_if_lopsided(txn, &self.league, now).await
    }

    async fn tell_seller(&self, txn: &DatabaseTransaction) -> Result<()> {
        let price = self.listing.price;
        let fee = self.fee();
        let mut message = format!(
            "{} bought {} from {} for {}.",
            self.buyer.name,
            self.card_name,
            self.seller.name,
            text::counted(price, "coin")
        );
        if fee != 0 {
            message += &format!(" You got {}, after the league's fee of {fee}.", price - fee);
        }
        let news = Notify {
            to: Recipient::Team(self.seller.id),
            kind: Kind::Sale,
            subject: self.listing.id.to_string(),
            serial: 0,
            message,
        };
        queue::enqueue(txn, news).await
    }
}
