//! Keeps cards of every rarity on sale, each with a few past sales for its price chart.

use std::ops::RangeInclusive;

use chrono::TimeDelta;
use domain::card::Rarity;
use entity::{
    card::Origin,
    card_template::StoredRarity,
    id::{CardId, TeamId},
    listing,
};
use rand::{
    RngExt,
    seq::{IteratorRandom, SliceRandom},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect, TransactionTrait,
};

use super::clubs::{Club, Clubs};
use crate::{
    App, Result,
    economy::market::{self, Purchase},
    holdings::{
        cards::{self, NewCard},
        ledger, teams,
    },
    operating::admin::{self, Grant},
    people::admin_log::Official,
    platform::sql::statement,
};

/// How many cards of each rarity are kept on sale, from common to legendary.
const STOCK: [i64; 5] = [12, 10, 7, 4, 3];
/// A price as a percentage of the quick-sale price. This puts a card near its cost in packs, and leaves no profit in
/// selling it on.
const ASKING_PERCENT: RangeInclusive<i32> = 320..=480;
/// A new card has been sold this many times, once a day up to yesterday.
const PAST_SALES: usize = 4;
/// The coins that a club is granted when it cannot afford a card.
const TOP_UP: i32 = 20_000;

/// Lists one card at most, so that the games go on meanwhile.
pub(super) async fn restock(app: &App, clubs: &Clubs) -> Result<()> {
    let rules = clubs.league.rules.market;
    if !rules.enabled || rules.games_required > 0 || rules.listing_days == 0 {
        return Ok(());
    }
    let Some(rarity) = scarcest(app, clubs).await? else {
        return Ok(());
    };
    let mut stock = unlisted(app, clubs, rarity).await?;
    if stock.is_none() {
        stock = new_card(app, clubs, rarity).await?;
    }
    if let Some((card, seller)) = stock {
        market::list(app, &seller.manager(), card, price(clubs, rarity), None).await?;
    }
    Ok(())
}

fn price(clubs: &Clubs, rarity: Rarity) -> i32 {
    let floor = i32::from(clubs.league.rules.packs.quick_sell_price(rarity)).max(1);
    floor * rand::rng().random_range(ASKING_PERCENT) / 100
}

/// The rarity that has the least of its stock on sale, unless all is there.
async fn scarcest(app: &App, clubs: &Clubs) -> Result<Option<Rarity>> {
    let on_sale: Vec<(StoredRarity, i64)> = listing::Entity::find()
        .select_only()
        .column(listing::Column::Rarity)
        .column_as(listing::Column::Id.count(), "count")
        .filter(listing::Column::SellerId.eq_any(clubs.team_ids()))
        .filter(listing::Column::Status.eq(listing::Status::Active))
        .group_by(listing::Column::Rarity)
        .into_tuple()
        .all(&app.db)
        .await?;
    let mut listed = [0; STOCK.len()];
    for (rarity, count) in on_sale {
        listed[rarity as usize] = count;
    }
    let percent_on_sale =
        |rarity: &Rarity| 100 * listed[*rarity as usize] / STOCK[*rarity as usize];
    Ok(Rarity::ALL
        .into_iter()
        .filter(|rarity| percent_on_sale(rarity) < 100)
        .min_by_key(percent_on_sale))
}

/// A card whose listing has run out, so that only people's purchases make new ones.
async fn unlisted<'a>(
    app: &App,
    clubs: &'a Clubs,
    rarity: Rarity,
) -> Result<Option<(CardId, &'a Club)>> {
    let unlisted = "SELECT id, team_id FROM cards WHERE team_id = ANY ($1) AND rarity = $2 AND is_tradeable
        AND NOT EXISTS (SELECT FROM listings WHERE card_id = cards.id AND status = 'active') LIMIT 1";
    let values = [clubs.teams(), StoredRarity::from(rarity).into()];
    let Some(row) = app.db.query_one_raw(statement(unlisted, values)).await? else {
        return Ok(None);
    };
    let (card, team): (CardId, TeamId) = row.try_get_many_by_index()?;
    Ok(clubs.get(team).map(|club| (card, club)))
}

/// A card that came out of a pack some days ago, and has been sold from club to club since.
async fn new_card<'a>(
    app: &App,
    clubs: &'a Clubs,
    rarity: Rarity,
) -> Result<Option<(CardId, &'a Club)>> {
    let set = cards::loaded_set(app, &app.db, &clubs.league).await?;
    let printed = set
        .cards
        .iter()
        .filter(|card| card.rarity == rarity)
        .choose(&mut rand::rng());
    let mut owners: Vec<_> = clubs.all.iter().collect();
    owners.shuffle(&mut rand::rng());
    let Some(printed) = printed else {
        return Ok(None);
    };
    let Some((&first_owner, buyers)) = owners.split_first() else {
        return Ok(None);
    };
    let card = CardId::generate();
    let mut owner = first_owner;
    let mut day = app.clock.now() - TimeDelta::days(PAST_SALES as i64 + 1);

    let txn = app.db.begin().await?;
    teams::lock(&txn, &[owner.team]).await?;
    let copy = NewCard::of(card, set.template(printed).clone());
    cards::issue(&txn, owner.team, Origin::Pack, vec![copy], day).await?;
    txn.commit().await?;

    for &buyer in buyers.iter().take(PAST_SALES) {
        day += TimeDelta::days(1);
        let price = price(clubs, rarity);
        fund(app, buyer, price).await?;
        let listing = market::list_at(app, &owner.manager(), card, price, None, day).await?;
        let purchase = Purchase {
            listing: listing.id,
            team: buyer.team,
            confirmed_price: price,
        };
        market::buy_at(app, &buyer.manager(), purchase, None, day).await?;
        owner = buyer;
    }
    Ok(Some((card, owner)))
}

/// Grants the club coins if it cannot pay `price`.
async fn fund(app: &App, club: &Club, price: i32) -> Result<()> {
    if ledger::balance(&app.db, club.team).await? < price {
        let grant = Grant {
            by: Official::OPERATOR,
            team: club.team,
            reason: "For the demo's market.".into(),
            idempotency_key: None,
        };
        admin::grant_coins(app, grant, TOP_UP.max(price)).await?;
    }
    Ok(())
}
