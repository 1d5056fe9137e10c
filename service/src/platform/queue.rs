//! Enqueues a job in the transaction that causes it. Each floor declares its own jobs, and the
//! `jobs` crate runs them.
//!
//! apalis has no way to enqueue within another's statement, so this writes to its table. It runs
//! jobs by the database's clock, so a wait is carried over rather than a moment.

use std::time::Duration;

use chrono::TimeDelta;
use sea_orm::DatabaseTransaction;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    App, Error, Result,
    platform::{
        sql,
        wakeups::{self, Due},
    },
};

/// With the back-off doubling from a second, the last attempt comes about an hour after the first.
pub(crate) const ATTEMPTS: u8 = 13;

/// Work that is done after the transaction that asks for it, and tried again if it fails.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// The name of the job's apalis queue.
    const QUEUE: &'static str;
    /// How often a worker looks for more jobs while that queue is busy.
    const LOOK_EVERY: Duration = Duration::from_millis(250);

    fn queued(&self) -> Queued {
        Queued {
            queue: Self::QUEUE,
            payload: serde_json::json!(self).to_string(),
            wait_ms: 0,
        }
    }
}

/// A job on its way into the table.
#[derive(Serialize)]
pub struct Queued {
    queue: &'static str,
    payload: String,
    wait_ms: i64,
}

impl Queued {
    /// An `INSERT` of the jobs of `lists`, a query whose rows are JSON lists of these.
    pub(crate) fn enqueue_sql(lists: &str) -> String {
        format!(
            "INSERT INTO apalis.jobs (id, job_type, job, run_at, max_attempts)
             SELECT apalis.generate_ulid(), queue, convert_to(payload, 'UTF8'),
                    clock_timestamp() + wait_ms * interval '1 ms', {ATTEMPTS}
             FROM ({lists}) AS lists (list), jsonb_to_recordset(list) AS (queue text, payload text, wait_ms bigint)"
        )
    }
}

/// Adds a job that may run as soon as `txn` commits.
pub(crate) async fn enqueue(txn: &DatabaseTransaction, job: impl Job) -> Result<()> {
    enqueue_after(txn, job, TimeDelta::zero()).await
}

pub(crate) async fn enqueue_after(
    txn: &DatabaseTransaction,
    job: impl Job,
    wait: TimeDelta,
) -> Result<()> {
    let mut queued = job.queued();
    queued.wait_ms = wait.num_milliseconds();
    let list = serde_json::to_value([queued])?;
    sql::execute(txn, &Queued::enqueue_sql("SELECT $1::jsonb"), [list.into()]).await?;
    Ok(())
}

/// Puts off a failed job's next attempt. apalis itself would retry at once, and a wait in memory
/// would die with its worker.
pub async fn back_off(app: &App, job: &str, failure: &Error) -> Result<()> {
    let least_seconds = match failure {
        Error::RateLimited(wait) => wait.as_secs_f64(),
        _ => 0.0,
    };
    let later = "UPDATE apalis.jobs SET run_at = now() + greatest(2 ^ least(attempts, 12), $2) * interval '1 second'
        WHERE id = $1";
    sql::execute(&app.db, later, [job.into(), least_seconds.into()]).await?;
    Ok(())
}

/// Waits until a worker is needed for the queue of `J`.
pub async fn until_due<J: Job>(app: &App) {
    let next_due = || async {
        Ok(time_to_next(app, J::QUEUE)
            .await?
            .map_or(Due::Never, Due::In))
    };
    wakeups::until_due(app, &[J::QUEUE], next_due).await;
}

/// How long it is until a worker is needed for `queue`, if one ever is.
///
/// One is needed while any node has a job in hand, to take it over if that node dies.
pub async fn time_to_next(app: &App, queue: &str) -> Result<Option<Duration>> {
    // The conditions and the order are those of the indexes. All jobs have the same priority.
    const SECONDS_TO_NEXT: &str = "
        SELECT extract(epoch FROM least(
            (SELECT now() FROM apalis.jobs WHERE job_type = $1 AND (status = 'Queued' OR status = 'Running') LIMIT 1),
            (SELECT run_at FROM apalis.jobs WHERE job_type = $1 AND (status = 'Pending' OR status = 'Failed' AND attempts < max_attempts)
             ORDER BY priority DESC, run_at LIMIT 1)
        ) - now())::float8";
    let seconds: Option<f64> = sql::value(&app.db, SECONDS_TO_NEXT, [queue.into()]).await?;
    Ok(seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default()))
}
