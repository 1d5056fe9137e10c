//! Tells a long-lived connection when its access token has stopped working.
//!
//! One statement checks all of a node's sessions, so a sign-out or a ban on any node is noticed
//! even if Redis or an announcement is lost.

use std::{
    collections::HashSet,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use chrono::{DateTime, Utc};
use entity::{
    id::{SessionId, UserId},
    session,
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QuerySelect,
};
use tokio::{sync::oneshot, time};

use super::Viewer;
use crate::{App, Result, platform::sql::statement};

const LOOK_EVERY: Duration = Duration::from_millis(500);

struct Waiter {
    session: (SessionId, i32),
    expires_at: DateTime<Utc>,
    /// Dropping it is the signal.
    alive: oneshot::Sender<()>,
}

#[derive(Default)]
pub(crate) struct Waiters(Mutex<Vec<Waiter>>);

impl Waiters {
    fn lock(&self) -> MutexGuard<'_, Vec<Waiter>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends when the viewer's token expires or their session does, while [`watch_sessions`] runs. Never, for nobody.
pub fn until_revoked(app: &App, viewer: Option<&Viewer>) -> impl Future<Output = ()> + use<> {
    let revoked = viewer.map(
        |&Viewer {
             session,
             expires_at,
             ..
         }| {
            let (alive, revoked) = oneshot::channel();
            app.people.waiters.lock().push(Waiter {
                session,
                expires_at,
                alive,
            });
            revoked
        },
    );
    async {
        match revoked {
            Some(revoked) => drop(revoked.await),
            None => std::future::pending().await,
        }
    }
}

/// A subscription keeps the teams that its user had when it began, so losing one must end it.
pub(crate) async fn close_sockets(txn: &DatabaseTransaction, user: UserId) -> Result<()> {
    txn.execute_raw(statement(
        "UPDATE sessions SET generation = generation + 1 WHERE user_id = $1",
        [user.into()],
    ))
    .await?;
    Ok(())
}

/// Runs for as long as the node serves subscribers.
pub async fn watch_sessions(app: &App) {
    loop {
        time::sleep(LOOK_EVERY).await;
        if let Err(error) = look(app).await {
            tracing::warn!(%error, "cannot look for sessions that have ended");
        }
    }
}

async fn look(app: &App) -> Result<()> {
    let mut ended: HashSet<_> = {
        let mut waiters = app.people.waiters.lock();
        let now = app.clock.now();
        waiters.retain(|waiter| now < waiter.expires_at && !waiter.alive.is_closed());
        waiters.iter().map(|waiter| waiter.session).collect()
    };
    if ended.is_empty() {
        return Ok(());
    }
    let open = session::Entity::find()
        .filter(session::Column::Id.eq_any(ended.iter().map(|session| session.0)));
    let open = open
        .select_only()
        .columns([session::Column::Id, session::Column::Generation]);
    for session in open.into_tuple::<(SessionId, i32)>().all(&app.db).await? {
        ended.remove(&session);
    }
    app.people
        .waiters
        .lock()
        .retain(|waiter| !ended.contains(&waiter.session));
    Ok(())
}
