//! The jobs that use cases enqueue, each in the transaction that causes it. The `jobs` crate runs them.
//!
//! apalis has no way to enqueue within another's statement, so this writes to its table. It runs
//! jobs by the database's clock, so a wait is carried over rather than a moment.

use std::time::Duration;

use chrono::TimeDelta;
use domain::game::Side;
use entity::{
    id::{FixtureId, GameId, ListingId, NotificationId, OfferId, PackId, TeamId, UserId, WeekId},
    notification::{Channel, Kind},
};
use sea_orm::{ConnectionTrait, DatabaseTransaction};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{App, Error, Result, inbox::Recipient, sql::statement};

/// With the back-off doubling from a second, the last comes about an hour after the first.
const ATTEMPTS: u8 = 13;

pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// Its apalis queue.
    const QUEUE: &'static str;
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

pub(crate) async fn enqueue(txn: &DatabaseTransaction, job: impl Job) -> Result<()> {
    enqueue_after(txn, job, TimeDelta::zero()).await
}

pub(crate) async fn enqueue_after(
    txn: &DatabaseTransaction,
    job: impl Job,
    wait: TimeDelta,
) -> Result<()> {
    let jobs = serde_json::to_value([Queued {
        wait_ms: wait.num_milliseconds(),
        ..job.queued()
    }])?;
    txn.execute_raw(statement(
        &Queued::enqueue_sql("SELECT $1::jsonb"),
        [jobs.into()],
    ))
    .await?;
    Ok(())
}

/// Puts off a failed job's next attempt. apalis itself would retry at once, and a wait in memory would die with its worker.
pub async fn back_off(app: &App, job: &str, failure: &Error) -> Result<()> {
    let asked = if let Error::RateLimited(wait) = failure {
        wait.as_secs_f64()
    } else {
        0.0
    };
    let later = "UPDATE apalis.jobs SET run_at = now() + greatest(2 ^ least(attempts, 12), $2) * interval '1 second'
        WHERE id = $1";
    app.db
        .execute_raw(statement(later, [job.into(), asked.into()]))
        .await?;
    Ok(())
}

/// Plays for the side to decide if its time is up. A game has one pending, which re-arms itself.
#[derive(Serialize, Deserialize)]
pub struct CheckDeadline {
    pub game: GameId,
}

impl Job for CheckDeadline {
    const QUEUE: &'static str = "check_deadline";
    const LOOK_EVERY: Duration = Duration::from_millis(100);
}

impl CheckDeadline {
    /// An `INSERT` of this job for each game that `games`, a part of the caller's statement, yields
    /// with its `id` and `check_at`. `now` is the SQL for the service's time.
    pub(crate) fn enqueue_sql(games: &str, now: &str) -> String {
        format!(
            "INSERT INTO apalis.jobs (id, job_type, job, run_at, max_attempts, idempotency_key)
             SELECT apalis.generate_ulid(), '{queue}', convert_to(json_build_object('game', id)::text, 'UTF8'),
                    clock_timestamp() + (check_at - {now}), {ATTEMPTS}, id || '@' || extract(epoch FROM check_at)
             FROM {games}
             ON CONFLICT (job_type, idempotency_key) DO NOTHING",
            queue = Self::QUEUE,
        )
    }
}

macro_rules! jobs {
    ($($(#[doc = $doc:literal])* $name:ident in $queue:literal { $($(#[$attribute:meta])* $field:ident: $type:ty),* })*) => {$(
        $(#[doc = $doc])*
        #[derive(Serialize, Deserialize)]
        pub struct $name {
            $($(#[$attribute])* pub $field: $type),*
        }

        impl Job for $name {
            const QUEUE: &'static str = $queue;
        }
    )*};
}

jobs! {
    GeneratePack in "generate_pack" { pack: PackId }
    /// XP, levels, coins, career lines and achievements for a completed game.
    RewardGame in "reward_game" { game: GameId }
    /// A completed game's official result, stat lines and entry in the feed.
    RecordResult in "record_result" { game: GameId }
    /// Moves a season or tournament on, once something has become of this fixture's game.
    AdvanceCompetition in "advance_competition" { after: FixtureId }
    /// News with a higher `serial` replaces earlier news of the same subject.
    Notify in "notify" { to: Recipient, kind: Kind, subject: String, serial: i32, message: String }
    /// The message is written by the job, so that a turn reads nothing for it.
    NotifyOfGame in "notify_of_game" { game: GameId, kind: Kind, side: Side, #[serde(alias = "sequence")] serial: i32 }
    SendNotification in "send_notification" { notification: NotificationId, serial: i32, channel: Channel }
    MailPasswordReset in "mail_password_reset" { user: UserId }
    MailConfirmation in "mail_confirmation" { user: UserId }
    PayWeeklyHand in "pay_weekly_hand" { week: WeekId }
    /// Prices a game's pots, or settles them: whichever is due.
    TendPots in "tend_pots" { game: GameId }
    /// Warns a team whose deck for a scheduled game is no longer legal.
    CheckScheduledDecks in "check_scheduled_decks" { team: TeamId }
    /// Calls off the challenges of a team whose last manager has deleted their account.
    CloseChallenges in "close_challenges" { team: TeamId }
    ExpireListing in "expire_listing" { listing: ListingId }
    ExpireOffer in "expire_offer" { offer: OfferId, version: i32 }
}
