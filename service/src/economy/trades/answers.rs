//! The ways in which an offer ends.

use entity::{
    admin_entry::Action,
    id::{OfferId, TeamId},
    trade_offer::{Model, Status},
};

use super::{exchange::Table, news};
use crate::{
    App, Code, Error, Result,
    economy::jobs::ExpireOffer,
    people::{accounts::Viewer, admin_log::Official, roles},
};

pub async fn accept(app: &App, viewer: &Viewer, id: OfferId, version: i32) -> Result<Model> {
    let mut table = Table::open(app, id).await?;
    let team = table.party(viewer, &[Status::Open], Some(version))?;
    require_answerer(&table, team)?;
    table.check_goods(Some(team)).await?;
    if table.league.rules.trades.needs_approval {
        table.offer.status = Status::AwaitingApproval;
        news::ask_for_approval(&table.txn, &table.offer, &table.team_names()).await?;
    } else {
        table.exchange().await?;
    }
    table.commit().await
}

pub async fn decline(app: &App, viewer: &Viewer, id: OfferId) -> Result<Model> {
    let mut table = Table::open(app, id).await?;
    let team = table.party(viewer, &[Status::Open], None)?;
    require_answerer(&table, team)?;
    table.offer.status = Status::Declined;
    table.commit().await
}

/// Either team may walk away, until the goods have moved.
pub async fn cancel(app: &App, viewer: &Viewer, id: OfferId) -> Result<Model> {
    let mut table = Table::open(app, id).await?;
    table.party(viewer, &[Status::Open, Status::AwaitingApproval], None)?;
    table.offer.status = Status::Cancelled;
    table.commit().await
}

/// The commissioner's word on an agreed trade.
pub async fn review(app: &App, viewer: &Viewer, id: OfferId, is_approved: bool) -> Result<Model> {
    let mut table = Table::open(app, id).await?;
    if !roles::runs_league(&table.txn, viewer, table.league.id).await? {
        return Err(Error::Forbidden(
            "Only a commissioner of the league can review a trade.",
        ));
    }
    table.require(&[Status::AwaitingApproval])?;
    if is_approved {
        if viewer.manages(table.offer.from_team_id) || viewer.manages(table.offer.to_team_id) {
            return Err(Error::Forbidden(
                "Someone else must approve your own team's trade.",
            ));
        }
        table.check_goods(None).await?;
        table.exchange().await?;
    } else {
        table.offer.status = Status::Vetoed;
    }
    let verdict = if is_approved { "Approved" } else { "Vetoed" };
    let summary = format!("{verdict} a trade between {}.", table.team_names());
    Official::user(viewer)
        .did(app, Action::ReviewTrade, id, summary)
        .in_league(table.league.id)
        .log(&table.txn)
        .await?;
    table.commit().await
}

pub async fn expire(app: &App, job: ExpireOffer) -> Result<()> {
    let mut table = Table::open(app, job.offer).await?;
    if table.offer.status != Status::Open || table.offer.version != job.version {
        return Ok(());
    } else if table.now < table.offer.expires_at {
        return Err(Error::Unavailable(format!("{} is not due yet", job.offer)));
    }
    table.offer.status = Status::Expired;
    table.commit().await.map(drop)
}

fn require_answerer(table: &Table, team: TeamId) -> Result<()> {
    let answerer = table.offer.to_team_id;
    if team == answerer {
        return Ok(());
    }
    let message = format!(
        "It is the turn of {} to answer this offer.",
        table.name(answerer)
    );
    Err(Code::NotYourTurn.at("offerId", message).into())
}
