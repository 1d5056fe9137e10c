//! The one statement that writes a game's row, its events and its jobs, for any number of games.
//!
//! The documents go as lists of text, so that Postgres reads each once and takes none apart.

use std::sync::{Arc, LazyLock};

use sea_orm::{ActiveEnum, ConnectionTrait, Statement, Value};
use serde::Serialize;
use serde_json::json;
use uuid::Uuid;

use super::Commit;
use crate::{
    Result,
    games::{jobs::CheckDeadline, record::GameRecord, storage::FORMAT},
    platform::{queue::Queued, sql},
};

static SAVE_ONE: LazyLock<String> = LazyLock::new(|| save_sql(""));
static SAVE_MANY: LazyLock<String> = LazyLock::new(|| save_sql("SKIP LOCKED"));

/// Gives the places of the changes that it saved.
fn save_sql(when_locked: &str) -> String {
    format!(
        "WITH held AS (
             SELECT id FROM games WHERE id = ANY ($1) FOR NO KEY UPDATE {when_locked}
         ), saved AS (
             UPDATE games
             SET version = new.version + 1, format = {FORMAT}, status = new.status, mode = new.mode,
                 league_version = new.league_version, away_team_id = new.away_team_id, sequence = new.sequence,
                 decision = new.decision, deadline = new.deadline, started_at = new.started_at,
                 ended_at = new.ended_at, is_warned = new.is_warned, is_paused = new.is_paused, waits_for = new.waits_for,
                 check_at = CASE WHEN next_check IS NOT NULL THEN least(check_at, next_check) END,
                 seats = given.seats::json, clock = nullif(given.clock, 'null')::json,
                 state = nullif(given.state, 'null')::json, undo = nullif(given.undo, 'null')::json
             FROM unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[])
                     WITH ORDINALITY AS given (id, columns, seats, clock, state, undo, place),
                 jsonb_to_record(columns::jsonb) AS new (
                     version integer, status text, mode text, league_version integer, away_team_id uuid,
                     sequence integer, decision integer, deadline timestamptz, started_at timestamptz,
                     ended_at timestamptz, is_warned boolean, is_paused boolean, waits_for uuid[],
                     next_check timestamptz, made_at timestamptz, jobs jsonb
                 )
             WHERE games.id = ANY (ARRAY(TABLE held)) AND games.id = given.id AND games.version = new.version
             RETURNING place, games.id, check_at, next_check, made_at, jobs
         ), events AS (
             INSERT INTO game_events (game_id, sequence, format, kind, event, decision, user_id, created_at)
             SELECT id, sequence, {FORMAT}, kind, event::json, nullif(decision, 0), nullif(user_id, '{nobody}'), made_at
             FROM saved JOIN unnest($7::bigint[], $8::integer[], $9::text[], $10::text[], $11::integer[], $12::uuid[])
                 AS given (place, sequence, kind, event, decision, user_id) USING (place)
         ), checks AS ({enqueue_check}), other_jobs AS ({enqueue_others})
         SELECT place FROM saved",
        nobody = Uuid::nil(),
        // A check that is pending for an earlier time will re-arm itself.
        enqueue_check = CheckDeadline::enqueue_sql("saved WHERE check_at = next_check", "made_at"),
        enqueue_others = Queued::enqueue_sql("SELECT jobs FROM saved"),
    )
}

/// A commit, written out as JSON.
pub(crate) struct Change {
    game: Uuid,
    /// The plain ones, with the version that the game was read with, and the jobs.
    columns: String,
    seats: String,
    clock: String,
    state: String,
    undo: String,
    events: Vec<NewEvent>,
}

/// SeaORM sends no null in a list, so 0 and the nil id stand for it.
struct NewEvent {
    sequence: i32,
    kind: String,
    event: String,
    decision: i32,
    user: Uuid,
}

fn text(value: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&value)?)
}

impl Change {
    pub(super) fn of(commit: &Commit) -> Result<Arc<Self>> {
        let record @ GameRecord { row, play, .. } = &commit.record;
        let events = commit.events.iter().map(|row| {
            Ok(NewEvent {
                sequence: row.sequence,
                kind: row.kind.clone(),
                event: text(&row.event)?,
                decision: row.decision.unwrap_or_default(),
                user: row.user_id.unwrap_or_default().0,
            })
        });
        let stored_deadline = row.deadline.map(|deadline| deadline - commit.downtime);
        let columns = json!({
            "version": row.version, "status": row.status.to_value(), "mode": row.mode.to_value(),
            "league_version": row.league_version, "away_team_id": row.away_team_id,
            "sequence": row.sequence, "decision": row.decision, "deadline": stored_deadline,
            "started_at": row.started_at, "ended_at": row.ended_at, "is_warned": row.is_warned,
            "is_paused": row.is_paused, "waits_for": row.waits_for,
            "next_check": record.next_check(), "made_at": commit.now, "jobs": commit.jobs,
        });
        Ok(Arc::new(Self {
            game: row.id.0,
            columns: text(columns)?,
            seats: text(&row.seats)?,
            clock: text(&row.clock)?,
            state: text(play.as_ref().map(|game| game.state()))?,
            undo: text(&row.undo)?,
            events: events.collect::<Result<_>>()?,
        }))
    }
}

/// False if the game has changed since it was read.
pub(super) async fn save_one(db: &impl ConnectionTrait, change: Arc<Change>) -> Result<bool> {
    Ok(save(db, &SAVE_ONE, &[change]).await? == [true])
}

/// Whether each was saved. It passes over a game that is locked, so that one cannot hold up the others, nor two batches each other.
pub(super) async fn save_many(
    db: &impl ConnectionTrait,
    changes: &[Arc<Change>],
) -> Result<Vec<bool>> {
    save(db, &SAVE_MANY, changes).await
}

/// For a trial of whether the change could be stored. It waits for no lock.
pub(super) fn trial_statement(change: Arc<Change>) -> Statement {
    sql::statement(&SAVE_MANY, parameters(&[change]))
}

async fn save(db: &impl ConnectionTrait, sql: &str, changes: &[Arc<Change>]) -> Result<Vec<bool>> {
    let saved: Vec<i64> = sql::column(db, sql, parameters(changes)).await?;
    Ok((1..)
        .zip(changes)
        .map(|(place, _)| saved.contains(&place))
        .collect())
}

fn parameters(changes: &[Arc<Change>]) -> [Value; 12] {
    fn list<'a, Row, T>(rows: &'a [Row], column: impl Fn(&'a Row) -> T) -> Value
    where
        Vec<T>: Into<Value>,
    {
        Vec::from_iter(rows.iter().map(column)).into()
    }

    let places = (1_i64..).zip(changes);
    let events =
        places.flat_map(|(place, change)| change.events.iter().map(move |event| (place, event)));
    let events: Vec<_> = events.collect();
    [
        list(changes, |change| change.game),
        list(changes, |change| change.columns.clone()),
        list(changes, |change| change.seats.clone()),
        list(changes, |change| change.clock.clone()),
        list(changes, |change| change.state.clone()),
        list(changes, |change| change.undo.clone()),
        list(&events, |&(place, _)| place),
        list(&events, |(_, event)| event.sequence),
        list(&events, |(_, event)| event.kind.clone()),
        list(&events, |(_, event)| event.event.clone()),
        list(&events, |(_, event)| event.decision),
        list(&events, |(_, event)| event.user),
    ]
}
