//! The jobs that need an admin's attention.

use entity::admin_entry::Action;
use sea_orm::{ConnectionTrait, FromQueryResult, TransactionTrait};

use crate::{
    App, Code, Result,
    people::admin_log::Official,
    platform::{
        paging::{Page, PageRequest},
        sql::{self, statement},
        text,
    },
};

/// The SQL condition for a row of `apalis.jobs` that will not be tried again.
pub(crate) const HAS_FAILED: &str =
    "(status = 'Killed' OR (status = 'Failed' AND attempts >= max_attempts))";
const LONGEST_JOB_ID: usize = 26;

/// A job that has used up its attempts, with its last error.
#[derive(FromQueryResult)]
pub struct FailedJob {
    pub id: String,
    pub queue: String,
    pub payload: String,
    pub attempts: i32,
    pub error: String,
}

/// The jobs that have used up their attempts, oldest first. They are kept until they are retried.
pub struct FailedJobList;

impl FailedJobList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<FailedJob>> {
        let failed = format!(
            "SELECT id, job_type AS queue, encode(job, 'escape') AS payload, attempts,
                    coalesce(last_result ->> 'Err', last_result::text, '') AS error
             FROM apalis.jobs WHERE {HAS_FAILED} AND id > $1 ORDER BY id LIMIT $2"
        );
        let after = request.after.as_deref().unwrap_or("");
        let after = text::plain("after", after, LONGEST_JOB_ID)?;
        let values = [after.into(), (request.limit() as i64).into()];
        let jobs = FailedJob::find_by_statement(statement(&failed, values))
            .all(&app.db)
            .await?;
        Ok(request.page(jobs.into_iter().map(|job| (job.id.clone(), job))))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        let failed = format!("SELECT FROM apalis.jobs WHERE {HAS_FAILED}");
        sql::count(&app.db, &failed, []).await
    }
}

/// Puts a failed job back in its queue, with all its attempts.
pub async fn retry_job(app: &App, by: Official, id: &str) -> Result<()> {
    let retry = format!(
        "UPDATE apalis.jobs SET status = 'Pending', attempts = 0, run_at = now() WHERE id = $1 AND {HAS_FAILED}"
    );
    let id = text::plain("jobId", id, LONGEST_JOB_ID).unwrap_or_default();
    let txn = app.db.begin().await?;
    let retried = txn.execute_raw(statement(&retry, [id.into()])).await?;
    if retried.rows_affected() == 0 {
        let message = "There is no such failed job.";
        return Err(Code::JobNotFound.at("jobId", message).into());
    }
    by.log_entry(app, Action::RetryJob, id, "Retried a failed job.".into())
        .log(&txn)
        .await?;
    Ok(txn.commit().await?)
}
