//! `gameDecide` in two-player games, with the workers paying and scoring those that end.

use anyhow::ensure;
use serde_json::json;
use tokio::time::Instant;

use crate::{
    Bench,
    bots::Bots,
    client::Client,
    early_turns, floor,
    peer::Answers,
    peer_turns::{self, PeerRound},
    report::{median, percentile, whole},
    server::{self, Server},
    spent::Spent,
    tables::{self, Waiting, race},
};

async fn stock_turns_a_second(bench: &Bench) -> anyhow::Result<f64> {
    floor::reset(bench).await?;
    let server = Server::stock(&bench.postgres).await?;
    let mut clients = Vec::new();
    for game in 0..bench.plan.clients {
        clients.push((game, Client::connect(server.socket_address).await?));
    }
    let began = Instant::now();
    let turns = race(
        clients.into_iter(),
        bench.plan.round,
        async |(game, client)| {
            client
                .send(
                    None,
                    "mutation ($game: Int!) { turn(game: $game) }",
                    json!({ "game": game }),
                )
                .await
                .map(drop)
        },
    );
    Ok(turns.await? / began.elapsed().as_secs_f64())
}

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench {
        plan,
        postgres,
        report,
        ..
    } = bench;
    let mut floors = Vec::new();
    let mut stocks = Vec::new();
    let mut peers_answering_first = Vec::new();
    let mut peers_committing_first = Vec::new();
    let mut rates = Vec::new();
    let mut early_rates = Vec::new();
    let mut lags = Vec::new();
    let mut spent = Spent::default();
    let mut spent_early = Spent::default();
    for _ in 0..plan.rounds {
        postgres.settle().await?;
        let floor = floor::turns_a_second(bench).await?;
        floors.push(floor);
        stocks.push(stock_turns_a_second(bench).await?);

        let server = bench.serve(bots).await?;
        let waiting = Waiting::new(bots);
        let expected = rates
            .last()
            .map_or(plan.turns_a_second as f64 * 5.0, |rate: &f64| rate * 1.2);
        waiting
            .fill_for(&server, expected * plan.round.as_secs_f64())
            .await?;
        let mut tables = tables::open(&server, bots, plan.clients).await?;
        postgres.queue_rests().await?;
        postgres.settle().await?;
        let before = Spent::so_far(bench, &server).await?;
        let began = Instant::now();
        let turns = race(tables.iter_mut(), plan.round, async |table| {
            waiting.take_turn(table).await
        })
        .await?;
        rates.push(turns / began.elapsed().as_secs_f64());
        let lag = "SELECT coalesce(extract(epoch FROM now() - min(run_at)), 0) FROM apalis.jobs WHERE status <> 'Done' AND run_at <= now()";
        lags.push(postgres.number(lag).await?);
        postgres.queue_rests().await?;
        let after = Spent::so_far(bench, &server).await?;
        ensure!(
            after.turns - before.turns == turns,
            "{turns} turns were acknowledged, and {} stored",
            after.turns - before.turns
        );
        spent.add_between(before, after);
        waiting.close(bench, &server, tables).await?;
        drop(server);

        let expected = turns / plan.round.as_secs_f64() * 3.0;
        early_rates.push(early_turns::round(bench, bots, expected, &mut spent_early).await?);
        peers_answering_first.push(peer_turns::round(bench, Answers::BeforeCommit).await?);
        peers_committing_first.push(peer_turns::round(bench, Answers::AfterCommit).await?);
    }
    server::audit(&bench.program, postgres).await?;

    let of_floor = |rates: &[f64]| median(rates) / median(&floors);
    let spread = |rates: &[f64]| {
        format!(
            "{} ({} to {})",
            whole(median(rates)),
            whole(percentile(rates, 0)),
            whole(percentile(rates, 100))
        )
    };
    report.figure(
        &format!(
            "The floor: pgbench's turns a second, {} clients",
            plan.clients
        ),
        spread(&floors),
    );
    report.figure(
        "Stock async-graphql and SeaORM, with no rules or login",
        format!("{}: {:.2} of the floor", spread(&stocks), of_floor(&stocks)),
    );
    let report_peer = |manner: &str, rounds: &[PeerRound]| {
        let rates: Vec<_> = rounds.iter().map(|round| round.turns_a_second).collect();
        let sizes: Vec<_> = rounds.iter().map(|round| round.state_kb).collect();
        report.figure(
            &format!(
                "boardgame.io on Postgres, a state of {:.1} KB, {manner}",
                median(&sizes)
            ),
            format!("{}: {:.2} of the floor", spread(&rates), of_floor(&rates)),
        );
    };
    report_peer(
        "as it comes: it answers before its commit",
        &peers_answering_first,
    );
    report_peer("made to answer after its commit", &peers_committing_first);
    let times_stock = median(&rates) / median(&stocks);
    report.target(
        "`gameDecide` turns a second",
        format!(
            "{}: {:.2} of the floor, {times_stock:.1} times stock",
            spread(&rates),
            of_floor(&rates)
        ),
        "0.6 of the floor, and twice stock",
        of_floor(&rates) >= 0.6 && times_stock >= 2.0,
    );
    report.figure(
        "The same, while no game ends",
        format!(
            "{}: {:.2} of the floor, {:.1} times stock",
            spread(&early_rates),
            of_floor(&early_rates),
            median(&early_rates) / median(&stocks)
        ),
    );
    report.figure(
        "The oldest waiting job after a round",
        format!("{:.1} s at most", percentile(&lags, 100)),
    );
    report.figure(
        "The cost of a turn, with its share of the jobs",
        spent.describe_a_turn(),
    );
    report.figure(
        "The same, while no game ends",
        spent_early.describe_a_turn(),
    );
    Ok(())
}
