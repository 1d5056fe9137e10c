//! Tells a long-lived connection when its access token has stopped working.
//!
//! One statement checks all of a node's sessions, so a sign-out or a ban on any node is noticed
//! even if Redis or an announcement is lost.

use std::{
    collections::HashSet,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use entity::{
    id::{SessionId, UserId},
    session,
};
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter, QuerySelect,
    sea_query::{Expr, ExprTrait},
};
use tokio::{sync::oneshot, time};

use super::{Viewer, access::ViewerSession};
use crate::{App, Result};

const LOOK_EVERY: Duration = Duration::from_millis(500);

struct Waiter {
    session: ViewerSession,
    /// Dropping this tells the connection to close.
    alive: oneshot::Sender<()>,
}

impl Waiter {
    fn key(&self) -> (SessionId, i32) {
        (self.session.id, self.session.generation)
    }
}

/// The connections that are waiting in [`until_revoked`].
#[derive(Default)]
pub(crate) struct Waiters(Mutex<Vec<Waiter>>);

impl Waiters {
    fn lock(&self) -> MutexGuard<'_, Vec<Waiter>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends when the viewer's token expires or their session does, while [`watch_sessions`] runs.
/// Without a viewer, it never ends.
pub fn until_revoked(app: &App, viewer: Option<&Viewer>) -> impl Future<Output = ()> + use<> {
    let mut revoked = None;
    if let Some(session) = viewer.and_then(|viewer| viewer.session) {
        let (alive, dropped) = oneshot::channel();
        app.people.waiters.lock().push(Waiter { session, alive });
        revoked = Some(dropped);
    }
    async {
        match revoked {
            Some(revoked) => drop(revoked.await),
            None => std::future::pending().await,
        }
    }
}

/// Closes all the user's sockets. A subscription keeps the teams that its user had when it began,
/// so losing one must end it.
pub(crate) async fn close_sockets(txn: &DatabaseTransaction, user: UserId) -> Result<()> {
    let generation = session::Column::Generation;
    session::Entity::update_many()
        .col_expr(generation, Expr::col(generation).add(1))
        .filter(session::Column::UserId.eq(user))
        .exec(txn)
        .await?;
    Ok(())
}

/// Looks for ended sessions for as long as the node serves subscribers.
pub async fn watch_sessions(app: &App) {
    loop {
        time::sleep(LOOK_EVERY).await;
        if let Err(error) = drop_revoked_waiters(app).await {
            tracing::warn!(%error, "cannot look for sessions that have ended");
        }
    }
}

async fn drop_revoked_waiters(app: &App) -> Result<()> {
    let mut ended: HashSet<_> = {
        let mut waiters = app.people.waiters.lock();
        let now = app.clock.now();
        waiters.retain(|waiter| now < waiter.session.token_expires_at && !waiter.alive.is_closed());
        waiters.iter().map(Waiter::key).collect()
    };
    if ended.is_empty() {
        return Ok(());
    }
    let ids = ended.iter().map(|&(id, _)| id);
    let open: Vec<(SessionId, i32)> = session::Entity::find()
        .filter(session::Column::Id.eq_any(ids))
        .select_only()
        .columns([session::Column::Id, session::Column::Generation])
        .into_tuple()
        .all(&app.db)
        .await?;
    for key in open {
        ended.remove(&key);
    }
    let mut waiters = app.people.waiters.lock();
    waiters.retain(|waiter| !ended.contains(&waiter.key()));
    Ok(())
}
