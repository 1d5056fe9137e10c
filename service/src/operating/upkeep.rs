//! Clears rows that have served their purpose, and archives old games.

use sea_orm::ConnectionTrait;

use crate::{App, Result, economy::market, games, operating::telemetry, platform::sql::statement};

/// Each statement takes the time on the service's clock.
const EXPIRED_BY_SERVICE_CLOCK: [&str; 8] = [
    "DELETE FROM idempotency_keys WHERE expires_at <= $1",
    "DELETE FROM tickets WHERE expires_at <= $1",
    "DELETE FROM match_tickets WHERE status <> 'waiting' AND expires_at + interval '1 day' <= $1",
    "DELETE FROM refresh_tokens WHERE expires_at <= $1",
    "DELETE FROM notifications WHERE created_at + interval '90 days' <= $1",
    "DELETE FROM webhook_deliveries WHERE created_at + interval '30 days' <= $1",
    "DELETE FROM discord_lines WHERE created_at + interval '3 days' <= $1",
    "DELETE FROM sessions WHERE created_at < $1
            AND NOT EXISTS (SELECT FROM refresh_tokens WHERE session_id = sessions.id)
            AND NOT EXISTS (SELECT FROM api_tokens WHERE session_id = sessions.id)",
];

/// The queue and the nodes keep Postgres's time.
const EXPIRED_BY_DATABASE_CLOCK: &str =
    "DELETE FROM apalis.jobs WHERE status = 'Done' AND done_at < now() - interval '1 hour';
         DELETE FROM nodes WHERE seen_at < now() - interval '1 hour';
         DELETE FROM apalis.workers WHERE last_seen < now() - interval '1 hour'
            AND NOT EXISTS (SELECT FROM apalis.jobs WHERE lock_by = workers.id)";

/// Deletes whatever has expired, and then archives old games.
pub async fn clear_expired(app: &App) -> Result<()> {
    for delete in EXPIRED_BY_SERVICE_CLOCK {
        let now = app.clock.now();
        app.db.execute_raw(statement(delete, [now.into()])).await?;
    }
    app.db.execute_unprepared(EXPIRED_BY_DATABASE_CLOCK).await?;
    market::fold_counts(app).await?;
    telemetry::forget_old(app).await?;
    games::archive_old(app).await
}
