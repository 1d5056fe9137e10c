//! Runs a cluster as `dugout serve` would make it, which outlives each part's server.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, ensure};
use dugout::cluster::{Cluster, DataDir, find_program};
use tempfile::TempDir;
use tokio::{io::AsyncWriteExt, process::Command, time};

use crate::machine;

const LOOK_EVERY: Duration = Duration::from_millis(100);

pub struct Postgres {
    cluster: Cluster,
    folder: PathBuf,
    /// Unless it is to be kept, the folder goes when this does.
    _temporary: Option<TempDir>,
}

impl Postgres {
    pub fn start(kept_folder: Option<PathBuf>) -> anyhow::Result<Self> {
        let (folder, temporary) = match kept_folder {
            Some(folder) => (path::absolute(folder)?, None),
            None => {
                // It is in the build's folder, since the system's own temporary folder may be in memory.
                let temporary = TempDir::with_prefix_in("bench-", env!("CARGO_TARGET_TMPDIR"))?;
                (temporary.path().to_owned(), Some(temporary))
            }
        };
        let programs = env::var_os("DUGOUT_POSTGRES_BIN").map(PathBuf::from);
        Ok(Self {
            cluster: Cluster::start(DataDir::lock(&folder)?, programs.as_deref())?,
            folder,
            _temporary: temporary,
        })
    }

    pub fn url(&self) -> String {
        format!(
            "postgres:///postgres?user=dugout&host={}",
            self.cluster.socket_folder().display()
        )
    }

    /// Runs a script in `psql`, and gives what it prints. It has `variables` as `:name`.
    pub async fn script(
        &self,
        script: &str,
        variables: &[(&str, String)],
    ) -> anyhow::Result<String> {
        let options = [
            "--no-psqlrc",
            "--quiet",
            "--tuples-only",
            "--no-align",
            "--set=ON_ERROR_STOP=1",
        ];
        let variables = variables
            .iter()
            .map(|(name, value)| format!("--set={name}={value}"));
        self.run(
            "psql",
            options.map(String::from).into_iter().chain(variables),
            script,
        )
        .await
    }

    pub async fn sql(&self, sql: &str) -> anyhow::Result<String> {
        self.script(sql, &[]).await
    }

    pub async fn number(&self, query: &str) -> anyhow::Result<f64> {
        Ok(self.sql(query).await?.parse()?)
    }

    /// Runs one of Postgres's own programs, with `input` on its standard input.
    pub async fn run(
        &self,
        name: &str,
        arguments: impl Iterator<Item = String>,
        input: &str,
    ) -> anyhow::Result<String> {
        let program = find_program(self.cluster.bin().as_deref(), name)
            .with_context(|| format!("{name} is not installed"))?;
        let mut command = Command::new(program);
        command.args(arguments).arg(self.url()).kill_on_drop(true);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut stdin = child.stdin.take().context("no input")?;
        stdin.write_all(input.as_bytes()).await?;
        drop(stdin);
        let output = child.wait_with_output().await?;
        ensure!(
            output.status.success(),
            "{name} failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8(output.stdout)?.trim().into())
    }

    /// Waits until the workers have run every job that is due.
    pub async fn queue_rests(&self) -> anyhow::Result<()> {
        let due = "SELECT count(*) FROM apalis.jobs WHERE status <> 'Done' AND run_at <= now()";
        let failed =
            "SELECT last_result FROM apalis.jobs WHERE status IN ('Failed', 'Killed') LIMIT 1";
        while self.number(due).await? > 0.0 {
            let failure = self.sql(failed).await?;
            ensure!(failure.is_empty(), "a job failed: {failure}");
            time::sleep(LOOK_EVERY).await;
        }
        Ok(())
    }

    /// Does what autovacuum and the checkpointer would soon do, so that they do not do it in the next measurement.
    pub async fn settle(&self) -> anyhow::Result<()> {
        self.sql("VACUUM ANALYZE; CHECKPOINT").await.map(drop)
    }

    pub fn processor_time(&self) -> anyhow::Result<Duration> {
        let lock = fs::read_to_string(self.path("postgres/postmaster.pid"))?;
        let postmaster = lock.lines().next().unwrap_or_default().parse()?;
        machine::processor_time_of_children(postmaster)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join(name)
    }
}
