//! Makes an offer, or answers one with new terms.

use chrono::TimeDelta;
use entity::{
    id::{LeagueId, OfferId, TeamId},
    team,
    trade_offer::{self, Column, Goods, Status},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, DatabaseTransaction, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter, TransactionTrait,
};
use serde::Serialize;

use super::exchange::{self, LockedOffer};
use crate::{
    App, Code, Result,
    economy::jobs::{AnswerOffer, ExpireOffer},
    holdings::teams,
    people::accounts::Viewer,
    platform::{idempotency::Attempt, queue},
};

/// The most offers from one team that may be open or under a day old. Recent ones count so that withdrawing them is
/// no way to flood an inbox.
const MOST_OFFERS: u64 = 100;

/// What a trade would move, as seen by the team that proposes it.
#[derive(Serialize)]
pub struct Terms {
    pub offered: Goods,
    pub requested: Goods,
}

/// Makes an offer from the first of `teams`, which is the viewer's, to the second.
pub async fn propose(
    app: &App,
    viewer: &Viewer,
    teams: (TeamId, TeamId),
    terms: Terms,
    key: Option<&str>,
) -> Result<trade_offer::Model> {
    let (from, to) = teams;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let id = OfferId::generate();
    let attempt = Attempt {
        user: viewer.user,
        mutation: "tradePropose",
        key,
        input: (from, to, &terms),
    };
    if let Some(first) = attempt.first_result(&txn, &id, now).await? {
        return exchange::get(&txn, first).await;
    }
    let league_id = teams::managed(&txn, viewer, from).await?.league_id;
    check_other_team(&txn, viewer, league_id, to).await?;

    let blank = trade_offer::Model {
        id,
        league_id,
        from_team_id: from,
        to_team_id: to,
        offered: Goods::default(),
        requested: Goods::default(),
        version: 0,
        status: Status::Open,
        created_at: now,
        expires_at: now,
        answer: None,
    };
    let trade = LockedOffer::lock(app, txn, blank.clone(), now).await?;
    teams::require_open(&trade.txn, to, "otherTeamId").await?;
    check_offer_limit(&trade, from).await?;
    blank.into_active_model().insert(&trade.txn).await?;
    set_terms(trade, from, terms).await
}

async fn check_other_team(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    league: LeagueId,
    id: TeamId,
) -> Result<()> {
    let Some(other) = team::Entity::find_by_id(id).one(txn).await? else {
        let message = "There is no such team.";
        return Err(Code::TeamNotFound.at("otherTeamId", message).into());
    };
    if other.league_id != league {
        let message = format!("{} is in another league.", other.name);
        return Err(Code::WrongLeague.at("otherTeamId", message).into());
    }
    if viewer.manages(id) {
        let message = format!("You cannot trade with {}, which you manage.", other.name);
        return Err(Code::InvalidOpponent.at("otherTeamId", message).into());
    }
    Ok(())
}

async fn check_offer_limit(trade: &LockedOffer, from: TeamId) -> Result<()> {
    let is_open_or_recent = Condition::any()
        .add(Column::Status.eq(Status::Open))
        .add(Column::CreatedAt.gt(trade.now - TimeDelta::days(1)));
    let offers = trade_offer::Entity::find()
        .filter(Column::FromTeamId.eq(from))
        .filter(is_open_or_recent);
    if offers.count(&trade.txn).await? >= MOST_OFFERS {
        let name = trade.team_name(from);
        let message = format!(
            "{name} has made {MOST_OFFERS} offers that are open or under a day old, and can make no more yet."
        );
        return Err(Code::LimitReached.at("teamId", message).into());
    }
    Ok(())
}

/// Either team replaces the terms of the version that it saw. The other is then the one to answer.
pub async fn counter(
    app: &App,
    viewer: &Viewer,
    id: OfferId,
    version: i32,
    terms: Terms,
) -> Result<trade_offer::Model> {
    let trade = LockedOffer::load(app, id).await?;
    let team = trade.viewers_team(viewer, &[Status::Open], Some(version))?;
    set_terms(trade, team, terms).await
}

/// Saves `terms` as the offer's next version, from `proposer` to the other team.
async fn set_terms(
    mut trade: LockedOffer,
    proposer: TeamId,
    terms: Terms,
) -> Result<trade_offer::Model> {
    let is_only_coins = |goods: &Goods| goods.cards.is_empty() && goods.picks.is_empty();
    if is_only_coins(&terms.offered) && is_only_coins(&terms.requested) {
        let message = if trade.league.rules.is_franchise() {
            "A trade needs at least one player or pick, from either team."
        } else {
            "A trade needs at least one card, from either team."
        };
        return Err(Code::InvalidCardCount.at("offered.cardIds", message).into());
    }
    let lifetime = TimeDelta::days(trade.league.rules.trades.offer_days.into());
    let offer = &mut trade.offer;
    if offer.from_team_id != proposer {
        offer.to_team_id = offer.from_team_id;
        offer.from_team_id = proposer;
    }
    offer.offered = terms.offered;
    offer.requested = terms.requested;
    offer.expires_at = trade.now + lifetime;
    offer.version += 1;
    let expiry = ExpireOffer {
        offer: offer.id,
        version: offer.version,
    };
    trade.check_goods(Some(proposer)).await?;
    queue::enqueue_after(&trade.txn, expiry, lifetime).await?;
    if teams::profiles::get(&trade.txn, trade.offer.to_team_id)
        .await?
        .is_autopilot
    {
        queue::enqueue(
            &trade.txn,
            AnswerOffer {
                offer: trade.offer.id,
            },
        )
        .await?;
    }
    trade.commit().await
}
