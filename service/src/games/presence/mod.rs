//! Who is there: players, who forfeit a live game if they drop and stay away, and spectators.
//!
//! Each node knows its own sockets and requests. Every second it writes those down, and then moves each
//! side's attendance on by what all the nodes have written.

pub(crate) mod attendance;
mod register;
mod update;
mod watch;

use entity::id::UserId;
pub(crate) use register::Register;
pub use register::{Spectator, Visit};
use sea_orm::ConnectionTrait;
pub(crate) use update::PresenceUpdate;
pub use watch::{Change, Presence, SidePresence, of_games, watch};

use crate::{App, Result, games::record::GameRecord, people::accounts::Viewer, platform::sql};

/// Counts the user as connected for as long as this lives.
pub fn connect(app: &App, viewer: Option<&Viewer>) -> Option<Visit> {
    viewer
        .filter(|viewer| viewer.may_act())
        .map(|viewer| app.games.register.connect(viewer.user))
}

pub(crate) async fn is_connected(
    app: &App,
    db: &impl ConnectionTrait,
    user: UserId,
) -> Result<bool> {
    let elsewhere = "SELECT FROM live_nodes WHERE $1 = ANY (users) AND id <> $2";
    Ok(app.games.register.has_socket(user)
        || sql::count(db, elsewhere, [user.into(), app.games.register.node.into()]).await? > 0)
}

/// Counts a spectator of `record` for as long as this lives. It gives `None` for one of its managers.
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
    Some(app.games.register.spectate(record.row.id, spectator))
}
