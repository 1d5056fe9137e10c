//! One private cluster for the whole run, and in it a database for each test, copied from a template.

use std::{fs, path::Path, sync::LazyLock, thread};

use dugout::cluster::{Cluster, DataDir};
use sea_orm::{ConnectionTrait, DbBackend, Statement, sqlx::postgres::PgConnectOptions};

static CLUSTER: LazyLock<Cluster> = LazyLock::new(|| {
    // A static is never dropped, so each run clears the folders of earlier ones.
    let runs = Path::new(env!("CARGO_TARGET_TMPDIR")).join("clusters");
    for run in fs::read_dir(&runs)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|run| Cluster::exists(&run.path()))
    {
        if let Ok(_unused) = DataDir::lock(&run.path()) {
            fs::remove_dir_all(run.path()).ok();
        }
    }
    let postgres_bin = std::env::var_os("DUGOUT_POSTGRES_BIN");
    let cluster = Cluster::start(
        DataDir::lock(&runs.join(std::process::id().to_string())).unwrap(),
        postgres_bin.as_deref().map(Path::new),
    )
    .unwrap();
    // The tests of durability run clusters of their own.
    administer(
        cluster.connect_options(),
        &[
            "ALTER SYSTEM SET fsync = off",
            "SELECT pg_reload_conf()",
            "CREATE DATABASE prepared",
        ],
    );
    apart(async {
        let db = service::connect(cluster.connect_options().database("prepared"), 2)
            .await
            .unwrap();
        service::prepare(&db).await.unwrap();
        db.close().await.unwrap();
    });
    cluster
});

/// Runs `work` to its end from code that cannot await.
fn apart(work: impl Future<Output = ()> + Send) {
    thread::scope(|scope| {
        scope.spawn(|| {
            tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()
                .unwrap()
                .block_on(work)
        });
    });
}

fn administer(options: PgConnectOptions, statements: &[&str]) {
    apart(async {
        let db = service::connect(options, 1).await.unwrap();
        for statement in statements {
            db.execute_unprepared(statement).await.unwrap();
        }
        db.close().await.unwrap();
    });
}

/// Runs a query, and gives its rows as a JSON list.
pub async fn rows(db: &service::Database, query: &str) -> serde_json::Value {
    let as_json = format!("SELECT coalesce(json_agg(rows), '[]') FROM ({query}) AS rows");
    let row = db
        .query_one_raw(Statement::from_string(DbBackend::Postgres, as_json))
        .await;
    row.unwrap().unwrap().try_get_by_index(0).unwrap()
}

pub struct TestDatabase(String);

impl TestDatabase {
    pub fn new() -> Self {
        Self::copy_of("prepared")
    }

    /// Makes a database that has not been migrated.
    pub fn empty() -> Self {
        Self::copy_of("template0")
    }

    /// Gives the URL by which another process can connect.
    pub fn url(&self) -> String {
        format!(
            "postgres:///{}?user=dugout&host={}",
            self.0,
            CLUSTER.socket_folder().display()
        )
    }

    pub async fn sql(&self, sql: &str) {
        let db = self.connect().await;
        db.execute_unprepared(sql).await.unwrap();
        db.close().await.unwrap();
    }

    fn copy_of(template: &str) -> Self {
        let name = format!("test_{:x}", rand::random::<u64>());
        administer(
            CLUSTER.connect_options(),
            &[&format!("CREATE DATABASE {name} TEMPLATE {template}")],
        );
        Self(name)
    }

    pub async fn connect(&self) -> service::Database {
        service::connect(CLUSTER.connect_options().database(&self.0), 8)
            .await
            .unwrap()
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        administer(
            CLUSTER.connect_options(),
            &[&format!("DROP DATABASE {} WITH (FORCE)", self.0)],
        );
    }
}
