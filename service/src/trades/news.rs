//! Tells those whom an offer concerns what has become of it.

use entity::{
    id::TeamId,
    notification::Kind,
    trade_offer::{Model, Status},
};
use sea_orm::DatabaseTransaction;

use crate::{
    Result,
    announcements::{Announcement, announce},
    inbox::Recipient,
    queue::{self, Notify},
};

/// Grows with each step of an offer, so that later news of it replaces earlier news.
fn serial(offer: &Model) -> i32 {
    let step = match offer.status {
        Status::Open => 0,
        Status::AwaitingApproval => 1,
        Status::Accepted
        | Status::Declined
        | Status::Cancelled
        | Status::Expired
        | Status::Vetoed => 2,
    };
    offer.version.saturating_mul(3).saturating_add(step)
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

/// For the two teams' subscriptions.
pub(super) async fn announce_change(txn: &DatabaseTransaction, offer: &Model) -> Result<()> {
    let teams = [offer.from_team_id, offer.to_team_id];
    announce(txn, Announcement::Offer { teams, id: offer.id }).await
}
