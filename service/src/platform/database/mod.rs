//! Opening the database, and sharing its connections.

mod connections;
mod lanes;
mod silence;

use std::time::Duration;

pub(crate) use connections::Connections;
use sea_orm::{
    DatabaseConnection, SqlxPostgresConnector,
    sqlx::{
        self, ConnectOptions, Connection, Executor,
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
/// Postgres compiles any statement that it guesses to be large, which takes far longer than ours run.
/// Clients' reads have shorter time limits than this, and migrations and the audit have none.
const SESSION_SETTINGS: &str = "SET jit = off; SET statement_timeout = '2min'";

pub type Database = DatabaseConnection;

pub async fn connect(options: PgConnectOptions, connections: u32) -> Result<Database> {
    let pool = PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(WAIT_FOR_CONNECTION);
    let pool = pool
        .test_before_acquire(false)
        .before_acquire(|connection, about| {
            Box::pin(async move {
                if about.idle_for > TRUST_CONNECTION_FOR {
                    let ping = time::timeout(PING_WITHIN, connection.ping()).await;
                    ping.map_err(|late| sqlx::Error::Io(late.into()))??;
                }
                Ok(true)
            })
        });
    let pool = pool.after_connect(|connection, _| {
        Box::pin(async { connection.execute(SESSION_SETTINGS).await.map(drop) })
    });
    // Tells one node's connections from another's.
    let options = options.application_name(&format!("dugout {:08x}", rand::random::<u32>()));
    let error = match pool.connect_with(options.clone()).await {
        Ok(pool) => return Ok(SqlxPostgresConnector::from_sqlx_postgres_pool(pool)),
        // The pool says only that it has waited.
        Err(waited @ sqlx::Error::PoolTimedOut) => {
            let once_more = time::timeout(Duration::from_secs(1), options.connect()).await;
            once_more.ok().and_then(Result::err).unwrap_or(waited)
        }
        Err(error) => error,
    };
    let cause = error
        .as_database_error()
        .map_or(error.to_string(), |error| error.message().into());
    Err(Error::Unavailable(format!(
        "{}:{}: {cause}",
        options.get_host(),
        options.get_port()
    )))
}
