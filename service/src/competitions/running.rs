//! A commissioner moves a deadline, or calls a competition off.

use chrono::{DateTime, TimeDelta, Utc};
use entity::{
    admin_entry::Action,
    competition::{Model, Status},
    fixture,
    id::{CompetitionId, FixtureId},
};

use super::{competition_of, lock_as_commissioner, results::close_lobby_of};
use crate::{App, Code, Result, accounts::Viewer};

const LATEST_DEADLINE: TimeDelta = TimeDelta::days(3650);

pub async fn reschedule(
    app: &App,
    viewer: &Viewer,
    id: FixtureId,
    deadline: DateTime<Utc>,
    reason: &str,
) -> Result<fixture::Model> {
    let (txn, mut competition, by) =
        lock_as_commissioner(app, viewer, competition_of(app, id).await?).await?;
    let (fixture, now) = (competition.open_fixture(id)?, app.clock.now());
    if deadline > now + LATEST_DEADLINE {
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
    let (txn, mut competition, by) = lock_as_commissioner(app, viewer, id).await?;
    let now = app.clock.now();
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
