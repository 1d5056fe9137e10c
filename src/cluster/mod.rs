//! A Postgres cluster of Dugout's own, inside its data folder.
//!
//! It listens only on a Unix socket in a folder of mode 0700, and stops when this process does.

mod data_dir;
mod folder;
mod programs;
mod supervisor;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub use data_dir::DataDir;
use folder::Folder;
use programs::Programs;
use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};
use supervisor::Supervisor;

const FOLDER: &str = "postgres";
const USER: &str = "dugout";
/// Only part of the socket's name: there is no TCP port.
const PORT: u16 = 5432;

#[derive(Debug, thiserror::Error)]
pub enum ClusterError {
    #[error("the data folder {} is in use by another dugout process; \
         stop it, or choose another folder with --data-dir", .0.display())]
    InUse(PathBuf),
    #[error(
        "Postgres{0} is not installed, or not found. \
         Install it (`apt install postgresql`, `brew install postgresql@17`), \
         or name its folder with --postgres-bin, or set DATABASE_URL"
    )]
    NotInstalled(String),
    #[error("the setting --postgres-bin or DUGOUT_POSTGRES_BIN is wrong: {} does not hold initdb and postgres", .0.display())]
    WrongFolder(PathBuf),
    #[error(
        "Postgres does not run as root, and there is no user `postgres` or `nobody` to run it as"
    )]
    NoUser,
    #[error("{program} failed:\n{output}")]
    Failed { program: &'static str, output: String },
    #[error("cannot use {}", .0.display())]
    Io(PathBuf, #[source] io::Error),
}

trait At<T> {
    fn at(self, path: &Path) -> Result<T, ClusterError>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, ClusterError> {
        self.map_err(|error| ClusterError::Io(path.to_owned(), error))
    }
}

pub struct Cluster {
    // Dropped in this order: Postgres has stopped before the folder is unlocked.
    _running: Option<(Supervisor, DataDir)>,
    folder: Folder,
}

impl Cluster {
    pub fn exists(data_dir: &Path) -> bool {
        data_dir.join(FOLDER).exists()
    }

    /// Starts the cluster, making it first if need be, and blocks until it takes connections.
    pub fn start(dir: DataDir, postgres_bin: Option<&Path>) -> Result<Self, ClusterError> {
        let path = dir.path().join(FOLDER);
        let version = fs::read_to_string(path.join("PG_VERSION")).ok();
        let programs = Programs::find(postgres_bin, version.as_deref().map(str::trim))?;
        if !Self::exists(dir.path()) {
            create(&programs, &path)?;
        }
        let supervisor =
            Supervisor::start(programs, Folder::open(&path)?, dir.path().join("postgres.log"))?;
        Ok(Self { folder: Folder::open(&path)?, _running: Some((supervisor, dir)) })
    }

    /// The cluster that another process runs in `data_dir`.
    pub fn attach(data_dir: &Path) -> Result<Self, ClusterError> {
        Ok(Self { folder: Folder::open(&data_dir.join(FOLDER))?, _running: None })
    }

    pub fn connect_options(&self) -> PgConnectOptions {
        PgConnectOptions::new_without_pgpass()
            .socket(self.folder.route())
            .port(PORT)
            .username(USER)
            .database("postgres")
            .ssl_mode(PgSslMode::Disable)
    }
}

/// Under another name first, so that a crash cannot leave half a cluster in place.
fn create(programs: &Programs, path: &Path) -> Result<(), ClusterError> {
    tracing::info!(folder = %path.display(), "making the private database");
    let unfinished = path.with_extension("new");
    if unfinished.exists() {
        fs::remove_dir_all(&unfinished).at(&unfinished)?;
    }
    let folder = Folder::create(&unfinished)?;
    let mut initdb = folder.command(&programs.initdb());
    let output = initdb
        .args(["--username", USER, "--auth=trust", "--encoding=UTF8", "--locale=C"])
        .output()
        .at(&programs.initdb())?;
    if !output.status.success() {
        return Err(ClusterError::Failed {
            program: "initdb",
            output: String::from_utf8_lossy(&output.stderr).into(),
        });
    }
    fs::rename(&unfinished, path).at(path)
}
