//! Finds the Postgres programs, which most systems keep off the PATH.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::ClusterError;

/// Folders with one installation in each child: Debian's, Homebrew's on both kinds of Mac and on Linux, and the PGDG RPMs'.
const INSTALLATION_ROOTS: [&str; 5] = [
    "/usr/lib/postgresql",
    "/opt/homebrew/opt",
    "/usr/local/opt",
    "/home/linuxbrew/.linuxbrew/opt",
    "/usr",
];

/// Lists the folders on the PATH, then the installations, newest first.
fn usual_folders() -> impl Iterator<Item = PathBuf> {
    let on_path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let installations = INSTALLATION_ROOTS
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    let mut elsewhere: Vec<_> = installations
        .map(|entry| entry.path().join("bin"))
        .collect();
    elsewhere.sort_unstable_by(|a, b| b.cmp(a));
    on_path.into_iter().chain(elsewhere)
}

/// Finds a client program, which may be installed without the server.
pub fn find_program(preferred: Option<&Path>, name: &str) -> Option<PathBuf> {
    let folders = preferred
        .map(Path::to_owned)
        .into_iter()
        .chain(usual_folders());
    folders
        .map(|dir| dir.join(name))
        .find(|program| program.is_file())
}

/// An installation of the Postgres server.
pub(super) struct Programs {
    pub folder: PathBuf,
}

impl Programs {
    /// Finds an installation. `major` is the version that made an existing cluster, which no other can open.
    pub fn find(setting: Option<&Path>, major: Option<&str>) -> Result<Self, ClusterError> {
        if let Some(dir) = setting {
            return Self::within(dir).ok_or_else(|| ClusterError::WrongFolder(dir.to_owned()));
        }
        let mut installed = usual_folders().filter_map(|dir| Self::within(&dir));
        let Some(major) = major else {
            return installed
                .next()
                .ok_or(ClusterError::NotInstalled(String::new()));
        };
        installed
            .find(|programs| programs.major().as_deref() == Some(major))
            .ok_or_else(|| {
                ClusterError::NotInstalled(format!(" {major}, which made this data folder,"))
            })
    }

    pub fn initdb(&self) -> PathBuf {
        self.folder.join("initdb")
    }

    pub fn postgres(&self) -> PathBuf {
        self.folder.join("postgres")
    }

    fn within(dir: &Path) -> Option<Self> {
        let programs = Self {
            folder: dir.canonicalize().ok()?,
        };
        let is_whole = programs.initdb().is_file() && programs.postgres().is_file();
        is_whole.then_some(programs)
    }

    /// Reads the major version from a line such as `postgres (PostgreSQL) 15.8 (Debian 15.8-0+deb12u1)`.
    fn major(&self) -> Option<String> {
        let output = Command::new(self.postgres())
            .arg("--version")
            .output()
            .ok()?;
        let line = String::from_utf8(output.stdout).ok()?;
        let version = line.split_whitespace().nth(2)?;
        Some(version.chars().take_while(char::is_ascii_digit).collect())
    }
}
