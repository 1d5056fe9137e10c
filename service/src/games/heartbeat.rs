//! Shows that a server is up, and lets subscribers see the clocks again after an outage.

use chrono::{DateTime, Utc};
use sea_orm::ConnectionTrait;

use crate::{App, Result, games::outages, platform::sql::statement};

/// Shows that a server is up, and gives back to every clock any time when none was.
///
/// Gives the last moment at which players are known to have been able to play.
pub async fn keep_heartbeat(app: &App) -> Result<DateTime<Utc>> {
    let uptime = outages::keep_heartbeat(app).await?;
    if uptime.has_outage_ended {
        show_new_deadlines(app).await?;
    }
    Ok(uptime.served_at)
}

/// Subscribers are sent a game when its version changes, which an outage does not do by itself.
async fn show_new_deadlines(app: &App) -> Result<()> {
    let watched: Vec<_> = app
        .games
        .hub
        .watched()
        .into_keys()
        .map(|game| game.0)
        .collect();
    // A game that is locked is about to get a new version anyway.
    let renew = "UPDATE games SET version = version + 1 WHERE id IN (
        SELECT id FROM games WHERE id = ANY ($1) AND deadline IS NOT NULL FOR NO KEY UPDATE SKIP LOCKED)";
    app.db
        .execute_raw(statement(renew, [watched.into()]))
        .await?;
    Ok(())
}

/// The length of all outages so far. A deadline is stored less this, and read with it added.
pub(crate) fn downtime(app: &App) -> chrono::TimeDelta {
    app.games.outages.downtime()
}
