//! Runs Postgres's own client programs on Dugout's database.

use std::{
    ffi::OsString,
    path::PathBuf,
    process::{Output, Stdio},
};

use anyhow::{Context, bail};
use tokio::process::Command;
use url::Url;

use super::connection::Connection;
use crate::cluster::{self, Cluster};

/// A program may warn of many things before it fails, and the cause comes last.
const MOST_LINES_SHOWN: usize = 30;

/// Where the client programs are, and how they reach the database.
#[derive(Clone)]
pub struct Tools {
    /// The folder to look in first, before the PATH and where Postgres is usually installed.
    bin: Option<PathBuf>,
    database: String,
    environment: Vec<(&'static str, OsString)>,
}

impl Tools {
    /// Aims the programs at the private cluster.
    pub fn private(cluster: &Cluster, postgres_bin: Option<PathBuf>) -> Self {
        let options = cluster.connect_options();
        Self {
            bin: postgres_bin.or_else(|| cluster.bin()),
            database: options.get_database().unwrap_or_default().into(),
            environment: vec![
                ("PGHOST", cluster.socket_folder().into()),
                ("PGPORT", options.get_port().to_string().into()),
                ("PGUSER", options.get_username().into()),
            ],
        }
    }

    /// Aims the programs at the operator's own database.
    pub fn own(url: &Url, postgres_bin: Option<PathBuf>) -> Self {
        let connection = Connection::for_libpq(url);
        Self {
            bin: postgres_bin,
            database: connection.url,
            environment: connection.environment,
        }
    }

    /// Prepares a program that needs no database.
    pub(super) fn command(&self, name: &str) -> anyhow::Result<Command> {
        let program = cluster::find_program(self.bin.as_deref(), name).with_context(|| {
            format!(
                "{name} is not found. Install Postgres's client programs, or set --postgres-bin"
            )
        })?;
        let mut command = Command::new(program);
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .kill_on_drop(true);
        Ok(command)
    }

    /// Prepares a program that connects to the database.
    pub(super) fn connected(&self, name: &str) -> anyhow::Result<Command> {
        let mut command = self.command(name)?;
        command
            .args(["--no-password", "--dbname", &self.database])
            .envs(self.environment.clone());
        Ok(command)
    }
}

/// Fails with what the program said, if the program failed.
pub(super) fn check(name: &str, output: &Output) -> anyhow::Result<()> {
    if output.status.success() {
        return Ok(());
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<_> = errors.lines().collect();
    let last_lines = &lines[lines.len().saturating_sub(MOST_LINES_SHOWN)..];
    bail!(
        "{name} failed ({}):\n{}",
        output.status,
        last_lines.join("\n")
    )
}
