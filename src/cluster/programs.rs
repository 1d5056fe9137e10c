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

/// The PATH, then the installations, newest first.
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

/// A client program, which may be installed without the server.
pub fn find_program(preferred: Option<&Path>, name: &str) -> Option<PathBuf> {
    let folders = preferred
        .map(Path::to_owned)
        .into_iter()
        .chain(usual_folders());
    folders
        .map(|dir| dir.join(name))
        .find(|program| program.is_file())
}

pub(super) struct Programs(pub PathBuf);

impl Programs {
    /// `major` is the version that made an existing cluster, which no other can open.
    pub fn find(setting: Option<&Path>, major: Option<&str>) -> Result<Self, ClusterError> {
        if let Some(dir) = setting {
            return Self::within(dir).ok_or_else(|| ClusterError::WrongFolder(dir.to_owned()));
        }
        let mut candidates = usual_folders().filter_map(|dir| Self::within(&dir));
        let found = candidates
            .find(|programs| major.is_none_or(|major| programs.major().as_deref() == Some(major)));
        found.ok_or_else(|| {
            ClusterError::NotInstalled(
                major
                    .map(|major| format!(" {major}, which made this data folder,"))
                    .unwrap_or_default(),
            )
        })
    }

    pub fn initdb(&self) -> PathBuf {
        self.0.join("initdb")
    }

    pub fn postgres(&self) -> PathBuf {
        self.0.join("postgres")
    }

    fn within(dir: &Path) -> Option<Self> {
        Some(Self(dir.canonicalize().ok()?))
            .filter(|programs| programs.initdb().is_file() && programs.postgres().is_file())
    }

    /// From a line such as `postgres (PostgreSQL) 15.8 (Debian 15.8-0+deb12u1)`.
    fn major(&self) -> Option<String> {
        let line = String::from_utf8(
            Command::new(self.postgres())
                .arg("--version")
                .output()
                .ok()?
                .stdout,
        )
        .ok()?;
        Some(
            line.split_whitespace()
                .nth(2)?
                .chars()
                .take_while(char::is_ascii_digit)
                .collect(),
        )
    }
}
