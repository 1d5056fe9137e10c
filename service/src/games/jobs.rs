//! The jobs of this floor. The `jobs` crate runs them.

use std::time::Duration;

use domain::game::Side;
use entity::{
    id::{GameId, TeamId},
    notification::Kind,
};
use serde::{Deserialize, Serialize};

use crate::platform::queue::{ATTEMPTS, Job};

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

/// Tells a side of its game. The job writes the message, so that a turn reads nothing for it.
#[derive(Serialize, Deserialize)]
pub struct NotifyOfGame {
    pub game: GameId,
    pub kind: Kind,
    pub side: Side,
    #[serde(alias = "sequence")]
    pub serial: i32,
}

impl Job for NotifyOfGame {
    const QUEUE: &'static str = "notify_of_game";
}

/// Calls off the challenges of a team that has closed, or has been merged or removed.
#[derive(Serialize, Deserialize)]
pub struct CloseChallenges {
    pub team: TeamId,
}

impl Job for CloseChallenges {
    const QUEUE: &'static str = "close_challenges";
}

/// Packs the events of a game that is over into one row.
#[derive(Serialize, Deserialize)]
pub struct PackGame {
    pub game: GameId,
}

impl Job for PackGame {
    const QUEUE: &'static str = "pack_game";
}
