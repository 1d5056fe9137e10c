//! Who is there: players, who forfeit a live game if they drop and stay away, and spectators.
//!
//! Each node knows its own sockets and requests. Every second it writes those down, and then moves each
//! side's attendance on by what all the nodes have written.

pub(crate) mod attendance;
mod register;
mod watch;

use std::time::Duration;

use entity::id::{GameId, UserId};
pub(crate) use register::Register;
pub use register::{Spectator, Visit};
use sea_orm::{ConnectionTrait, TransactionTrait};
use serde_json::json;
use tokio::time;
pub use watch::{Change, Presence, SidePresence, of_games, watch};

use crate::{
    App, Result,
    accounts::Viewer,
    announcements::{Announcement, announce},
    games::{self, GameRecord},
    matchmaking,
    sql::{self, statement},
};

const ROLL_CALL_EVERY: Duration = Duration::from_secs(1);
/// Sockets that open and close bring the next one forward, but no nearer than this.
const SHORTEST_REST: Duration = Duration::from_millis(100);
/// Any number that no other program uses for an advisory lock in this database.
const ROLL_CALL_LOCK: i64 = 0x726f_6c6c;

/// The user counts as connected for as long as this lives.
pub fn connect(app: &App, viewer: Option<&Viewer>) -> Option<Visit> {
    viewer
        .filter(|viewer| viewer.may_act())
        .map(|viewer| app.register.connect(viewer.user))
}

pub(crate) async fn is_connected(
    app: &App,
    db: &impl ConnectionTrait,
    user: UserId,
) -> Result<bool> {
    let elsewhere = "SELECT FROM live_nodes WHERE $1 = ANY (users) AND id <> $2";
    Ok(app.register.has_socket(user)
        || sql::count(db, elsewhere, [user.into(), app.register.node.into()]).await? > 0)
}

/// Counts a spectator of `record` for as long as this lives. `None` for one of its managers.
pub fn spectate(
    app: &App,
    record: &GameRecord,
    viewer: Option<&Viewer>,
    connection: u64,
) -> Option<Visit> {
    let spectator = match viewer {
        Some(viewer) if record.side_of(viewer).is_some() => return None,
        Some(viewer) => Spectator::User(viewer.user),
        None => Spectator::Connection(connection),
    };
    Some(app.register.spectate(record.row.id, spectator))
}

/// Runs for as long as the node takes requests.
pub async fn keep(app: &App) {
    loop {
        if let Err(error) = call_the_roll(app).await {
            tracing::warn!(%error, "cannot tell who is present");
        }
        time::sleep(SHORTEST_REST).await;
        time::timeout(
            ROLL_CALL_EVERY - SHORTEST_REST,
            app.register.changed.notified(),
        )
        .await
        .ok();
    }
}

pub async fn call_the_roll(app: &App) -> Result<()> {
    games::keep_heartbeat(app).await?;
    // Nobody is absent while they could not play.
    if app.outages.is_storage_failing() {
        return Ok(());
    }
    let report = app.register.report();
    let requests = json!(Vec::from_iter(
        report
            .requests
            .iter()
            .map(|(user, at)| json!({ "user_id": user, "at": at }))
    ));
    let users: Vec<_> = report.users.iter().map(|user: &UserId| user.0).collect();
    let txn = app.db.begin().await?;
    txn.execute_raw(statement(
        "SELECT pg_advisory_xact_lock($1)",
        [ROLL_CALL_LOCK.into()],
    ))
    .await?;
    let write = "INSERT INTO nodes VALUES ($1, clock_timestamp(), $2, $3)
        ON CONFLICT (id) DO UPDATE SET seen_at = clock_timestamp(), users = $2, audiences = $3";
    txn.execute_raw(statement(
        write,
        [
            app.register.node.into(),
            users.into(),
            json!(report.audiences).into(),
        ],
    ))
    .await?;

    let due = attendance::move_on(&txn, &requests, app.clock.now()).await?;
    matchmaking::note_presence(&txn, &requests, app.clock.now()).await?;
    let changed: Vec<GameId> = report.changed_audiences.iter().copied().collect();
    for (game, spectators) in watch::spectators(&txn, &changed).await? {
        announce(&txn, Announcement::Audience { game, spectators }).await?;
    }
    txn.commit().await?;
    app.register.acknowledge(&report);
    attendance::settle(app, due).await
}
