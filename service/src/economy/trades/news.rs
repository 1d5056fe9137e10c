//! Tells those whom an offer concerns what has become of it.

use entity::{
    id::TeamId,
    notification::Kind,
    trade_offer::{Model, Status},
};
use sea_orm::DatabaseTransaction;

use crate::{
    Result,
    holdings::teams,
    people::{
        jobs::{Notify, Recipient},
        roles,
    },
    platform::{
        announcements::{Announcement, announce},
        queue,
    },
};

/// A number that grows with each step of an offer, so that later news of it replaces earlier news.
fn serial(offer: &Model) -> i32 {
    const STEPS_A_VERSION: i32 = 3;
    let step = match offer.status {
        Status::Open => 0,
        Status::AwaitingApproval => 1,
        Status::Accepted
        | Status::Declined
        | Status::Cancelled
        | Status::Expired
        | Status::Vetoed => 2,
    };
    offer
        .version
        .saturating_mul(STEPS_A_VERSION)
        .saturating_add(step)
}

/// Ends a sentence about an offer that has just got this status.
pub(crate) fn outcome(status: Status) -> &'static str {
    match status {
        Status::Open => "has new terms",
        Status::AwaitingApproval => "is agreed, and waits for the commissioner",
        Status::Accepted => "is done",
        Status::Declined => "was declined",
        Status::Cancelled => "was withdrawn",
        Status::Expired => "has expired",
        Status::Vetoed => "was vetoed",
    }
}

/// Tells those who may approve the trade. The admins are asked if every commissioner is a party to it.
pub(super) async fn ask_for_approval(
    txn: &DatabaseTransaction,
    offer: &Model,
    team_names: &str,
) -> Result<()> {
    let parties = teams::manager_ids(txn, &[offer.from_team_id, offer.to_team_id]).await?;
    let mut reviewers = roles::commissioners_of(txn, offer.league_id).await?;
    if reviewers.iter().all(|user| parties.contains(user)) {
        reviewers = roles::admins(txn).await?;
    }
    reviewers.retain(|user| !parties.contains(user));
    for reviewer in reviewers {
        let news = Notify {
            to: Recipient::User(reviewer),
            kind: Kind::TradeApproval,
            subject: offer.id.to_string(),
            serial: serial(offer),
            message: format!("A trade between {team_names} is waiting for your approval."),
        };
        queue::enqueue(txn, news).await?;
    }
    Ok(())
}

pub(super) async fn tell_team(
    txn: &DatabaseTransaction,
    offer: &Model,
    team: TeamId,
    message: String,
) -> Result<()> {
    let news = Notify {
        to: Recipient::Team(team),
        kind: Kind::TradeOffer,
        subject: offer.id.to_string(),
        serial: serial(offer),
        message,
    };
    queue::enqueue(txn, news).await
}

/// Tells the two teams' subscriptions that the offer has changed.
pub(super) async fn announce_change(txn: &DatabaseTransaction, offer: &Model) -> Result<()> {
    let teams = [offer.from_team_id, offer.to_team_id];
    announce(
        txn,
        Announcement::Offer {
            teams,
            id: offer.id,
        },
    )
    .await
}
