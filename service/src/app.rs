use std::{
    ops::Deref,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use domain::progression::LevelCurve;
use entity::{
    game_setup::Copies,
    id::{CardSetId, GameId},
};
use moka::sync::Cache;
use rand::{SeedableRng, rngs::StdRng};
use sea_orm::{
    DatabaseConnection, SqlxPostgresConnector,
    sqlx::{
        Executor,
        postgres::{PgConnectOptions, PgPoolOptions},
    },
};

use crate::{
    Clock, Error, Result,
    accounts::{AccessKeys, Passwords},
    announcements::Announcer,
    cards::LoadedSet,
    games::{Hub, Relay},
    leagues,
};

const CACHED_SETS: u64 = 32;
const CACHED_GAME_SETUPS: u64 = 2000;
const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(10);

pub type Database = DatabaseConnection;

/// What every use case works with. Clones share it.
#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub(crate) db: Database,
    pub clock: Clock,
    pub(crate) access_keys: AccessKeys,
    pub(crate) passwords: Passwords,
    pub level_curve: LevelCurve,
    pub(crate) announcer: Announcer,
    pub(crate) hub: Hub,
    random: Mutex<StdRng>,
    pub(crate) relay: Option<Relay>,
    // Neither a card set nor a game's copies ever changes, so these cannot be stale.
    pub(crate) card_sets: Cache<CardSetId, Arc<LoadedSet>>,
    pub(crate) game_setups: Cache<GameId, Arc<Copies>>,
}

#[derive(Default)]
pub struct Options {
    pub clock: Clock,
    /// Tells other nodes of each turn at once. Without it they find out within a second.
    pub redis: Option<redis::Client>,
    pub level_curve: LevelCurve,
    /// Makes packs and dice repeatable, and so foreseeable. For tests.
    pub seed: Option<u64>,
}

pub async fn connect(options: PgConnectOptions, connections: u32) -> Result<Database> {
    let pool =
        PgPoolOptions::new().max_connections(connections).acquire_timeout(WAIT_FOR_CONNECTION);
    // Postgres compiles any statement that it guesses to be large, which takes far longer than ours run.
    let pool = pool.after_connect(|connection, _| {
        Box::pin(async { connection.execute("SET jit = off").await.map(drop) })
    });
    let pool =
        pool.connect_with(options).await.map_err(|error| Error::Unavailable(error.to_string()))?;
    Ok(SqlxPostgresConnector::from_sqlx_postgres_pool(pool))
}

/// Migrates the database, and loads whichever of the shipped leagues and card sets it lacks.
pub async fn prepare(db: &Database) -> Result<()> {
    migration::run(db).await?;
    leagues::install_shipped(db, Clock::default().now()).await
}

impl App {
    /// `db` must have been through [`prepare`].
    pub async fn new(db: Database, options: Options) -> Result<Self> {
        Ok(Self(Arc::new(Shared {
            access_keys: AccessKeys::load(&db).await?,
            db,
            clock: options.clock,
            passwords: Passwords::default(),
            hub: Hub::default(),
            random: Mutex::new(
                options
                    .seed
                    .map_or_else(|| StdRng::from_rng(&mut rand::rng()), StdRng::seed_from_u64),
            ),
            announcer: Announcer::default(),
            level_curve: options.level_curve,
            relay: options.redis.map(Relay::new).transpose()?,
            card_sets: Cache::new(CACHED_SETS),
            game_setups: Cache::new(CACHED_GAME_SETUPS),
        })))
    }

    /// A generator, fit for secrets, from which to draw cards or a game's seed.
    pub(crate) fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.random.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// For the job queue's workers, which share the pool.
    pub fn pool(&self) -> &sea_orm::sqlx::PgPool {
        self.db.get_postgres_connection_pool()
    }

    /// Whether the database answers.
    pub async fn is_ready(&self) -> bool {
        self.db.ping().await.is_ok()
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
