//! A commissioner moves a deadline, or calls a competition off.

use chrono::{DateTime, TimeDelta, Utc};
use entity::{
    admin_entry::Action,
    competition::{Model, Status},
    fixture,
    id::{CompetitionId, FixtureId},
};
use sea_orm::TransactionTrait;

use super::results::{close_lobby_of, lock_as_commissioner};
use crate::{App, Code, Result, accounts::Viewer, admin};

const LATEST_DEADLINE: TimeDelta = TimeDelta::days(3650);

pub async fn reschedule(
    app: &App,
    viewer: &Viewer,
    id: FixtureId,
    deadline: DateTime<Utc>,
    reason: &str,
) -> Result<fixture::Model> {
    let (txn, mut competition, by) = lock_as_commissioner(app, viewer, id).await?;
    let (fixture, now) = (competition.fixture(id)?.clone(), app.clock.now());
    competition.require_unfinished()?;
    if fixture.result.is_some() {
        return Err(Code::ResultIsFinal.at("fixtureId", "This fixture has a result.").into());
    } else if deadline > now + LATEST_DEADLINE {
        return Err(Code::InvalidInput.at("deadline", "Give a time within ten years.").into());
    }
    let deadline = deadline.max(now);
    competition
        .save_fixture(
            &txn,
            fixture::Model { deadline: Some(deadline), is_overdue: false, ..fixture },
        )
        .await?;
    competition.save_for_a_look(&txn, now).await?;
    let summary = format!(
        "Moved a deadline in {} to {}.",
        competition.row.name,
        deadline.format("%F %R UTC")
    );
    by.did(app, Action::Reschedule, id, summary)
        .in_league(competition.row.league_id)
        .because(reason)?
        .log(&txn)
        .await?;
    txn.commit().await?;
    competition.fixture(id).cloned()
}

/// Its lobbies close, games that have begun go on, and no prize is paid.
pub async fn cancel(app: &App, viewer: &Viewer, id: CompetitionId, reason: &str) -> Result<Model> {
    let by = admin::require_commissioner(app, viewer, super::get(app, id).await?.league_id).await?;
    let (txn, now) = (app.db.begin().await?, app.clock.now());
    let mut competition = super::lock(&txn, id).await?;
    competition.require_unfinished()?;
    for fixture in competition.unplayed() {
        close_lobby_of(&txn, fixture, now).await?;
    }
    competition.row.status = Status::Cancelled;
    competition.save_for_a_look(&txn, now).await?;
    let summary = format!("Cancelled {}.", competition.row.name);
    by.did(app, Action::RunCompetition, id, summary)
        .in_league(competition.row.league_id)
        .because(reason)?
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(competition.row)
}
