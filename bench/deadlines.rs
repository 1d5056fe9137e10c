//! Measures deadlines in live games, each with both its managers connected, in which nobody answers.

use anyhow::Context;
use chrono::{DateTime, Utc};
use futures_util::{TryStreamExt, stream::FuturesUnordered};
use serde_json::{Value, json};
use tokio::time::{self, Instant};

use crate::{
    Bench,
    bots::{self, Bots, Match, Terms},
    client::Client,
    documents::document,
    report::{count, median, percentile},
    server::Server,
    socket::Socket,
};

fn time_of(value: &Value) -> anyhow::Result<DateTime<Utc>> {
    Ok(value.as_str().context("no time")?.parse()?)
}

/// Starts the game, and gives the milliseconds from its first deadline until both managers heard the coach's answer.
async fn time_out(
    server: &Server,
    game: &mut Match<'_>,
    sockets: &mut [Socket; 2],
) -> anyhow::Result<f64> {
    let mut client = Client::connect(server.address).await?;
    game.get_ready(&mut client).await?;
    // An open connection for each game would count in the server's memory.
    drop(client);
    for socket in sockets {
        while socket.next().await?.sequence <= game.sequence() {}
    }
    let lateness = Utc::now() - time_of(&game.turn["decision"]["deadline"])?;
    Ok(lateness.as_seconds_f64() * 1000.0)
}

/// Whether the coach's answer bears a time before the deadline.
async fn was_early(game: &Match<'_>, client: &mut Client) -> anyhow::Result<bool> {
    let next = json!({ "id": game.id(), "after": game.sequence().to_string() });
    let answer = client.send(None, &document("NextEvent"), next).await?;
    let answered_at = time_of(&answer["events"]["nodes"][0]["at"])?;
    Ok(answered_at < time_of(&game.turn["decision"]["deadline"])?)
}

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let plan = &bench.plan;
    let server = bench.serve(bots).await?;
    // Every game has started before the first times out.
    let terms = Terms {
        decision_seconds: plan.time_out_over.as_secs() + 1,
        ..Terms::LIVE
    };
    let open_and_watch = async |_, client: &mut Client| {
        let game = bots.lobby(client, terms).await?;
        let watch = async |side: usize| {
            Socket::watch(server.address, Some(&game.sides[side].token()), game.id()).await
        };
        let sockets = [watch(0).await?, watch(1).await?];
        Ok((game, sockets))
    };
    let mut games = bots::set_up(&server, 0..plan.live_games, open_and_watch).await?;
    bench.postgres.queue_rests().await?;

    let began = Instant::now();
    let gap = plan.time_out_over / plan.live_games as u32;
    let running = games
        .iter_mut()
        .zip(0..)
        .map(async |((game, sockets), place)| {
            time::sleep_until(began + gap * place).await;
            time_out(&server, game, sockets).await
        });
    let lateness: Vec<_> = FuturesUnordered::from_iter(running).try_collect().await?;
    let megabytes = server.peak_kb()? / 1024.0;
    let games: Vec<_> = games.into_iter().map(|(game, _)| game).collect();
    let early = bots::set_up(&server, &games, was_early)
        .await?
        .into_iter()
        .filter(|&is_early| is_early)
        .count();

    report_lateness(bench, &lateness, early);
    report_memory(bench, megabytes);
    bots::concede_all(&server, games).await?;
    bench.postgres.queue_rests().await
}

fn report_lateness(bench: &Bench, lateness: &[f64], early: usize) {
    let Bench { plan, report, .. } = bench;
    let live = count(plan.live_games);
    let p99 = percentile(lateness, 99);
    report.target(
        &format!(
            "{live} live games timing out over {} s",
            plan.time_out_over.as_secs()
        ),
        format!(
            "p50 {:.0} ms late, p99 {p99:.0} ms; {early} early",
            median(lateness)
        ),
        "p99 under 500 ms, never early",
        p99 < 500.0 && early == 0,
    );
}

fn report_memory(bench: &Bench, megabytes: f64) {
    let live = count(bench.plan.live_games);
    let measure =
        format!("Server memory at its peak, {live} live games with both managers subscribed");
    bench.report.target(
        &measure,
        format!("{megabytes:.0} MB"),
        "under 150 MB",
        megabytes < 150.0,
    );
}
