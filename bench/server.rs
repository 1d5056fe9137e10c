//! Runs a server in a process of its own.

use std::{
    env,
    fs::{self, File},
    net::SocketAddr,
    path::Path,
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use tokio::{
    io::{AsyncBufReadExt, BufReader, Lines},
    process::{Child, ChildStdout, Command},
};

use crate::{machine, postgres::Postgres};

const GRAPHQL_PATH: &str = "/graphql";

pub struct Server {
    pub address: SocketAddr,
    /// Where its sockets connect. Only for the baseline does this differ from `address`.
    pub socket_address: SocketAddr,
    process: u32,
    _running: (Child, Lines<BufReader<ChildStdout>>),
}

impl Server {
    /// Starts Dugout with its workers and its usual log, but no rate limits or backups.
    pub async fn dugout(program: &Path, postgres: &Postgres) -> anyhow::Result<Self> {
        let mut command = dugout(program, postgres);
        command.args([
            "serve",
            "--listen=127.0.0.1:0",
            "--rate-limits=off",
            "--backups-kept=0",
        ]);
        Self::start(&mut command, postgres, GRAPHQL_PATH).await
    }

    /// Starts the baseline's server, which is this program with `--stock`.
    pub async fn stock(postgres: &Postgres) -> anyhow::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg("--stock").arg(postgres.url());
        Self::start(&mut command, postgres, GRAPHQL_PATH).await
    }

    /// Waits until the server has printed an `http://` and a `ws://` address, each ending in `path`.
    pub async fn start(
        command: &mut Command,
        postgres: &Postgres,
        path: &str,
    ) -> anyhow::Result<Self> {
        let log = postgres.path("server.log");
        let mut child = command
            .kill_on_drop(true)
            .stdout(Stdio::piped())
            .stderr(File::create(&log)?)
            .spawn()?;
        let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let mut address_after = async |scheme| {
            while let Some(line) = lines.next_line().await? {
                if let Some((_, address)) = line
                    .strip_suffix(path)
                    .and_then(|line| line.split_once(scheme))
                {
                    return Ok(address.parse()?);
                }
            }
            bail!("the server stopped: {}", fs::read_to_string(&log)?)
        };
        let address = address_after("http://").await?;
        let socket_address = address_after("ws://").await?;
        Ok(Self {
            address,
            socket_address,
            process: child.id().context("no process")?,
            _running: (child, lines),
        })
    }

    pub fn resident_kb(&self) -> anyhow::Result<f64> {
        machine::kilobytes(&format!("/proc/{}/status", self.process), "VmRSS")
    }

    pub fn peak_kb(&self) -> anyhow::Result<f64> {
        machine::kilobytes(&format!("/proc/{}/status", self.process), "VmHWM")
    }

    pub fn processor_time(&self) -> anyhow::Result<Duration> {
        machine::processor_time(self.process)
    }
}

/// Fails unless `dugout audit` is clean.
pub async fn audit(program: &Path, postgres: &Postgres) -> anyhow::Result<()> {
    let output = dugout(program, postgres).arg("audit").output().await?;
    ensure!(
        output.status.success(),
        "the audit failed: {}",
        String::from_utf8_lossy(&output.stdout)
    );
    Ok(())
}

/// Prepares the program with none of the developer's settings.
fn dugout(program: &Path, postgres: &Postgres) -> Command {
    let mut command = Command::new(program);
    command.env_clear().current_dir("/");
    command
        .env("DATABASE_URL", postgres.url())
        .env("DUGOUT_DATA_DIR", postgres.path("data"));
    command
}
