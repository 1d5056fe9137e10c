//! Opening the database.

use std::time::Duration;

use sea_orm::{
    DatabaseConnection, SqlxPostgresConnector,
    sqlx::{
        self, ConnectOptions, Connection, Executor,
        postgres::{PgConnectOptions, PgPoolOptions},
    },
};

use crate::{Clock, Error, Result, leagues};

const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(10);
/// A connection that answered this recently is used without a test, which would cost a round trip.
const TRUST_CONNECTION_FOR: Duration = Duration::from_millis(50);

pub type Database = DatabaseConnection;

pub async fn connect(options: PgConnectOptions, connections: u32) -> Result<Database> {
    let pool =
        PgPoolOptions::new().max_connections(connections).acquire_timeout(WAIT_FOR_CONNECTION);
    let pool = pool.test_before_acquire(false).before_acquire(|connection, about| {
        Box::pin(async move {
            if about.idle_for > TRUST_CONNECTION_FOR {
                connection.ping().await?;
            }
            Ok(true)
        })
    });
    // Postgres compiles any statement that it guesses to be large, which takes far longer than ours run.
    let pool = pool.after_connect(|connection, _| {
        Box::pin(async { connection.execute("SET jit = off").await.map(drop) })
    });
    // Tells one node's connections from another's.
    let options = options.application_name(&format!("dugout {:08x}", rand::random::<u32>()));
    let error = match pool.connect_with(options.clone()).await {
        Ok(pool) => return Ok(SqlxPostgresConnector::from_sqlx_postgres_pool(pool)),
        // The pool says only that it has waited.
        Err(waited @ sqlx::Error::PoolTimedOut) => {
            let once_more = tokio::time::timeout(Duration::from_secs(1), options.connect()).await;
            once_more.ok().and_then(Result::err).unwrap_or(waited)
        }
        Err(error) => error,
    };
    let cause = error.as_database_error().map_or(error.to_string(), |error| error.message().into());
    Err(Error::Unavailable(format!("{}:{}: {cause}", options.get_host(), options.get_port())))
}

/// Migrates the database, and loads whichever of the shipped leagues and card sets it lacks.
pub async fn prepare(db: &Database) -> Result<()> {
    migration::run(db).await?;
    leagues::install_shipped(db, Clock::default().now()).await
}
