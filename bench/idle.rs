//! Async games that wait for a manager, and that no server has touched.

use serde_json::json;
use tokio::time::{self, Instant};

use crate::{
    Bench,
    bots::{self, Bots, Terms},
    client::{Client, document},
    report::{count, ms, percentile},
    server::Server,
};

/// Two starts of one server differ by about this much.
const NOISE_MB: f64 = 3.0;

/// The memory of a server that has been left alone, in MB, and the share of a core that it and Postgres took meanwhile.
async fn at_rest(bench: &Bench, server: &Server) -> anyhow::Result<(f64, f64)> {
    let used = || anyhow::Ok(server.processor_time()? + bench.postgres.processor_time()?);
    let before = used()?;
    let rest = bench.plan.steady_for / 4;
    time::sleep(rest).await;
    Ok((
        server.resident_kb()? / 1024.0,
        used()?.saturating_sub(before).div_duration_f64(rest) * 100.0,
    ))
}

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench {
        plan,
        postgres,
        report,
        ..
    } = bench;
    let server = bench.serve(bots).await?;
    let (memory_before, core_before) = at_rest(bench, &server).await?;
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
    let (memory, core) = at_rest(bench, &server).await?;
    let mut client = Client::connect(server.address).await?;
    let read = document("Game");
    let mut reads = Vec::new();
    let mut turns = Vec::new();
    // Each game is asked for one thing only, so that it is cold.
    for (game, is_read) in games.iter_mut().zip([true, false].into_iter().cycle()) {
        let began = Instant::now();
        if is_read {
            client.send(None, &read, json!({ "id": game.id() })).await?;
            reads.push(ms(began.elapsed()));
        } else {
            game.take_turn(&mut client).await?;
            turns.push(ms(began.elapsed()));
        }
    }

    report.target(
        &format!(
            "Server memory with {} idle async games, and with none",
            count(plan.idle_games)
        ),
        format!("{memory:.0} MB, and {memory_before:.0} MB"),
        &format!("within {NOISE_MB} MB"),
        memory < memory_before + NOISE_MB,
    );
    report.figure(
        "The share of a core that the server and Postgres then take",
        format!("{core:.0}%, and {core_before:.0}%"),
    );
    let [read, turn] = [reads, turns].map(|times| percentile(&times, 95));
    report.target(
        "A cold one",
        format!("p95 {read:.1} ms to read, {turn:.1} ms for a turn"),
        "under 20 ms",
        read.max(turn) < 20.0,
    );
    Ok(())
}
