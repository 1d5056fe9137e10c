//! Measures what async games cost while they wait for a manager, and when a server first touches one.

use serde_json::json;
use tokio::time::{self, Instant};

use crate::{
    Bench,
    bots::{self, Bots, Match, Terms},
    client::Client,
    documents::document,
    report::{count, ms, percentile},
    server::Server,
};

/// Two starts of one server differ by about this much.
const NOISE_MB: f64 = 3.0;

/// What a server takes while it is left alone.
struct Usage {
    memory_mb: f64,
    /// The share of a core, with Postgres's.
    core_percent: f64,
}

async fn at_rest(bench: &Bench, server: &Server) -> anyhow::Result<Usage> {
    let used = || anyhow::Ok(server.processor_time()? + bench.postgres.processor_time()?);
    let before = used()?;
    let rest = bench.plan.steady_for / 4;
    time::sleep(rest).await;
    Ok(Usage {
        memory_mb: server.resident_kb()? / 1024.0,
        core_percent: used()?.saturating_sub(before).div_duration_f64(rest) * 100.0,
    })
}

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench { plan, postgres, .. } = bench;
    let server = bench.serve(bots).await?;
    let without_games = at_rest(bench, &server).await?;
    let start = async |_, client: &mut Client| bots.start(client, Terms::ASYNC).await;
    let mut games = bots::set_up(&server, 0..plan.samples, start).await?;
    postgres
        .script(
            include_str!("sql/idle_games.sql"),
            &[("games", plan.idle_games.to_string())],
        )
        .await?;
    postgres.queue_rests().await?;
    postgres.settle().await?;
    drop(server);

    let server = bench.serve(bots).await?;
    let with_games = at_rest(bench, &server).await?;
    report_usage(bench, &with_games, &without_games);
    time_cold_games(bench, &server, &mut games).await
}

fn report_usage(bench: &Bench, with_games: &Usage, without_games: &Usage) {
    let games = count(bench.plan.idle_games);
    bench.report.target(
        &format!("Server memory with {games} idle async games, and with none"),
        format!(
            "{:.0} MB, and {:.0} MB",
            with_games.memory_mb, without_games.memory_mb
        ),
        &format!("within {NOISE_MB} MB"),
        with_games.memory_mb < without_games.memory_mb + NOISE_MB,
    );
    bench.report.figure(
        "The share of a core that the server and Postgres then take",
        format!(
            "{:.0}%, and {:.0}%",
            with_games.core_percent, without_games.core_percent
        ),
    );
}

async fn time_cold_games(
    bench: &Bench,
    server: &Server,
    games: &mut [Match<'_>],
) -> anyhow::Result<()> {
    let mut client = Client::connect(server.address).await?;
    let read = document("Game");
    let mut reads = Vec::new();
    let mut turns = Vec::new();
    // Each game is asked for one thing only, so that it is cold.
    for (number, game) in games.iter_mut().enumerate() {
        let began = Instant::now();
        if number % 2 == 0 {
            client.send(None, &read, json!({ "id": game.id() })).await?;
            reads.push(ms(began.elapsed()));
        } else {
            game.take_turn(&mut client).await?;
            turns.push(ms(began.elapsed()));
        }
    }

    let read = percentile(&reads, 95);
    let turn = percentile(&turns, 95);
    bench.report.target(
        "A cold one",
        format!("p95 {read:.1} ms to read, {turn:.1} ms for a turn"),
        "under 20 ms",
        read.max(turn) < 20.0,
    );
    Ok(())
}
