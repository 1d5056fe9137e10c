//! The one statement that writes a game's row, its turn and its jobs, for any number of games.

use std::sync::{Arc, LazyLock};

use domain::game::{Ending, Game};
use entity::game::Column;
use sea_orm::{ActiveEnum, ConnectionTrait, IdenStatic, Statement, Value};
use serde_json::json;
use uuid::Uuid;

use super::Commit;
use crate::{
    Result,
    games::{
        jobs::CheckDeadline,
        storage::{FORMAT, event_rows, format_2, rows},
    },
    platform::{queue::Queued, sql},
};

type ValueOfColumn = fn(&Commit) -> serde_json::Value;

/// The columns of `games` that a change simply sets, each with its value.
const COLUMNS: [(Column, ValueOfColumn); 13] = [
    (Column::Version, |commit| {
        json!(commit.record.row.version + 1)
    }),
    (Column::Status, |commit| {
        json!(commit.record.row.status.to_value())
    }),
    (Column::Mode, |commit| {
        json!(commit.record.row.mode.to_value())
    }),
    (Column::LeagueVersion, |commit| {
        json!(commit.record.row.league_version)
    }),
    (Column::AwayTeamId, |commit| {
        json!(commit.record.row.away_team_id)
    }),
    (Column::Sequence, |commit| json!(commit.record.row.sequence)),
    (Column::Decision, |commit| json!(commit.record.row.decision)),
    (Column::Deadline, |commit| json!(commit.stored_deadline())),
    (Column::StartedAt, |commit| {
        json!(commit.record.row.started_at)
    }),
    (Column::EndedAt, |commit| json!(commit.record.row.ended_at)),
    (Column::IsWarned, |commit| {
        json!(commit.record.row.is_warned)
    }),
    (Column::IsPaused, |commit| {
        json!(commit.record.row.is_paused)
    }),
    (Column::WaitsFor, |commit| {
        json!(commit.record.row.waits_for)
    }),
];

static SAVE_ONE: LazyLock<String> = LazyLock::new(|| save_sql(""));
static SAVE_MANY: LazyLock<String> = LazyLock::new(|| save_sql("SKIP LOCKED"));

/// The statement gives the places of the changes that it saved.
fn save_sql(when_locked: &str) -> String {
    let assignments = COLUMNS.map(|(column, _)| format!("{0} = new.{0}", column.as_str()));
    format!(
        "WITH held AS (
             SELECT id FROM games WHERE id = ANY ($1) FOR NO KEY UPDATE {when_locked}
         ), saved AS (
             UPDATE games
             SET {assignments}, ending = new.ending,
                 check_at = CASE WHEN next_check IS NOT NULL THEN least(games.check_at, next_check) END,
                 format = {FORMAT}, snapshot = given.snapshot, {CLEAR_FORMAT_1}
             FROM unnest($1::uuid[], $2::text[]::jsonb[], $3::bytea[], $4::bytea[])
                     WITH ORDINALITY AS given (id, fields, snapshot, events, place),
                 jsonb_populate_record(NULL::games, fields) AS new,
                 jsonb_to_record(fields) AS other (first_sequence integer, next_check timestamptz, made_at timestamptz, jobs jsonb)
             WHERE games.id = ANY (ARRAY(TABLE held)) AND games.id = given.id AND games.version = new.version - 1
             RETURNING place, games.id, games.sequence, games.check_at, events, other.*
         ), turns AS (
             INSERT INTO game_turns (game_id, created_at, first_sequence, last_sequence, format, bytes)
             SELECT id, made_at, first_sequence, sequence, {FORMAT}, events FROM saved WHERE first_sequence IS NOT NULL
         ), checks AS ({enqueue_check}), other_jobs AS ({enqueue_others})
         SELECT place FROM saved",
        assignments = assignments.join(", "),
        // A check that is pending for an earlier time will re-arm itself.
        enqueue_check = CheckDeadline::enqueue_sql("saved WHERE check_at = next_check", "made_at"),
        enqueue_others = Queued::enqueue_sql("SELECT jobs FROM saved"),
    )
}

/// The snapshot takes the place of these, in a game that began in format 1.
const CLEAR_FORMAT_1: &str = "seats = 'null', clock = NULL, state = NULL, undo = NULL";

/// A commit, encoded for the statement.
pub(crate) struct Change {
    game: Uuid,
    /// A JSON object, since SeaORM can send no null in a list.
    fields: String,
    snapshot: Vec<u8>,
    events: Vec<u8>,
}

impl Change {
    pub(super) fn of(commit: &Commit) -> Result<Arc<Self>> {
        let record = &commit.record;
        let state = record.play.as_ref().map(Game::state);
        let result = state.and_then(|state| state.result());
        let mut fields = json!({
            "ending": result.map(|result| stored_name(result.ending)),
            "first_sequence": commit.events.first().map(|event| event.sequence),
            "next_check": record.next_check(),
            "made_at": commit.now,
            "jobs": commit.jobs,
        });
        for (column, value) in COLUMNS {
            fields[column.as_str()] = value(commit);
        }
        Ok(Arc::new(Self {
            game: record.row.id.0,
            fields: fields.to_string(),
            snapshot: rows::encode_snapshot(&record.row, state)?,
            events: format_2::encode_entries(event_rows::entries_of(&commit.events))?,
        }))
    }
}

pub(in crate::games::storage) fn stored_name(ending: Ending) -> &'static str {
    match ending {
        Ending::LastOut => "last_out",
        Ending::WalkOff => "walk_off",
        Ending::Concession => "concession",
        Ending::Forfeit => "forfeit",
    }
}

/// Gives false if the game has changed since it was read.
pub(super) async fn save_one(db: &impl ConnectionTrait, change: Arc<Change>) -> Result<bool> {
    Ok(save(db, &SAVE_ONE, &[change]).await? == [true])
}

/// Gives whether each was saved. It passes over a game that is locked, so that one cannot hold up the others, nor two batches each other.
pub(super) async fn save_many(
    db: &impl ConnectionTrait,
    changes: &[Arc<Change>],
) -> Result<Vec<bool>> {
    save(db, &SAVE_MANY, changes).await
}

/// The statement for a trial of whether the change could be stored. It waits for no lock.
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

fn parameters(changes: &[Arc<Change>]) -> [Value; 4] {
    let games: Vec<_> = changes.iter().map(|change| change.game).collect();
    let fields: Vec<_> = changes.iter().map(|change| change.fields.clone()).collect();
    let snapshots: Vec<_> = changes
        .iter()
        .map(|change| change.snapshot.clone())
        .collect();
    let events: Vec<_> = changes.iter().map(|change| change.events.clone()).collect();
    [games.into(), fields.into(), snapshots.into(), events.into()]
}
