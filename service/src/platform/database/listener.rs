//! A connection that listens to one channel of Postgres's NOTIFY, and never hides that it was lost.

use std::time::Duration;

use sea_orm::sqlx::{
    self, Executor, PgPool,
    postgres::{PgListener, PgNotification, PgPoolOptions},
};
use tokio::time;

/// A connection that the network has dropped in silence looks like one with no news, until it is
/// asked something.
const PING_AFTER_SILENCE: Duration = Duration::from_secs(5);
const ANSWER_WITHIN: Duration = Duration::from_secs(5);

pub(crate) struct Listener(PgListener);

impl Listener {
    /// How long to wait after a connection is lost.
    pub const RECONNECT_AFTER: Duration = Duration::from_secs(1);

    /// Opens a connection to the database of `pool`.
    pub async fn open(pool: &PgPool, channel: &str) -> sqlx::Result<Self> {
        // A dead connection can take many minutes to close, and must not hold a place in the shared
        // pool meanwhile.
        let options = pool.connect_options().as_ref().clone();
        let own_pool = PgPoolOptions::new()
            .max_connections(1)
            .connect_lazy_with(options);
        let mut listener = with_time_limit(PgListener::connect_with(&own_pool)).await?;
        // A quiet reconnection would hide that notifications were missed.
        listener.eager_reconnect(false);
        with_time_limit(listener.listen(channel)).await?;
        Ok(Self(listener))
    }

    /// Waits for a notification. It gives `None` once the connection has been closed.
    pub async fn next(&mut self) -> sqlx::Result<Option<PgNotification>> {
        loop {
            if let Ok(received) = time::timeout(PING_AFTER_SILENCE, self.0.try_recv()).await {
                return received;
            }
            with_time_limit(self.0.execute("SELECT")).await?;
        }
    }
}

async fn with_time_limit<T>(request: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    time::timeout(ANSWER_WITHIN, request)
        .await
        .map_err(|late| sqlx::Error::Io(late.into()))?
}
