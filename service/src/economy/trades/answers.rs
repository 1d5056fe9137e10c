//! The ways in which an offer ends.

use entity::{
    admin_entry::Action,
    id::{OfferId, TeamId},
    trade_offer::{Model, Status},
};

use super::{exchange::LockedOffer, news};
use crate::{
    App, Code, Error, Result,
    economy::jobs::ExpireOffer,
    people::{accounts::Viewer, admin_log::Official, roles},
};

/// Agrees to the `version` of an offer that the viewer saw. The goods move at once, unless the league reviews trades.
pub async fn accept(app: &App, viewer: &Viewer, id: OfferId, version: i32) -> Result<Model> {
    let trade = LockedOffer::load(app, id).await?;
    let team = trade.viewers_team(viewer, &[Status::Open], Some(version))?;
    require_turn_to_answer(&trade, team)?;
    trade.check_goods(Some(team)).await?;
    agree(trade).await
}

/// Carries out a trade whose goods have been checked, or passes it to a commissioner.
pub(super) async fn agree(mut trade: LockedOffer) -> Result<Model> {
    if trade.league.rules.trades.needs_approval {
        trade.offer.status = Status::AwaitingApproval;
        news::ask_for_approval(&trade.txn, &trade.offer, &trade.team_names()).await?;
    } else {
        trade.exchange().await?;
    }
    trade.commit().await
}

/// Turns down an offer that is waiting for the viewer's answer.
pub async fn decline(app: &App, viewer: &Viewer, id: OfferId) -> Result<Model> {
    let mut trade = LockedOffer::load(app, id).await?;
    let team = trade.viewers_team(viewer, &[Status::Open], None)?;
    require_turn_to_answer(&trade, team)?;
    trade.offer.status = Status::Declined;
    trade.commit().await
}

/// Withdraws an offer. Either team may do so until the goods have moved.
pub async fn cancel(app: &App, viewer: &Viewer, id: OfferId) -> Result<Model> {
    let mut trade = LockedOffer::load(app, id).await?;
    trade.viewers_team(viewer, &[Status::Open, Status::AwaitingApproval], None)?;
    trade.offer.status = Status::Cancelled;
    trade.commit().await
}

/// Approves or vetoes an agreed trade, as a commissioner.
pub async fn review(app: &App, viewer: &Viewer, id: OfferId, is_approved: bool) -> Result<Model> {
    let mut trade = LockedOffer::load(app, id).await?;
    if !roles::runs_league(&trade.txn, viewer, trade.league.id).await? {
        return Err(Error::Forbidden(
            "Only a commissioner of the league can review a trade.",
        ));
    }
    trade.require_status(&[Status::AwaitingApproval])?;
    if is_approved {
        if viewer.manages(trade.offer.from_team_id) || viewer.manages(trade.offer.to_team_id) {
            return Err(Error::Forbidden(
                "Someone else must approve your own team's trade.",
            ));
        }
        trade.check_goods(None).await?;
        trade.exchange().await?;
    } else {
        trade.offer.status = Status::Vetoed;
    }
    let verdict = if is_approved { "Approved" } else { "Vetoed" };
    let summary = format!("{verdict} a trade between {}.", trade.team_names());
    Official::user(viewer)
        .log_entry(app, Action::ReviewTrade, id, summary)
        .in_league(trade.league.id)
        .log(&trade.txn)
        .await?;
    trade.commit().await
}

/// Ends an open offer whose time is up, unless it has had new terms since the job was queued.
pub async fn expire(app: &App, job: ExpireOffer) -> Result<()> {
    let mut trade = LockedOffer::load(app, job.offer).await?;
    if trade.offer.status != Status::Open || trade.offer.version != job.version {
        return Ok(());
    }
    if trade.now < trade.offer.expires_at {
        return Err(Error::Unavailable(format!("{} is not due yet", job.offer)));
    }
    trade.offer.status = Status::Expired;
    trade.commit().await?;
    Ok(())
}

fn require_turn_to_answer(trade: &LockedOffer, team: TeamId) -> Result<()> {
    let answerer = trade.offer.to_team_id;
    if team == answerer {
        return Ok(());
    }
    let message = format!(
        "It is the turn of {} to answer this offer.",
        trade.team_name(answerer)
    );
    Err(Code::NotYourTurn.at("offerId", message).into())
}
