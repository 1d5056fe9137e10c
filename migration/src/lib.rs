//! The database schema. Each migration is a SQL file, so that its constraints read as written.

use sea_orm_migration::{
    prelude::*,
    sea_orm::{DatabaseConnection, TransactionTrait},
};

/// Any number that no other program uses for an advisory lock in this database.
const MIGRATION_LOCK: i64 = 0x6475_676f_7574;
/// A migration takes as long as the database is large.
const NO_TIME_LIMIT: &str = "SET LOCAL statement_timeout = 0";

macro_rules! migrations {
    ($($name:literal),* $(,)?) => {
        vec![$(Box::new(Sql { name: $name, up: include_str!(concat!("sql/", $name, ".sql")) })),*]
    };
}

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        migrations![
            "0001_accounts",
            "0002_leagues",
            "0003_teams",
            "0004_cards",
            "0005_games",
            "0006_economy",
            "0007_progression",
            "0008_contact",
            "0009_operating",
            "0010_play",
            "0011_shipped_leagues",
            "0012_demo",
            "0013_stats",
            "0014_running_a_league",
            "0015_competitions",
            "0016_speed",
            "0017_daily_play",
            "0018_outages",
            "0019_fair_games",
            "0020_dealings",
            "0021_rewards",
            "0022_deliveries",
            "0023_imports",
            "0024_team_changes",
            "0025_game_format_2",
            "0026_league_rules",
            "0027_queue_indexes",
            "0028_misplays",
            "0029_franchises",
            "0030_stat_parts",
            "0031_league_site",
            "0032_integrations",
            "0033_wakeups",
            "0034_listing_counts",
        ]
    }
}

/// Brings the schema, and the job queue's, up to date. Nodes that start together take turns.
pub async fn run(db: &DatabaseConnection) -> Result<(), DbErr> {
    let turn = db.begin().await?;
    turn.execute_unprepared(NO_TIME_LIMIT).await?;
    turn.execute_unprepared(&format!("SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"))
        .await?;
    refuse_newer_database(db).await?;
    let queue = apalis_postgres::PostgresStorage::setup(db.get_postgres_connection_pool()).await;
    queue.map_err(|error| DbErr::Migration(format!("the job queue: {error}")))?;
    Migrator::up(db, None).await?;
    turn.commit().await
}

async fn refuse_newer_database(db: &DatabaseConnection) -> Result<(), DbErr> {
    let known = names();
    let applied = Migrator::get_migration_models(db).await?;
    if applied.iter().all(|row| known.contains(&row.version)) {
        return Ok(());
    }
    Err(DbErr::Migration(
        "this database is from a newer release of Dugout; run that release, or restore a backup from before the upgrade"
            .into(),
    ))
}

/// The migrations that this release has.
pub fn names() -> Vec<String> {
    Migrator::migrations()
        .iter()
        .map(|migration| migration.name().to_owned())
        .collect()
}

struct Sql {
    name: &'static str,
    up: &'static str,
}

impl MigrationName for Sql {
    fn name(&self) -> &str {
        self.name
    }
}

#[async_trait::async_trait]
impl MigrationTrait for Sql {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager
            .get_connection()
            .execute_unprepared(NO_TIME_LIMIT)
            .await?;
        manager
            .get_connection()
            .execute_unprepared(self.up)
            .await
            .map(drop)
    }
}
