//! Opens the database that the settings name: the operator's own, or the private one.

use anyhow::Context;
use service::{App, Database, Options};

use crate::{
    backup::Tools,
    cluster::{Cluster, ClusterError, DataDir},
    settings::Settings,
};

/// Holds a private cluster up for as long as it lives.
pub struct Storage {
    pub db: Database,
    pub tools: Tools,
    _cluster: Option<Cluster>,
}

/// The private data folder, for one server alone. `None` if the database is elsewhere.
pub fn claim(settings: &Settings) -> Result<Option<DataDir>, ClusterError> {
    settings
        .database
        .is_none()
        .then(|| DataDir::lock(&settings.data_dir))
        .transpose()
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

    /// Starts the private cluster if its folder has been claimed, and connects. It changes nothing.
    pub async fn open(settings: &Settings, claimed: Option<DataDir>) -> anyhow::Result<Self> {
        let bin = settings.postgres_bin.clone();
        let (options, tools, cluster, whose) = match &settings.database {
            Some(own) => {
                let whose = "the database of --database-url or DATABASE_URL";
                (own.options.clone(), Tools::own(&own.url, bin), None, whose)
            }
            None => {
                let cluster = tokio::task::block_in_place(|| match claimed {
                    Some(dir) => Cluster::start(dir, bin.as_deref()),
                    None => Cluster::attach(&settings.data_dir),
                })?;
                let tools = Tools::private(&cluster, bin);
                (
                    cluster.connect_options(),
                    tools,
                    Some(cluster),
                    "the private database",
                )
            }
        };
        let db = service::connect(options, settings.database_connections)
            .await
            .with_context(|| format!("cannot connect to {whose}"))?;
        Ok(Self {
            db,
            tools,
            _cluster: cluster,
        })
    }

    /// Migrates first.
    pub async fn app(&self, options: Options) -> anyhow::Result<App> {
        service::prepare(&self.db)
            .await
            .context("cannot bring the database up to date")?;
        Ok(App::new(self.db.clone(), options).await?)
    }
}

/// Runs a command on a database that exists.
pub async fn with_app<T>(
    settings: &Settings,
    command: impl AsyncFnOnce(&App) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let storage = Storage::existing(settings).await?;
    command(&storage.app(settings.service_options()?).await?).await
}
