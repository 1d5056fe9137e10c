//! Opens the database that the settings name: the operator's own, or the private one.

use anyhow::Context;
use service::{App, Database, Options};

use crate::{
    backup::Tools,
    cluster::{Cluster, ClusterError, DataDir},
    settings::Settings,
};

/// The open database. It keeps a private cluster running for as long as it lives.
pub struct Storage {
    pub db: Database,
    pub tools: Tools,
    _cluster: Option<Cluster>,
}

/// Locks the private data folder for this process alone. Gives `None` if the database is elsewhere.
pub fn claim(settings: &Settings) -> Result<Option<DataDir>, ClusterError> {
    match settings.database {
        Some(_) => Ok(None),
        None => DataDir::lock(&settings.data_dir).map(Some),
    }
}

impl Storage {
    /// Opens the database for a command that works whether or not a server is running.
    pub async fn share(settings: &Settings) -> anyhow::Result<Self> {
        match claim(settings) {
            Err(ClusterError::InUse(_)) => Self::open(settings, None).await,
            claimed => Self::open(settings, claimed?).await,
        }
    }

    /// Is like [`Self::share`], but does not make a database by a slip of `--data-dir`.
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
        let connections = settings.database_connections;
        if let Some(own) = &settings.database {
            let db = service::connect(own.options.clone(), connections)
                .await
                .context("cannot connect to the database of --database-url or DATABASE_URL")?;
            return Ok(Self {
                db,
                tools: Tools::own(&own.url, bin),
                _cluster: None,
            });
        }

        let cluster = tokio::task::block_in_place(|| match claimed {
            Some(dir) => Cluster::start(dir, bin.as_deref()),
            None => Cluster::attach(&settings.data_dir),
        })?;
        let tools = Tools::private(&cluster, bin);
        let db = service::connect(cluster.connect_options(), connections)
            .await
            .context("cannot connect to the private database")?;
        Ok(Self {
            db,
            tools,
            _cluster: Some(cluster),
        })
    }

    /// Migrates the database, and makes the service on it.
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
    let app = storage.app(settings.service_options()?).await?;
    command(&app).await
}
