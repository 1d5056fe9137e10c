//! Installs and starts the peer that a user might pick instead: boardgame.io on Postgres, from `bench/peer`.

use std::{env, fs, path::Path};

use anyhow::{Context, ensure};
use tokio::{process::Command, sync::OnceCell};

use crate::{postgres::Postgres, server::Server};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/bench/peer");

static BUILT: OnceCell<()> = OnceCell::const_new();

/// When the peer sends the state that answers a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    /// This is boardgame.io as it comes.
    BeforeCommit,
    AfterCommit,
}

/// Starts a server that has no games.
pub async fn start(postgres: &Postgres, answers: Answers) -> anyhow::Result<Server> {
    BUILT.get_or_try_init(build).await?;
    drop_games(postgres).await?;
    let mut command = Command::new("node");
    command.env_clear().current_dir(FOLDER);
    command.env("PATH", env::var_os("PATH").unwrap_or_default());
    command.env("NODE_ENV", "production");
    command.arg("dist/server.js").arg(postgres.url());
    if answers == Answers::AfterCommit {
        command.arg("--commit-first");
    }
    Server::start(&mut command, postgres, "/").await
}

/// Drops the games too, so that their vacuum does not fall in another measurement.
pub async fn stop(server: Server, postgres: &Postgres) -> anyhow::Result<()> {
    drop(server);
    drop_games(postgres).await
}

pub async fn stored_turns(postgres: &Postgres) -> anyhow::Result<f64> {
    let turns = r#"SELECT coalesce(sum((state ->> '_stateID')::integer), 0) FROM "Games""#;
    postgres.number(turns).await
}

pub async fn mean_state_kb(postgres: &Postgres) -> anyhow::Result<f64> {
    let size = r#"SELECT avg(octet_length(state::text)) / 1024 FROM "Games""#;
    postgres.number(size).await
}

async fn drop_games(postgres: &Postgres) -> anyhow::Result<()> {
    postgres.sql(r#"DROP TABLE IF EXISTS "Games""#).await?;
    Ok(())
}

/// Compiles ahead of time, since a TypeScript loader would count towards the peer's memory.
async fn build() -> anyhow::Result<()> {
    let modified = |file| fs::metadata(Path::new(FOLDER).join(file))?.modified();
    let locked = modified("package-lock.json")?;
    let installed = modified("node_modules/.package-lock.json");
    if !installed.is_ok_and(|installed| installed >= locked) {
        npm("ci --include=dev --ignore-scripts --no-audit --no-fund").await?;
    }
    npm("run build").await
}

async fn npm(arguments: &str) -> anyhow::Result<()> {
    let mut command = Command::new("npm");
    command.args(arguments.split(' ')).current_dir(FOLDER);
    let output = command.kill_on_drop(true).output().await;
    let output = output.context("cannot run npm, which boardgame.io needs")?;
    ensure!(
        output.status.success(),
        "`npm {arguments}` failed in {FOLDER}: {}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}
