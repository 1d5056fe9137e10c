//! Measures what boardgame.io takes while it is left alone.

use crate::{
    Bench,
    peer::{self, Answers},
    rest,
};

/// It has no games, since it keeps nothing in memory for a match that nobody follows.
pub async fn run(bench: &Bench) -> anyhow::Result<()> {
    let postgres = &bench.postgres;
    postgres.settle().await?;
    let server = peer::start(postgres, Answers::BeforeCommit).await?;
    let usage = rest::usage(bench, &server).await?;
    bench.report.figure(
        "boardgame.io at rest, with no games",
        format!(
            "{:.0} MB, and {:.2}% of a core with Postgres",
            usage.memory_mb, usage.core_percent
        ),
    );
    peer::stop(server, postgres).await
}
