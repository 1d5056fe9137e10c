//! Roles, and the jobs that need an admin's attention.

use entity::{
    id::LeagueId,
    user::{self, Role},
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ConnectionTrait, EntityTrait, FromQueryResult,
    IntoActiveModel,
};

use crate::{
    App, Code, Error, Result,
    accounts::{self, Viewer},
    leagues,
    paging::{Page, PageRequest},
    sql::{self, statement},
    text,
};

const HAS_FAILED: &str = "(status = 'Killed' OR (status = 'Failed' AND attempts >= max_attempts))";
const LONGEST_JOB_ID: usize = 26;

/// For the operator: it asks no permission.
pub async fn grant(app: &App, username: &str, commissioner_of: Option<&str>) -> Result<()> {
    let user = accounts::by_username(app, username)
        .await?
        .ok_or_else(|| Code::InvalidUsername.at("username", "There is no such user."))?;
    if let Some(slug) = commissioner_of {
        let values = [leagues::named(app, slug).await?.id.into(), user.id.into()];
        app.db
            .execute_raw(statement(
                "INSERT INTO commissioners VALUES ($1, $2) ON CONFLICT DO NOTHING",
                values,
            ))
            .await?;
    } else {
        user::ActiveModel { role: Set(Role::Admin), ..user.into_active_model() }
            .update(&app.db)
            .await?;
    }
    Ok(())
}

async fn is_admin(db: &impl ConnectionTrait, viewer: &Viewer) -> Result<bool> {
    Ok(user::Entity::find_by_id(viewer.user)
        .one(db)
        .await?
        .is_some_and(|user| user.role == Role::Admin))
}

pub async fn require_admin(app: &App, viewer: &Viewer) -> Result<()> {
    if is_admin(&app.db, viewer).await? {
        Ok(())
    } else {
        Err(Error::Forbidden("Only an admin can do this."))
    }
}

pub async fn require_commissioner(app: &App, viewer: &Viewer, league: LeagueId) -> Result<()> {
    if runs_league(&app.db, viewer, league).await? {
        Ok(())
    } else {
        Err(Error::Forbidden("Only a commissioner of the league can do this."))
    }
}

/// An admin runs every league.
pub(crate) async fn runs_league(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    league: LeagueId,
) -> Result<bool> {
    let seat = "SELECT FROM commissioners WHERE league_id = $1 AND user_id = $2";
    Ok(sql::count(db, seat, [league.into(), viewer.user.into()]).await? > 0
        || is_admin(db, viewer).await?)
}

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
        let after = text::plain("after", request.after.as_deref().unwrap_or(""), LONGEST_JOB_ID)?;
        let jobs = FailedJob::find_by_statement(statement(
            &failed,
            [after.into(), (request.limit() as i64).into()],
        ))
        .all(&app.db)
        .await?;
        Ok(request.page(jobs.into_iter().map(|job| (job.id.clone(), job))))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        sql::count(&app.db, &format!("SELECT FROM apalis.jobs WHERE {HAS_FAILED}"), []).await
    }
}

pub async fn retry_job(app: &App, id: &str) -> Result<()> {
    let retry = format!(
        "UPDATE apalis.jobs SET status = 'Pending', attempts = 0, run_at = now() WHERE id = $1 AND {HAS_FAILED}"
    );
    let id = text::plain("jobId", id, LONGEST_JOB_ID).unwrap_or_default();
    let retried = app.db.execute_raw(statement(&retry, [id.into()])).await?.rows_affected();
    Error::refuse_any(
        (retried == 0).then(|| Code::JobNotFound.at("jobId", "There is no such failed job.")),
    )
}
