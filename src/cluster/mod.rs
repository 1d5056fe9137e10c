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
pub use programs::find_program;
use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};
use supervisor::Supervisor;

const FOLDER: &str = "postgres";
const USER: &str = "dugout";
/// This is only part of the socket's name, since there is no TCP port.
const PORT: u16 = 5432;

/// Why the private cluster cannot be used.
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
    Failed {
        program: &'static str,
        output: String,
    },
    #[error("cannot use {}", .0.display())]
    Io(PathBuf, #[source] io::Error),
}

/// Adds the path to an I/O error.
trait At<T> {
    fn at(self, path: &Path) -> Result<T, ClusterError>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, ClusterError> {
        self.map_err(|error| ClusterError::Io(path.to_owned(), error))
    }
}

/// The private cluster. If this process started it, dropping this stops it.
pub struct Cluster {
    // Dropped in this order: Postgres has stopped before the folder is unlocked.
    _running: Option<(Supervisor, DataDir)>,
    folder: Folder,
}

impl Cluster {
    /// Whether a cluster has been made in the data folder.
    pub fn exists(data_dir: &Path) -> bool {
        data_dir.join(FOLDER).exists()
    }

    /// Starts the cluster, making it first if need be, and blocks until it takes connections.
    pub fn start(dir: DataDir, postgres_bin: Option<&Path>) -> Result<Self, ClusterError> {
        let path = dir.path().join(FOLDER);
        let programs = programs_for(&path, postgres_bin)?;
        if !Self::exists(dir.path()) {
            create(&programs, &path)?;
        }
        let supervisor = Supervisor::start(
            programs,
            Folder::open(&path)?,
            dir.path().join("postgres.log"),
        )?;
        Ok(Self {
            folder: Folder::open(&path)?,
            _running: Some((supervisor, dir)),
        })
    }

    /// Opens the cluster that another process runs in `data_dir`.
    pub fn attach(data_dir: &Path) -> Result<Self, ClusterError> {
        Ok(Self {
            folder: Folder::open(&data_dir.join(FOLDER))?,
            _running: None,
        })
    }

    /// The folder of the programs of this cluster's own version.
    pub fn bin(&self) -> Option<PathBuf> {
        let programs = programs_for(self.folder.reachable_path(), None).ok()?;
        Some(programs.folder)
    }

    /// Where another process finds the socket, for as long as this one lives.
    pub fn socket_folder(&self) -> PathBuf {
        let path = self.folder.reachable_path();
        match path.strip_prefix("/proc/self") {
            Ok(descriptor) => Path::new("/proc")
                .join(std::process::id().to_string())
                .join(descriptor),
            Err(_) => path.into(),
        }
    }

    /// How this process connects to the cluster.
    pub fn connect_options(&self) -> PgConnectOptions {
        PgConnectOptions::new_without_pgpass()
            .socket(self.folder.reachable_path())
            .port(PORT)
            .username(USER)
            .database("postgres")
            .ssl_mode(PgSslMode::Disable)
    }
}

fn programs_for(cluster: &Path, postgres_bin: Option<&Path>) -> Result<Programs, ClusterError> {
    let version = fs::read_to_string(cluster.join("PG_VERSION")).ok();
    Programs::find(postgres_bin, version.as_deref().map(str::trim))
}

/// Makes a cluster under another name and then renames it, so that a crash cannot leave half of one in place.
fn create(programs: &Programs, path: &Path) -> Result<(), ClusterError> {
    tracing::info!(folder = %path.display(), "making the private database");
    let unfinished = path.with_extension("new");
    if unfinished.exists() {
        fs::remove_dir_all(&unfinished).at(&unfinished)?;
    }
    let folder = Folder::create(&unfinished)?;
    let mut initdb = folder.command(&programs.initdb());
    let output = initdb
        .args([
            "--username",
            USER,
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
        ])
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
