//! A commissioner moves a deadline, or calls a competition off.

use chrono::{DateTime, TimeDelta, Utc};
use entity::{
    admin_entry::Action,
    competition::{Model, Status},
    fixture,
    id::{CompetitionId, FixtureId},
};

use super::{competition_of, lock_as_commissioner, news, results::close_lobby_of};
use crate::{App, Code, Result, people::accounts::Viewer};

const LATEST_DEADLINE: TimeDelta = TimeDelta::days(3650);

/// As [`reschedule`], but refuses a time that is not ahead, at which the game would be played at once.
pub async fn reschedule_ahead(
    app: &App,
    viewer: &Viewer,
    id: FixtureId,
    deadline: DateTime<Utc>,
    reason: &str,
) -> Result<fixture::Model> {
    if deadline > app.clock.now() {
        return reschedule(app, viewer, id, deadline, reason).await;
    }
    let competition_id = competition_of(app, id).await?;
    let (txn, competition, _) = lock_as_commissioner(app, viewer, competition_id).await?;
    let names = news::team_names(&txn, &competition.open_fixture(id)?).await?;
    let message = format!(
        "That time has passed, so {} at {} would be due at once, and the computer would manage any team whose manager is not there.",
        names.away, names.home
    );
    Err(Code::DeadlineInPast.at("deadline", message).into())
}

/// Moves a fixture's deadline. A time that is past means now.
pub async fn reschedule(
    app: &App,
    viewer: &Viewer,
    id: FixtureId,
    deadline: DateTime<Utc>,
    reason: &str,
) -> Result<fixture::Model> {
    let competition_id = competition_of(app, id).await?;
    let (txn, mut competition, by) = lock_as_commissioner(app, viewer, competition_id).await?;
    let fixture = competition.open_fixture(id)?;
    let now = app.clock.now();
    if deadline > now + LATEST_DEADLINE {
        let message = "Give a time within ten years.";
        return Err(Code::InvalidInput.at("deadline", message).into());
    }
    let deadline = deadline.max(now);
    let moved = fixture::Model {
        deadline: Some(deadline),
        is_overdue: false,
        ..fixture
    };
    competition.save_fixture(&txn, moved.clone()).await?;
    competition.save_and_check_soon(&txn, now).await?;
    let names = news::team_names(&txn, &moved).await?;
    if fixture.deadline != moved.deadline {
        competition
            .tell_of_new_deadline(&txn, &moved, &names)
            .await?;
    }
    let summary = format!(
        "Moved the deadline of {} at {}, in {}, to {}.",
        names.away,
        names.home,
        competition.row.name,
        news::time_in_words(deadline)
    );
    by.log_entry(app, Action::Reschedule, id, summary)
        .in_league(competition.row.league_id)
        .because(reason)?
        .log(&txn)
        .await?;
    txn.commit().await?;
    competition.fixture(id).cloned()
}

/// Calls a competition off. Its lobbies close, games that have begun go on, and no prize is paid.
pub async fn cancel(app: &App, viewer: &Viewer, id: CompetitionId, reason: &str) -> Result<Model> {
    let (txn, mut competition, by) = lock_as_commissioner(app, viewer, id).await?;
    let now = app.clock.now();
    competition.require_unfinished()?;
    for fixture in competition.unplayed() {
        close_lobby_of(&txn, fixture, now).await?;
    }
    competition.row.status = Status::Cancelled;
    competition.save_and_check_soon(&txn, now).await?;
    let summary = format!("Cancelled {}.", competition.row.name);
    by.log_entry(app, Action::RunCompetition, id, summary)
        .in_league(competition.row.league_id)
        .because(reason)?
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(competition.row)
}
