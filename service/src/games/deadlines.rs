//! Enforces the clock. The `deadline` column is the truth; a job or the sweep only prompts a look at it.

use std::{
    sync::{LazyLock, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use chrono::{DateTime, TimeDelta, Utc};
use domain::game::Event;
use entity::{game, id::GameId};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::store;
use crate::{App, NodeKind, Result, queue::CheckDeadline, sql::statement};

/// The sweep leaves a deadline to its job for this long.
const SWEEP_GRACE: TimeDelta = TimeDelta::milliseconds(400);
const GAMES_A_SWEEP: u64 = 200;
const BEAT_IS_STALE_AFTER: Duration = Duration::from_secs(2);

/// Beats at most once a second. After a gap of three, no server was up, and every deadline moves by the gap.
const HEARTBEAT: &str = "
    WITH beat AS (
        UPDATE heartbeat SET beat_at = now()
        FROM (SELECT beat_at FROM heartbeat WHERE beat_at < now() - interval '1 second' FOR UPDATE) AS last
        WHERE only_row
        RETURNING date_trunc('milliseconds', now() - last.beat_at) AS gap
    ), absent AS (
        UPDATE attendance SET since = since + gap FROM beat WHERE gap > interval '3 seconds' AND state IN ('dropped', 'polling', 'left')
    ), scheduled AS (
        UPDATE fixtures SET deadline = deadline + gap FROM beat WHERE gap > interval '3 seconds' AND game_id IS NOT NULL AND result IS NULL
    )
    UPDATE games SET deadline = deadline + gap, version = version + 1
    FROM beat WHERE gap > interval '3 seconds' AND deadline IS NOT NULL";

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

/// Shows that a server is up, and gives back to every clock any time when none was.
///
/// Gives the last moment at which players are known to have had one. A worker is no use to them, so it only reads the heartbeat.
pub async fn keep_heartbeat(app: &App) -> Result<DateTime<Utc>> {
    let now = app.clock.now();
    if app.node_kind == NodeKind::Server {
        let began = Instant::now();
        app.db.execute_raw(statement(HEARTBEAT, [])).await?;
        *last_beat(app) = Some(began);
        return Ok(now);
    }
    let served_at = "SELECT $1 - greatest(now() - beat_at, interval '0') FROM heartbeat";
    let row = app.db.query_one_raw(statement(served_at, [now.into()])).await?;
    Ok(row.map_or(Ok(now), |row| row.try_get_by_index(0))?)
}

/// Whether this server may have just come through an outage that the clocks have yet to get back.
pub(super) fn has_missed_beats(app: &App) -> bool {
    last_beat(app).is_some_and(|at| at.elapsed() > BEAT_IS_STALE_AFTER)
}

fn last_beat(app: &App) -> MutexGuard<'_, Option<Instant>> {
    app.last_beat.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Warns the side to decide, or acts on a deadline that has passed. Safe to call at any time, any number of times.
pub async fn check_deadline(app: &App, id: GameId) -> Result<()> {
    let served_at = keep_heartbeat(app).await?;
    let is_past = |time: Option<DateTime<Utc>>| time.is_some_and(|time| time <= served_at);
    let record = store::change(app, id, |mut draft| async move {
        match draft.record.decision() {
            None if is_past(draft.record.row.deadline) => draft.call_off(Event::Lapsed),
            Some(_) if is_past(draft.record.row.deadline) => draft.is_time_up = true,
            Some(decision) if is_past(draft.record.next_check()) => draft.warn(decision.side),
            _ => {}
        }
        Ok(draft)
    })
    .await?;
    // A worker that must wait for a server's next beat looks again then.
    let now = app.clock.now();
    let next = record.next_check().map(|next| if next <= now { now + SWEEP_GRACE } else { next });
    let values = [id.into(), now.into(), record.row.version.into(), next.into()];
    app.db.execute_raw(statement(&REARM, values)).await?;
    Ok(())
}

/// The games whose job has missed their deadline, longest overdue first.
pub async fn overdue(app: &App) -> Result<Vec<GameId>> {
    let served_at = keep_heartbeat(app).await?;
    // A game's check is never after its deadline. It has the index, since it does not change with every turn.
    let late = game::Entity::find()
        .filter(game::Column::CheckAt.lte(served_at))
        .filter(game::Column::Deadline.lte(served_at - SWEEP_GRACE))
        .order_by_asc(game::Column::Deadline);
    Ok(late
        .limit(GAMES_A_SWEEP)
        .select_only()
        .column(game::Column::Id)
        .into_tuple()
        .all(&app.db)
        .await?)
}
