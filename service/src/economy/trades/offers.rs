//! Putting terms on the table.

use chrono::TimeDelta;
use entity::{
    id::{OfferId, TeamId},
    team,
    trade_offer::{self, Column, Goods, Status},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, EntityTrait, IntoActiveModel, PaginatorTrait,
    QueryFilter, TransactionTrait,
};
use serde::Serialize;

use super::exchange::{Table, not_found};
use crate::{
    App, Code, Result,
    economy::jobs::ExpireOffer,
    holdings::teams,
    people::accounts::Viewer,
    platform::{idempotency::Attempt, queue},
};

/// Of those from one team that are open or under a day old, so that withdrawing them is no way to flood an inbox.
const MOST_OFFERS: u64 = 100;

/// From the side of the team that makes them.
#[derive(Serialize)]
pub struct Terms {
    pub offered: Goods,
    pub requested: Goods,
}

pub async fn propose(
    app: &App,
    viewer: &Viewer,
    (from, to): (TeamId, TeamId),
    terms: Terms,
    key: Option<&str>,
) -> Result<trade_offer::Model> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let id = OfferId::generate();
    if let Some(first) = (Attempt {
        user: viewer.user,
        mutation: "tradePropose",
        key,
        input: (from, to, &terms),
    })
    .first_result(&txn, &id, now)
    .await?
    {
        return trade_offer::Entity::find_by_id(first)
            .one(&txn)
            .await?
            .ok_or_else(not_found);
    }
    let league_id = teams::managed(&txn, viewer, from).await?.league_id;
    let refuse = |code: Code, message: &str| Err(code.at("otherTeamId", message).into());
    match team::Entity::find_by_id(to).one(&txn).await? {
        None => return refuse(Code::TeamNotFound, "There is no such team."),
        Some(other) if other.league_id != league_id => {
            return refuse(
                Code::WrongLeague,
                &format!("{} is in another league.", other.name),
            );
        }
        Some(other) if viewer.manages(to) => {
            let message = format!("You cannot trade with {}, which you manage.", other.name);
            return refuse(Code::InvalidOpponent, &message);
        }
        Some(_) => {}
    }

    let (offered, requested) = Default::default();
    let blank = trade_offer::Model {
        id,
        league_id,
        from_team_id: from,
        to_team_id: to,
        offered,
        requested,
        version: 0,
        status: Status::Open,
        created_at: now,
        expires_at: now,
    };
    let table = Table::lay(txn, blank.clone(), now).await?;
    teams::require_open(&table.txn, to, "otherTeamId").await?;
    let open = trade_offer::Entity::find()
        .filter(Column::FromTeamId.eq(from))
        .filter(
            Condition::any()
                .add(Column::Status.eq(Status::Open))
                .add(Column::CreatedAt.gt(now - TimeDelta::days(1))),
        );
    if open.count(&table.txn).await? >= MOST_OFFERS {
        return Err(Code::LimitReached
            .at(
                "teamId",
                format!("{} has made {MOST_OFFERS} offers that are open or under a day old, and can make no more yet.", table.name(from)),
            )
            .into());
    }
    blank.into_active_model().insert(&table.txn).await?;
    put(table, from, terms).await
}

/// Either team replaces the terms of the version that it saw. The other is then the one to answer.
pub async fn counter(
    app: &App,
    viewer: &Viewer,
    id: OfferId,
    version: i32,
    terms: Terms,
) -> Result<trade_offer::Model> {
    let table = Table::open(app, id).await?;
    let team = table.party(viewer, &[Status::Open], Some(version))?;
    put(table, team, terms).await
}

async fn put(
    mut table: Table,
    by: TeamId,
    Terms { offered, requested }: Terms,
) -> Result<trade_offer::Model> {
    if offered.cards.is_empty() && requested.cards.is_empty() {
        return Err(Code::InvalidCardCount
            .at(
                "offered.cardIds",
                "A trade needs at least one card, from either team.",
            )
            .into());
    }
    let offer = &mut table.offer;
    let term = TimeDelta::days(table.league.rules.trades.offer_days.into());
    if offer.from_team_id != by {
        (offer.from_team_id, offer.to_team_id) = (by, offer.from_team_id);
    }
    offer.offered = offered;
    offer.requested = requested;
    offer.expires_at = table.now + term;
    offer.version += 1;
    table.check_goods(Some(by)).await?;
    queue::enqueue_after(
        &table.txn,
        ExpireOffer {
            offer: table.offer.id,
            version: table.offer.version,
        },
        term,
    )
    .await?;
    table.commit().await
}
