//! Enforces the clock. A game's deadline is the truth; a job or the sweep only prompts a look at it.

use std::sync::LazyLock;

use chrono::{DateTime, TimeDelta, Utc};
use domain::game::Event;
use entity::{game, id::GameId};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use crate::{
    App, Result,
    games::{commit, heartbeat, jobs::CheckDeadline},
    platform::{
        queue::Job,
        sql::statement,
        wakeups::{self, Due},
    },
};

/// The sweep leaves a deadline to its job for this long.
const SWEEP_GRACE: TimeDelta = TimeDelta::milliseconds(400);
const GAMES_A_SWEEP: u64 = 200;

/// Moves a check that has come due to the game's next warning or deadline. If the game has changed again, it looks again.
static REARM: LazyLock<String> = LazyLock::new(|| {
    let enqueue = CheckDeadline::enqueue_sql("armed", "$2");
    format!(
        "WITH armed AS (
             UPDATE games SET check_at = CASE WHEN version = $3 THEN $4 ELSE $2 + interval '1 ms' END
             WHERE id = $1 AND check_at <= $2 AND deadline IS NOT NULL
             RETURNING id, check_at
         ) {enqueue}"
    )
});

/// Warns the side to decide, or acts on a deadline that has passed. Safe to call at any time, any number of times.
pub async fn check_deadline(app: &App, id: GameId) -> Result<()> {
    let served_at = heartbeat::keep_heartbeat(app).await?;
    let is_past = |time: Option<DateTime<Utc>>| time.is_some_and(|time| time <= served_at);
    let record = commit::apply(app, id, |mut change| async move {
        match change.record.decision() {
            None if is_past(change.record.row.deadline) => change.call_off(Event::Lapsed),
            Some(_) if is_past(change.record.row.deadline) => change.run_out_of_time(),
            Some(decision) if is_past(change.record.next_check()) => change.warn(decision.side),
            _ => {}
        }
        Ok(change)
    })
    .await?;
    // A worker that must wait for a server's next beat looks again then.
    let now = app.clock.now();
    let next = record
        .next_check()
        .map(|next| if next <= now { now + SWEEP_GRACE } else { next });
    let values = [
        id.into(),
        now.into(),
        record.row.version.into(),
        next.into(),
    ];
    app.db.execute_raw(statement(&REARM, values)).await?;
    Ok(())
}

/// Waits until a job has missed its game's check.
pub async fn until_overdue(app: &App) {
    let next_due = || async {
        let check = Due::read(app, "SELECT min(check_at) FROM games").await?;
        Ok(check.later_by(SWEEP_GRACE))
    };
    // A check that is brought forward always gets a job.
    wakeups::until_due(app, &[CheckDeadline::QUEUE], next_due).await;
}

/// The games whose job has missed their deadline, longest overdue first.
pub async fn overdue(app: &App) -> Result<Vec<GameId>> {
    let served_at = heartbeat::keep_heartbeat(app).await?;
    let late_if_stored_before = served_at - SWEEP_GRACE - app.games.outages.downtime();
    // A game's check is never after its deadline. It has the index, since it does not change with every turn.
    let late = game::Entity::find()
        .filter(game::Column::CheckAt.lte(served_at))
        .filter(game::Column::Deadline.lte(late_if_stored_before))
        .order_by_asc(game::Column::Deadline);
    Ok(late
        .limit(GAMES_A_SWEEP)
        .select_only()
        .column(game::Column::Id)
        .into_tuple()
        .all(&app.db)
        .await?)
}
