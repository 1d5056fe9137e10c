//! How a node and what it depends on are doing.

use std::time::Duration;

use chrono::{DateTime, Utc};
use entity::last_backup;
use sea_orm::{
    ConnectionTrait, EntityTrait, FromQueryResult, IntoActiveModel, sea_query::OnConflict,
};
use tokio::time;

use crate::{
    App, Database, Error, Result,
    operating::admin::HAS_FAILED,
    platform::sql::{self, statement},
};

/// A probe gives up soon, so an answer that takes longer is of no use to it.
const ANSWER_WITHIN: Duration = Duration::from_secs(2);

/// Whether the database answers and takes writes: a standby would answer, and take no turn.
pub async fn is_database_up(app: &App) -> bool {
    let ask = statement(
        "SELECT WHERE current_setting('transaction_read_only') = 'off'",
        [],
    );
    let answer = time::timeout(ANSWER_WITHIN, app.db.query_one_raw(ask)).await;
    matches!(answer, Ok(Ok(Some(_))))
}

/// False while Postgres answers but cannot store turns, as when its disk is full.
pub fn can_store_turns(app: &App) -> bool {
    !app.games.outages.is_storage_failing()
}

/// Has the next heartbeat check that turns can be stored. People who cannot sign in cannot even try one.
pub fn note_failed_write(app: &App) {
    app.games.outages.storage.suspect(None);
}

/// Whether Redis answers. `None` if there is no Redis to ask.
pub async fn is_redis_up(app: &App) -> Option<bool> {
    let relay = app.games.relay.as_ref()?;
    let answer = time::timeout(ANSWER_WITHIN / 2, relay.ping()).await;
    Some(answer == Ok(true))
}

/// How many games have a subscriber on this node.
pub fn watched_games(app: &App) -> usize {
    app.games.hub.watched().len()
}

/// The figures that come from the database, and so are the same from every node.
pub struct Figures {
    pub games: Vec<Games>,
    pub queues: Vec<Queue>,
    pub last_backup: Option<DateTime<Utc>>,
}

/// The unfinished games of one status and mode.
#[derive(FromQueryResult)]
pub struct Games {
    pub status: String,
    pub mode: String,
    pub count: i64,
    /// How long the oldest deadline has been past.
    pub seconds_late: f64,
}

/// The backlog of one kind of job.
#[derive(FromQueryResult)]
pub struct Queue {
    pub name: String,
    /// Jobs whose time has yet to come are not counted.
    pub waiting: i64,
    pub failed: i64,
    /// How long the oldest waiting job has been due.
    pub seconds_late: f64,
}

/// Reads the figures, or gives up if the database is slow.
pub async fn figures(app: &App) -> Result<Figures> {
    let games = "SELECT status, mode, count(*),
            greatest(extract(epoch FROM $1 - min(deadline)), 0)::float8 AS seconds_late
        FROM games WHERE status IN ('pending', 'active') GROUP BY status, mode";
    let queues = format!(
        "SELECT job_type AS name, count(*) FILTER (WHERE is_waiting) AS waiting,
                count(*) FILTER (WHERE {HAS_FAILED}) AS failed,
                greatest(extract(epoch FROM now() - min(run_at) FILTER (WHERE is_waiting)), 0)::float8 AS seconds_late
         FROM apalis.jobs,
              LATERAL (SELECT status <> 'Running' AND NOT {HAS_FAILED} AND run_at <= now() AS is_waiting) AS _
         WHERE status <> 'Done' GROUP BY job_type"
    );
    let now_less_downtime = app.clock.now() - app.games.outages.downtime();
    let read = async {
        let backup = last_backup::Entity::find().one(&app.db).await?;
        let games = Games::find_by_statement(statement(games, [now_less_downtime.into()]));
        Ok(Figures {
            games: games.all(&app.db).await?,
            queues: Queue::find_by_statement(statement(&queues, []))
                .all(&app.db)
                .await?,
            last_backup: backup.map(|row| row.taken_at),
        })
    };
    let late = |_| Error::Unavailable("the database is slow to count".into());
    time::timeout(ANSWER_WITHIN * 2, read).await.map_err(late)?
}

/// Records when a backup was taken, unless the database is from before the table for that was added.
pub async fn note_backup(db: &Database, at: DateTime<Utc>) -> Result<()> {
    if !has_table(db, "last_backup").await? {
        return Ok(());
    }
    let backup = last_backup::Model {
        only_row: true,
        taken_at: at,
    };
    let replace = OnConflict::column(last_backup::Column::OnlyRow)
        .update_column(last_backup::Column::TakenAt)
        .to_owned();
    last_backup::Entity::insert(backup.into_active_model())
        .on_conflict(replace)
        .exec_without_returning(db)
        .await?;
    Ok(())
}

/// What a restore would disturb.
pub struct Occupancy {
    /// Whether there are users, or tables that are not Dugout's.
    pub has_data: bool,
    pub has_other_nodes: bool,
}

/// The database need not be migrated, or even be Dugout's.
pub async fn occupancy(db: &Database) -> Result<Occupancy> {
    let data = match has_table(db, "game_events").await? {
        true => "SELECT FROM users LIMIT 1",
        false => "SELECT FROM pg_tables WHERE schemaname = 'public'",
    };
    let others = "SELECT FROM pg_stat_activity WHERE datname = current_database()
        AND application_name LIKE 'dugout %' AND application_name <> current_setting('application_name')";
    Ok(Occupancy {
        has_data: sql::count(db, data, []).await? > 0,
        has_other_nodes: sql::count(db, others, []).await? > 0,
    })
}

async fn has_table(db: &Database, name: &str) -> Result<bool> {
    let table = "SELECT WHERE to_regclass($1) IS NOT NULL";
    Ok(sql::count(db, table, [name.into()]).await? > 0)
}
