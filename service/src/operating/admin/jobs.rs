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

pub(crate) const HAS_FAILED: &str =
    "(status = 'Killed' OR (status = 'Failed' AND attempts >= max_attempts))";
const LONGEST_JOB_ID: usize = 26;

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
        let after = text::plain(
            "after",
            request.after.as_deref().unwrap_or(""),
            LONGEST_JOB_ID,
        )?;
        let jobs = FailedJob::find_by_statement(statement(
            &failed,
            [after.into(), (request.limit() as i64).into()],
        ))
        .all(&app.db)
        .await?;
        Ok(request.page(jobs.into_iter().map(|job| (job.id.clone(), job))))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        sql::count(
            &app.db,
            &format!("SELECT FROM apalis.jobs WHERE {HAS_FAILED}"),
            [],
        )
        .await
    }
}

pub async fn retry_job(app: &App, by: Official, id: &str) -> Result<()> {
    let retry = format!(
        "UPDATE apalis.jobs SET status = 'Pending', attempts = 0, run_at = now() WHERE id = $1 AND {HAS_FAILED}"
    );
    let id = text::plain("jobId", id, LONGEST_JOB_ID).unwrap_or_default();
    let txn = app.db.begin().await?;
    if txn
        .execute_raw(statement(&retry, [id.into()]))
        .await?
        .rows_affected()
        == 0
    {
        return Err(Code::JobNotFound
            .at("jobId", "There is no such failed job.")
            .into());
    }
    by.did(app, Action::RetryJob, id, "Retried a failed job.".into())
        .log(&txn)
        .await?;
    Ok(txn.commit().await?)
}
