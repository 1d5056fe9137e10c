//! Measures what boardgame.io takes while it is left alone.

use tokio::time;

use crate::{
    Bench,
    peer::{self, Answers},
};

/// It has no games, since it keeps nothing in memory for a match that nobody follows.
pub async fn run(bench: &Bench) -> anyhow::Result<()> {
    let Bench { plan, postgres, .. } = bench;
    postgres.settle().await?;
    let server = peer::start(postgres, Answers::BeforeCommit).await?;
    let used = || anyhow::Ok(server.processor_time()? + postgres.processor_time()?);
    let before = used()?;
    let rest = plan.steady_for / 4;
    time::sleep(rest).await;
    let core_percent = used()?.saturating_sub(before).div_duration_f64(rest) * 100.0;
    let memory_mb = server.resident_kb()? / 1024.0;
    bench.report.figure(
        "boardgame.io at rest, with no games",
        format!("{memory_mb:.0} MB, and {core_percent:.1}% of a core with Postgres"),
    );
    peer::stop(server, postgres).await
}
