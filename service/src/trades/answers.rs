//! The ways in which an offer ends.

use entity::{
    id::OfferId,
    trade_offer::{Model, Status},
};

use super::exchange::Table;
use crate::{App, Code, Error, Result, accounts::Viewer, admin, queue::ExpireOffer};

pub async fn accept(app: &App, viewer: &Viewer, id: OfferId, version: i32) -> Result<Model> {
    let mut table = Table::open(app, id).await?;
    let team = table.party(viewer, &[Status::Open], Some(version))?;
    require_answerer(team == table.offer.to_team_id)?;
    table.check_goods(Some(team)).await?;
    if table.league.rules.trades.needs_approval {
        table.offer.status = Status::AwaitingApproval;
    } else {
        table.exchange().await?;
    }
    table.commit().await
}

pub async fn decline(app: &App, viewer: &Viewer, id: OfferId) -> Result<Model> {
    let mut table = Table::open(app, id).await?;
    let team = table.party(viewer, &[Status::Open], None)?;
    require_answerer(team == table.offer.to_team_id)?;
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
    if !admin::runs_league(&table.txn, viewer, table.league.id).await? {
        return Err(Error::Forbidden("Only a commissioner of the league can review a trade."));
    }
    table.require(&[Status::AwaitingApproval])?;
    if is_approved {
        if viewer.manages(table.offer.from_team_id) || viewer.manages(table.offer.to_team_id) {
            return Err(Error::Forbidden("Someone else must approve your own team's trade."));
        }
        table.check_goods(None).await?;
        table.exchange().await?;
    } else {
        table.offer.status = Status::Vetoed;
    }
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

fn require_answerer(is_answerer: bool) -> Result<()> {
    Error::refuse_any(
        (!is_answerer).then(|| {
            Code::NotYourTurn.at("offerId", "These terms are the other team's to answer.")
        }),
    )
}
