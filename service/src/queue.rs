//! The jobs that use cases enqueue. The `jobs` crate runs them.

use entity::id::GameId;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// Its apalis queue.
    const QUEUE: &'static str;
}

/// Plays for the side to decide if its time is up. A game has one pending, which re-arms itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CheckDeadline {
    pub game: GameId,
}

impl Job for CheckDeadline {
    const QUEUE: &'static str = "check_deadline";
}

impl CheckDeadline {
    /// An `INSERT` of this job for each game that `games`, a part of the caller's statement, yields
    /// with its `id` and `check_at`. `now` is the SQL for the service's time.
    ///
    /// apalis has no way to enqueue within another's statement, so this writes to its table. It
    /// runs jobs by the database's clock, so the wait is carried over rather than the moment.
    pub(crate) fn enqueue_sql(games: &str, now: &str) -> String {
        format!(
            "INSERT INTO apalis.jobs (id, job_type, job, run_at, max_attempts, idempotency_key)
             SELECT apalis.generate_ulid(), '{queue}', convert_to(json_build_object('game', id)::text, 'UTF8'),
                    clock_timestamp() + (check_at - {now}), 3, id || '@' || extract(epoch FROM check_at)
             FROM {games}
             ON CONFLICT (job_type, idempotency_key) DO NOTHING",
            queue = Self::QUEUE,
        )
    }
}
