//! Enqueues a job in the transaction that causes it. Each floor declares its own jobs, and the
//! `jobs` crate runs them.
//!
//! apalis has no way to enqueue within another's statement, so this writes to its table. It runs
//! jobs by the database's clock, so a wait is carried over rather than a moment.

use std::time::Duration;

use chrono::TimeDelta;
use sea_orm::DatabaseTransaction;
use serde::{Serialize, de::DeserializeOwned};

use crate::{App, Error, Result, platform::sql};

/// With the back-off doubling from a second, the last attempt comes about an hour after the first.
pub(crate) const ATTEMPTS: u8 = 13;

/// Work that is done after the transaction that asks for it, and tried again if it fails.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// The name of the job's apalis queue.
    const QUEUE: &'static str;
    /// How often a worker polls that queue.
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
