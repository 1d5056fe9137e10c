//! Times one kind of request, and counts its statements.

use std::{fmt, slice};

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::{
    client::Client,
    report::{ms, percentile},
    server::Server,
};

/// Part of the error for a read that met its time limit.
const TOO_SLOW: &str = "Narrow the filter";

/// How one kind of request did at one size of data.
pub struct Measurement {
    /// It is infinite for a request that is stopped at the time limit.
    pub p95_ms: f64,
    pub statements: u64,
}

impl fmt::Display for Measurement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&in_words(slice::from_ref(self)))
    }
}

/// The server that is timed, and one that does nothing but count statements.
pub struct Servers {
    pub dugout: Server,
    pub stock: Server,
}

impl Servers {
    /// Sends the query once with each of `variables`, and counts the statements of the first tenth.
    pub async fn measure(&self, query: &str, variables: &[Value]) -> anyhow::Result<Measurement> {
        let p95_ms = p95(&self.dugout, query, variables).await?;
        let counted = &variables[..variables.len().div_ceil(10)];
        let statements = most_statements(&self.stock, query, counted).await?;
        Ok(Measurement { p95_ms, statements })
    }
}

async fn p95(server: &Server, query: &str, variables: &[Value]) -> anyhow::Result<f64> {
    let mut client = Client::connect(server.address).await?;
    let mut times = Vec::new();
    for variables in variables {
        let began = Instant::now();
        match client.send(None, query, variables.clone()).await {
            Err(error) if error.to_string().contains(TOO_SLOW) => return Ok(f64::INFINITY),
            found => ensure!(!found?.is_null(), "nothing was found for {variables}"),
        }
        times.push(ms(began.elapsed()));
    }
    // The first fifth warm the connections and the caches.
    Ok(percentile(&times[times.len() / 5..], 95))
}

async fn most_statements(stock: &Server, query: &str, variables: &[Value]) -> anyhow::Result<u64> {
    let mut client = Client::connect(stock.address).await?;
    let mut counter = Client::connect(stock.socket_address).await?;
    let mut so_far = async || {
        counter
            .send(None, "{ statements }", json!({}))
            .await?
            .as_u64()
            .context("no count")
    };
    let mut most = 0;
    for variables in variables {
        let before = so_far().await?;
        client.post(None, query, variables.clone()).await?;
        most = most.max(so_far().await? - before);
    }
    Ok(most)
}

/// Puts in words the measurements at each size of data, smallest first.
pub fn in_words(results: &[Measurement]) -> String {
    let time = |result: &Measurement| match result.p95_ms {
        f64::INFINITY => "stopped at the time limit".into(),
        ms => format!("{ms:.1} ms"),
    };
    let times: Vec<_> = results.iter().map(time).collect();
    let statements: Vec<_> = results
        .iter()
        .map(|result| result.statements.to_string())
        .collect();
    format!(
        "p95 {}; statements: {}",
        times.join(", then "),
        statements.join(", then ")
    )
}
