//! Opens the database that the settings name: the operator's own, or the private one.

use anyhow::Context;
use service::{App, Options};

use crate::{
    cluster::{Cluster, ClusterError, DataDir},
    settings::Settings,
};

/// Holds a private cluster up for as long as it lives.
pub struct Storage {
    pub app: App,
    _cluster: Option<Cluster>,
}

/// The private data folder, for one server alone. `None` if the database is elsewhere.
pub fn claim(settings: &Settings) -> Result<Option<DataDir>, ClusterError> {
    settings.database.is_none().then(|| DataDir::lock(&settings.data_dir)).transpose()
}

impl Storage {
    /// For a command that works beside a running server, or without one.
    pub async fn share(settings: &Settings) -> anyhow::Result<Self> {
        match claim(settings) {
            Err(ClusterError::InUse(_)) => Self::open(settings, None).await,
            claimed => Self::open(settings, claimed?).await,
        }
    }

    /// For a command that reads what is there, and should not make a database by a slip of `--data-dir`.
    pub async fn existing(settings: &Settings) -> anyhow::Result<Self> {
        anyhow::ensure!(
            settings.database.is_some() || Cluster::exists(&settings.data_dir),
            "{} holds no database",
            settings.data_dir.display()
        );
        Self::share(settings).await
    }

    /// Starts the private cluster if its folder has been claimed, then connects and migrates.
    pub async fn open(settings: &Settings, claimed: Option<DataDir>) -> anyhow::Result<Self> {
        let cluster = match (claimed, &settings.database) {
            (Some(dir), _) => Some(tokio::task::block_in_place(|| {
                Cluster::start(dir, settings.postgres_bin.as_deref())
            })?),
            (None, None) => Some(Cluster::attach(&settings.data_dir)?),
            (None, Some(_)) => None,
        };
        let options = cluster
            .as_ref()
            .map(Cluster::connect_options)
            .or(settings.database.clone())
            .context("no database is set")?;
        let whose = if cluster.is_some() {
            "the private database"
        } else {
            "the database of --database-url or DATABASE_URL"
        };
        let db = service::connect(options, settings.database_connections)
            .await
            .with_context(|| format!("cannot connect to {whose}"))?;
        service::prepare(&db).await.context("cannot bring the database up to date")?;
        let app = App::new(
            db,
            Options {
                redis: settings.redis.clone(),
                level_curve: settings.level_curve,
                ..Options::default()
            },
        )
        .await?;
        Ok(Self { app, _cluster: cluster })
    }
}
