//! Measures turns at a steady pace, during the heaviest reads that the limits allow.

use std::{net::SocketAddr, time::Duration};

use anyhow::ensure;
use serde_json::json;
use tokio::{
    task::JoinSet,
    time::{self, Instant},
};

use crate::{
    Bench,
    bots::Bots,
    client::Client,
    latency::SteadyPlay,
    report::{median, ms, percentile},
    server::Server,
};

const TARGET_MS: f64 = 50.0;
const BETWEEN_LIGHT_READS: Duration = Duration::from_millis(100);

/// A query that is as near the limit on cost as its fields allow.
struct HeavyRead {
    name: &'static str,
    query: String,
}

fn aliases(count: usize, field: &str) -> String {
    (0..count)
        .map(|number| format!("a{number}: {field} "))
        .collect()
}

fn heavy_reads() -> [HeavyRead; 5] {
    let in_league = |fields: String| format!(r#"{{ league(slug: "dynasty") {{ {fields} }} }}"#);
    let leaders = r#"leaderboard(measure: HITS, filter: {from: "2000-01-01T00:00:00Z"}, first: 1) { totalCount }"#;
    let forfeits = "games(filter: {isForfeit: true}, first: 1) { totalCount }";
    let cards = format!("cards(first: 100) {{ nodes {{ {} }} }}", aliases(17, "id"));
    let finished = |fields: &str| {
        format!("games(filter: {{status: COMPLETED}}, first: 100) {{ nodes {{ {fields} }} }}")
    };
    let box_scores = finished("boxScore { home { batting { hits } } }");
    let forecasts = finished("winProbability { home }");
    [
        HeavyRead {
            name: "19 filtered leaderboards",
            query: in_league(aliases(19, leaders)),
        },
        HeavyRead {
            name: "95 searches of all games",
            query: format!("{{ {} }}", aliases(95, forfeits)),
        },
        HeavyRead {
            name: "170,000 fields of cards",
            query: in_league(format!("teams(first: 100) {{ nodes {{ {cards} }} }}")),
        },
        HeavyRead {
            name: "1,300 box scores",
            query: format!("{{ {} }}", aliases(13, &box_scores)),
        },
        HeavyRead {
            name: "300 forecasts",
            query: format!("{{ {} }}", aliases(3, &forecasts)),
        },
    ]
}

/// Sends the query again and again. It ends only if the query is refused before it runs, since that would be no load.
async fn keep_reading(
    address: SocketAddr,
    token: Option<String>,
    query: String,
) -> anyhow::Result<()> {
    let mut client = Client::connect(address).await?;
    loop {
        let reply = client.post(token.as_deref(), &query, json!({})).await?;
        let start = String::from_utf8_lossy(&reply[..reply.len().min(500)]);
        let is_refused = ["QUERY_TOO_COMPLEX", "BAD_REQUEST"]
            .iter()
            .any(|code| start.contains(code));
        ensure!(!is_refused, "{start}");
    }
}

/// How the light reads fared. They share an address with half of the heavy readers, and so their queue.
#[derive(Default)]
struct LightReads {
    times_ms: Vec<f64>,
    /// How many waited so long that they got `UNAVAILABLE`.
    refused: usize,
}

async fn time_light_reads(address: SocketAddr, time: Duration) -> anyhow::Result<LightReads> {
    let mut client = Client::connect(address).await?;
    let mut reads = LightReads::default();
    let end = Instant::now() + time;
    while Instant::now() < end {
        let began = Instant::now();
        match client.send(None, "{ leagues { slug } }", json!({})).await {
            Ok(_) => {}
            Err(error) if error.to_string().contains("UNAVAILABLE") => reads.refused += 1,
            Err(error) => return Err(error),
        }
        reads.times_ms.push(ms(began.elapsed()));
        time::sleep(BETWEEN_LIGHT_READS).await;
    }
    Ok(reads)
}

pub async fn run(bench: &Bench, server: &Server, bots: &Bots) -> anyhow::Result<()> {
    let Bench { plan, report, .. } = bench;
    let reads = heavy_reads();
    let mut loads = vec![("no reader", Vec::new())];
    loads.extend(reads.iter().map(|read| (read.name, vec![read])));
    loads.push(("all of those", reads.iter().collect()));

    let pace = plan.turns_a_second_beside_readers;
    let time_in_all = plan.steady_for * loads.len() as u32;
    bots.refresh_tokens(server).await?;
    let mut play = SteadyPlay::prepare(bench, server, bots, pace, time_in_all).await?;
    for (name, load) in loads {
        let mut readers = JoinSet::new();
        let mut tokens = bots.tokens();
        for (number, read) in load.iter().cycle().take(plan.readers).enumerate() {
            // Each user has a share of their own, so half are signed in, and the rest share an address.
            let token = if number % 2 == 0 { tokens.next() } else { None };
            readers.spawn(keep_reading(server.address, token, read.query.clone()));
        }
        let (turns, light_reads) = tokio::try_join!(
            play.play_for(plan.steady_for),
            time_light_reads(server.address, plan.steady_for),
        )?;
        if let Some(ended) = readers.try_join_next() {
            ended??;
        }
        readers.shutdown().await;

        let p99 = percentile(&turns, 99);
        let result = format!(
            "p50 {:.1} ms, p99 {p99:.1} ms; a light read's p50 {:.0} ms, p99 {:.0} ms, {} refused",
            median(&turns),
            median(&light_reads.times_ms),
            percentile(&light_reads.times_ms, 99),
            light_reads.refused
        );
        let measure = format!("{pace} turns a second beside {name}");
        report.target(&measure, result, "p99 under 50 ms", p99 < TARGET_MS);
    }
    play.close(bench, server).await
}
