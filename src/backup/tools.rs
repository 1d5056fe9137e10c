//! Postgres's own client programs, aimed at Dugout's database.

use std::{
    ffi::OsString,
    path::PathBuf,
    process::{Output, Stdio},
};

use anyhow::{Context, ensure};
use percent_encoding::percent_decode_str;
use tokio::process::Command;
use url::Url;

use crate::cluster::{self, Cluster};

#[derive(Clone)]
pub struct Tools {
    /// `None` looks on the PATH, then where Postgres is usually installed.
    bin: Option<PathBuf>,
    database: String,
    /// The password goes here, since anyone can read a process's arguments.
    environment: Vec<(&'static str, OsString)>,
}

impl Tools {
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

    pub fn own(url: &Url, postgres_bin: Option<PathBuf>) -> Self {
        let pairs = url.query().unwrap_or_default().split('&');
        // The cache is a setting of our driver alone.
        let pairs =
            pairs.filter(|pair| !pair.is_empty() && !pair.starts_with("statement-cache-capacity="));
        let (secret, plain): (Vec<_>, Vec<_>) =
            pairs.partition(|pair| pair.starts_with("password="));
        let password =
            secret.last().and_then(|pair| pair.strip_prefix("password=")).or(url.password());
        let password =
            password.map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned());
        let mut bare = url.clone();
        bare.set_password(None).ok();
        bare.set_query((!plain.is_empty()).then(|| plain.join("&")).as_deref());
        let environment = password.into_iter().map(|text| ("PGPASSWORD", text.into())).collect();
        Self { bin: postgres_bin, database: bare.into(), environment }
    }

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

    pub(super) fn connected(&self, name: &str) -> anyhow::Result<Command> {
        let mut command = self.command(name)?;
        command.args(["--no-password", "--dbname", &self.database]).envs(self.environment.clone());
        Ok(command)
    }
}

/// Only the first line of a failure is kept: the rest may quote a row.
pub(super) fn check(name: &str, output: &Output) -> anyhow::Result<()> {
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{name} failed: {}",
        errors.lines().next().unwrap_or_default()
    );
    Ok(())
}
