//! Each second, tells the games and matchmaking who is connected to this node.

use std::time::Duration;

use tokio::time;

use crate::{App, Result, games::presence::PresenceUpdate, league_life::matchmaking};

const UPDATE_EVERY: Duration = Duration::from_secs(1);
/// Sockets that open and close bring the next update forward, but no nearer than this.
const SHORTEST_REST: Duration = Duration::from_millis(100);

/// Runs for as long as the node takes requests.
pub async fn keep_updating(app: &App) {
    loop {
        if let Err(error) = update_presence(app).await {
            tracing::warn!(%error, "cannot tell who is present");
        }
        time::sleep(SHORTEST_REST).await;
        let sockets_changed = app.games.register.changed.notified();
        time::timeout(UPDATE_EVERY - SHORTEST_REST, sockets_changed)
            .await
            .ok();
    }
}

/// Makes one update.
pub async fn update_presence(app: &App) -> Result<()> {
    let Some(update) = PresenceUpdate::begin(app).await? else {
        return Ok(());
    };
    matchmaking::note_presence(&update.txn, &update.requests, app.clock.now()).await?;
    update.finish(app).await
}
