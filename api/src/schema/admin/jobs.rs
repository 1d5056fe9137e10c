//! The background jobs that have failed, for an admin to see and retry.

use async_graphql::{Context, ID, InputObject, Object};
use service::operating::admin::{self, FailedJobList};

use super::require_admin;
use crate::{
    fault::Result,
    schema::{connection::Connection, context::RequestContext, cost},
};

#[derive(Default)]
pub(in crate::schema) struct JobQuery;

#[Object]
impl JobQuery {
    /// For an admin: the background jobs that have used up their attempts, oldest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn failed_jobs(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<FailedJob>> {
        require_admin(context).await?;
        page_of!(context, FailedJobList, FailedJob, first, after).await
    }
}

#[derive(Default)]
pub(in crate::schema) struct JobMutation;

#[Object]
impl JobMutation {
    /// For an admin: gives a failed job all its attempts again.
    async fn job_retry(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: JobRetryInput,
    ) -> Result<JobRetryPayload> {
        let official = require_admin(context).await?;
        let result = admin::retry_job(context.app(), official, &input.job_id).await;
        JobRetryPayload::of(result.map(|()| input.job_id))
    }
}

/// The job to run again.
#[derive(InputObject)]
struct JobRetryInput {
    /// The id of a `FailedJob`.
    job_id: ID,
}

payload! {
    /// The result of `jobRetry`.
    JobRetryPayload {
        /// The job that will run again.
        jobId: ID,
    }
}

pub(in crate::schema) struct FailedJob(admin::FailedJob);

/// A background job that keeps failing.
#[Object]
impl FailedJob {
    /// The job's id.
    async fn id(&self) -> ID {
        ID::from(&self.0.id)
    }

    /// What sort of job it is, such as `reward_game`.
    async fn queue(&self) -> &str {
        &self.0.queue
    }

    /// Its arguments, for a person to read.
    async fn payload(&self) -> &str {
        &self.0.payload
    }

    /// How often it has run.
    async fn attempts(&self) -> i32 {
        self.0.attempts
    }

    /// Why it failed the last time.
    async fn error(&self) -> &str {
        &self.0.error
    }
}
