//! Measures what async games cost while they wait for a manager, and when a server first touches one.

use serde_json::json;
use tokio::{task::JoinSet, time::Instant};

use crate::{
    Bench,
    bots::{self, Bots, Match, Terms},
    client::Client,
    documents::document,
    report::{count, ms, percentile},
    rest::{self, Usage},
    server::Server,
    socket::Socket,
};

/// Two starts of one server differ by about this much.
const NOISE_MB: f64 = 3.0;
/// So many friends each leave a game open.
const OPEN_TABS: usize = 10;

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench { plan, postgres, .. } = bench;
    let server = bench.serve(bots).await?;
    let without_games = rest::usage(bench, &server).await?;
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
    let with_games = rest::usage(bench, &server).await?;
    report_memory(bench, &with_games, &without_games);
    time_cold_games(bench, &server, &mut games).await?;

    let with_tabs = usage_with_open_tabs(bench, &server, &games).await?;
    report_rest(bench, "An idle server with its Postgres", &without_games);
    report_rest(bench, "The same, with the idle games", &with_games);
    report_rest(bench, "The same, with ten of them open in tabs", &with_tabs);
    Ok(())
}

async fn usage_with_open_tabs(
    bench: &Bench,
    server: &Server,
    games: &[Match<'_>],
) -> anyhow::Result<Usage> {
    let mut tabs = JoinSet::<anyhow::Result<()>>::new();
    for game in games.iter().take(OPEN_TABS) {
        let token = game.sides[0].token();
        let mut socket = Socket::watch(server.socket_address, Some(&token), game.id()).await?;
        // Reading is what answers the server's pings.
        tabs.spawn(async move {
            loop {
                socket.next().await?;
            }
        });
    }
    let usage = rest::usage(bench, server).await?;
    tabs.try_join_next().transpose()?.transpose()?;
    Ok(usage)
}

fn report_rest(bench: &Bench, measure: &str, usage: &Usage) {
    let result = format!(
        "{:.2}% of a core, and {:.1} transactions a second",
        usage.core_percent, usage.transactions_a_second
    );
    let is_met = usage.core_percent < 1.0;
    bench.report.target(measure, result, "under 1%", is_met);
}

fn report_memory(bench: &Bench, with_games: &Usage, without_games: &Usage) {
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
