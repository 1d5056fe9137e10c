//! Each second, tells the games and matchmaking who is connected to this node. It rests while nobody is.

use std::time::Duration;

use tokio::time;

use crate::{
    App, Result,
    games::presence::PresenceUpdate,
    league_life::matchmaking,
    platform::{
        sql,
        wakeups::{self, Due},
    },
};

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
        if app.games.register.is_deserted() {
            rest(app).await;
        }
    }
}

/// Waits until someone comes to this node, or a game or a ticket depends on who is there.
async fn rest(app: &App) {
    // Such a side or ticket may be on a node that is about to die, so every node looks after it.
    const IS_ANYONE_EXPECTED: &str = "
        SELECT EXISTS (SELECT FROM attendance WHERE state <> 'away')
            OR EXISTS (SELECT FROM match_tickets WHERE status = 'waiting' AND mode = 'live')";
    let next_due = || async {
        let is_anyone_expected = sql::value(&app.db, IS_ANYONE_EXPECTED, []).await?;
        Ok(if is_anyone_expected {
            Due::NOW
        } else {
            Due::Never
        })
    };
    tokio::select! {
        () = app.games.register.changed.notified() => {}
        () = app.people.recent_requests.until_any() => {}
        () = wakeups::until_due(app, &["attendance", "match_tickets"], next_due) => {}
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
