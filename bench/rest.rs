//! Measures what a server and its Postgres take while they are left alone.

use tokio::time;

use crate::{Bench, server::Server};

/// Postgres counts each statement outside a transaction as one, and each ping of a connection too.
const TRANSACTIONS: &str =
    "SELECT xact_commit + xact_rollback FROM pg_stat_database WHERE datname = current_database()";

pub struct Usage {
    pub memory_mb: f64,
    /// The share of a core, with Postgres's.
    pub core_percent: f64,
    pub transactions_a_second: f64,
}

pub async fn usage(bench: &Bench, server: &Server) -> anyhow::Result<Usage> {
    let Bench { plan, postgres, .. } = bench;
    // A start has work of its own, and Postgres reports its counts up to ten seconds late.
    time::sleep(plan.rest_for / 2).await;
    let transactions_before = postgres.number(TRANSACTIONS).await?;
    let used = || anyhow::Ok(server.processor_time()? + postgres.processor_time()?);
    let used_before = used()?;
    time::sleep(plan.rest_for).await;
    let used = used()?.saturating_sub(used_before);
    let transactions = postgres.number(TRANSACTIONS).await? - transactions_before;
    Ok(Usage {
        memory_mb: server.resident_kb()? / 1024.0,
        core_percent: used.div_duration_f64(plan.rest_for) * 100.0,
        transactions_a_second: transactions / plan.rest_for.as_secs_f64(),
    })
}
