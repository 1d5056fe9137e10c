//! Opening the database, and sharing its connections.

mod connections;
mod lanes;
mod listener;
mod read_transaction;
mod silence;

use std::time::Duration;

pub(crate) use connections::Connections;
pub(crate) use listener::Listener;
use sea_orm::{
    DatabaseConnection, SqlxPostgresConnector,
    sqlx::{
        self, ConnectOptions, Connection, Executor, PgConnection,
        pool::PoolConnectionMetadata,
        postgres::{PgConnectOptions, PgPoolOptions},
    },
};
pub(crate) use silence::SilenceWatch;
use tokio::time;

use crate::{Error, Result};

const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(10);
/// A connection that answered this recently is used without a test, which would cost a round trip.
const TRUST_CONNECTION_FOR: Duration = Duration::from_millis(50);
/// A connection that the network has dropped in silence would never fail the test.
const PING_WITHIN: Duration = Duration::from_secs(3);
/// Postgres compiles any statement that it guesses to be large, which takes far longer than ours
/// run. Clients' reads have shorter time limits than this, and migrations and the audit have none.
const SESSION_SETTINGS: &str = "SET jit = off; SET statement_timeout = '2min'";

pub type Database = DatabaseConnection;

/// Opens a pool of at most `connections`. An error names the host and the cause.
pub async fn connect(options: PgConnectOptions, connections: u32) -> Result<Database> {
    let pool = PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(WAIT_FOR_CONNECTION)
        .test_before_acquire(false)
        .before_acquire(|connection, metadata| Box::pin(test_if_idle(connection, metadata)))
        .after_connect(|connection, _| {
            Box::pin(async { connection.execute(SESSION_SETTINGS).await.map(drop) })
        });
    // The name tells one node's connections from another's.
    let options = options.application_name(&format!("dugout {:08x}", rand::random::<u32>()));
    match pool.connect_with(options.clone()).await {
        Ok(pool) => Ok(SqlxPostgresConnector::from_sqlx_postgres_pool(pool)),
        Err(error) => Err(explain_failure(&options, error).await),
    }
}

async fn test_if_idle(
    connection: &mut PgConnection,
    metadata: PoolConnectionMetadata,
) -> sqlx::Result<bool> {
    if metadata.idle_for > TRUST_CONNECTION_FOR {
        let ping = time::timeout(PING_WITHIN, connection.ping()).await;
        ping.map_err(|late| sqlx::Error::Io(late.into()))??;
    }
    Ok(true)
}

async fn explain_failure(options: &PgConnectOptions, mut error: sqlx::Error) -> Error {
    // The pool says only that it has waited, so one more attempt is made to learn why.
    if matches!(error, sqlx::Error::PoolTimedOut)
        && let Ok(Err(cause)) = time::timeout(Duration::from_secs(1), options.connect()).await
    {
        error = cause;
    }
    let cause = match error.as_database_error() {
        Some(error) => error.message().to_owned(),
        None => error.to_string(),
    };
    let host = options.get_host();
    let port = options.get_port();
    Error::Unavailable(format!("{host}:{port}: {cause}"))
}
