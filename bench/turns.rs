//! `gameDecide` in two-player games, with the workers paying and scoring those that end.

use std::{cell::RefCell, mem};

use anyhow::ensure;
use futures_util::{TryStreamExt, stream::FuturesUnordered};
use serde_json::json;
use tokio::time::{self, Duration, Instant};

use crate::{
    Bench,
    bots::{self, Bots, Match, Terms},
    client::Client,
    floor,
    peer::Answers,
    peer_turns::{self, PeerRound},
    report::{count, median, ms, percentile, whole},
    server::{self, Server},
};

/// Every decision that was posed has been answered, but for the pending ones. It holds while nobody concedes or undoes.
pub const STORED_TURNS: &str =
    "SELECT coalesce(sum(decision), 0) - count(*) FILTER (WHERE status = 'active') FROM games";
pub const WAL_BYTES: &str = "SELECT pg_current_wal_lsn() - '0/0'";

/// This is a little under the usual.
pub const TURNS_A_GAME: usize = 140;
/// No game ends before this inning, and it has had about so many turns by then.
const LAST_INNING: u64 = 9;
const EARLY_TURNS_A_GAME: usize = 120;
/// The time between the turns of one game, at a steady pace.
const BETWEEN_TURNS: Duration = Duration::from_millis(200);

/// Games that have started and wait for a client, so that the lobby is not timed.
struct Waiting<'a> {
    bots: &'a Bots,
    games: RefCell<Vec<Match<'a>>>,
}

/// A client, which plays both sides of one game after another.
struct Table<'a> {
    client: Client,
    game: Match<'a>,
}

impl<'a> Waiting<'a> {
    fn new(bots: &'a Bots) -> Self {
        Self {
            bots,
            games: RefCell::default(),
        }
    }

    /// Starts enough games for so many turns.
    async fn fill_for(&self, server: &Server, turns: f64) -> anyhow::Result<()> {
        let lacking = (turns as usize / TURNS_A_GAME).saturating_sub(self.games.borrow().len());
        let games = self.bots.start_many(server, lacking).await?;
        self.games.borrow_mut().extend(games);
        Ok(())
    }

    async fn take_turn(&self, table: &mut Table<'a>) -> anyhow::Result<()> {
        if table.game.is_over() {
            let next = self.games.borrow_mut().pop();
            table.game = match next {
                Some(game) => game,
                None => self.bots.start(&mut table.client, Terms::LIVE).await?,
            };
        }
        table.game.take_turn(&mut table.client).await
    }

    async fn close(
        &self,
        bench: &Bench,
        server: &Server,
        tables: Vec<Table<'a>>,
    ) -> anyhow::Result<()> {
        let games = tables
            .into_iter()
            .map(|table| table.game)
            .chain(self.games.take());
        bots::concede_all(server, games.collect()).await?;
        bench.postgres.queue_rests().await
    }
}

/// Opens so many tables. Their games are at all stages, so that they end at an even rate.
async fn tables<'a>(
    server: &Server,
    bots: &'a Bots,
    tables: usize,
) -> anyhow::Result<Vec<Table<'a>>> {
    let open = async |number, client: &mut Client| {
        let mut game = bots.start(client, Terms::LIVE).await?;
        game.play(client, TURNS_A_GAME * number / tables).await?;
        Ok(Table {
            client: Client::connect(server.address).await?,
            game,
        })
    };
    bots::set_up(server, 0..tables, open).await
}

/// Each client takes its next turn as soon as it has the reply to the last. Gives how many were taken.
pub async fn race<C>(
    clients: impl Iterator<Item = C>,
    time: Duration,
    turn: impl AsyncFn(&mut C) -> anyhow::Result<()>,
) -> anyhow::Result<f64> {
    let end = Instant::now() + time;
    let running = clients.map(async |mut client| {
        let mut turns = 0.0;
        while Instant::now() < end {
            turn(&mut client).await?;
            turns += 1.0;
        }
        anyhow::Ok(turns)
    });
    Ok(FuturesUnordered::from_iter(running)
        .try_collect::<Vec<f64>>()
        .await?
        .iter()
        .sum())
}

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

/// Plays only the first innings of each game, which leaves out all that the end of a game costs.
async fn early_turns_a_second(bench: &Bench, bots: &Bots, expected: f64) -> anyhow::Result<f64> {
    let server = bench.serve(bots).await?;
    let time = bench.plan.round / 2;
    let games_needed = (expected * time.as_secs_f64()) as usize / EARLY_TURNS_A_GAME;
    let first_games = bots.start_many(&server, bench.plan.clients).await?;
    let waiting = RefCell::new(bots.start_many(&server, games_needed).await?);
    let left_off = RefCell::new(Vec::new());
    let mut tables = Vec::new();
    for game in first_games {
        let client = Client::connect(server.address).await?;
        tables.push(Table { client, game });
    }
    bench.postgres.queue_rests().await?;
    bench.postgres.settle().await?;

    let began = Instant::now();
    let turns = race(tables.iter_mut(), time, async |table| {
        if table.game.turn["inning"] == LAST_INNING {
            let next = waiting.borrow_mut().pop();
            let next = match next {
                Some(game) => game,
                None => bots.start(&mut table.client, Terms::LIVE).await?,
            };
            let old = mem::replace(&mut table.game, next);
            left_off.borrow_mut().push(old);
        }
        table.game.take_turn(&mut table.client).await
    });
    let rate = turns.await? / began.elapsed().as_secs_f64();

    let mut games = waiting.take();
    games.extend(left_off.take());
    games.extend(tables.into_iter().map(|table| table.game));
    bots::concede_all(&server, games).await?;
    bench.postgres.queue_rests().await?;
    Ok(rate)
}

/// Running totals, of which the benchmark takes differences.
#[derive(Clone, Copy, Default)]
struct Spent {
    turns: f64,
    server_ms: f64,
    postgres_ms: f64,
    wal_bytes: f64,
}

impl Spent {
    async fn so_far(bench: &Bench, server: &Server) -> anyhow::Result<Self> {
        let postgres = &bench.postgres;
        Ok(Self {
            turns: postgres.number(STORED_TURNS).await?,
            server_ms: ms(server.processor_time()?),
            postgres_ms: ms(postgres.processor_time()?),
            wal_bytes: postgres.number(WAL_BYTES).await?,
        })
    }

    fn add_between(&mut self, before: Self, after: Self) {
        self.turns += after.turns - before.turns;
        self.server_ms += after.server_ms - before.server_ms;
        self.postgres_ms += after.postgres_ms - before.postgres_ms;
        self.wal_bytes += after.wal_bytes - before.wal_bytes;
    }
}

pub async fn flat_out(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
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
        let mut tables = tables(&server, bots, plan.clients).await?;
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
        early_rates.push(early_turns_a_second(bench, bots, expected).await?);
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
    let cost = format!(
        "{:.2} ms in the server, {:.2} ms in Postgres; {:.1} KB of WAL just after a checkpoint",
        spent.server_ms / spent.turns,
        spent.postgres_ms / spent.turns,
        spent.wal_bytes / spent.turns / 1024.0,
    );
    report.figure("The cost of a turn, with its share of the jobs", cost);
    Ok(())
}

/// Games that are played at a fixed pace.
pub struct SteadyPlay<'a> {
    waiting: Waiting<'a>,
    tables: Vec<Table<'a>>,
    /// The time between one turn and the next, of any game.
    gap: Duration,
}

impl<'a> SteadyPlay<'a> {
    /// Opens enough games for `time`.
    pub async fn prepare(
        bench: &Bench,
        server: &Server,
        bots: &'a Bots,
        turns_a_second: u32,
        time: Duration,
    ) -> anyhow::Result<Self> {
        let waiting = Waiting::new(bots);
        let gap = Duration::from_secs(1) / turns_a_second;
        waiting.fill_for(server, time.div_duration_f64(gap)).await?;
        let tables = tables(server, bots, BETWEEN_TURNS.div_duration_f64(gap) as usize).await?;
        bench.postgres.queue_rests().await?;
        bench.postgres.settle().await?;
        Ok(Self {
            waiting,
            tables,
            gap,
        })
    }

    /// Each turn's time in ms. It is an open loop: the time counts from when the turn was due, however late it was sent.
    pub async fn play_for(&mut self, time: Duration) -> anyhow::Result<Vec<f64>> {
        let Self {
            waiting,
            tables,
            gap,
        } = self;
        let began = Instant::now();
        let running = tables.iter_mut().zip(0..).map(async |(table, place)| {
            let mut due = began + *gap * place;
            let mut times = Vec::new();
            while due < began + time {
                time::sleep_until(due).await;
                waiting.take_turn(table).await?;
                times.push(ms(due.elapsed()));
                due += BETWEEN_TURNS;
            }
            anyhow::Ok(times)
        });
        FuturesUnordered::from_iter(running).try_concat().await
    }

    pub async fn close(self, bench: &Bench, server: &Server) -> anyhow::Result<()> {
        self.waiting.close(bench, server, self.tables).await
    }
}

pub async fn steady(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench { plan, report, .. } = bench;
    let server = bench.serve(bots).await?;
    let mut play =
        SteadyPlay::prepare(bench, &server, bots, plan.turns_a_second, plan.steady_for).await?;
    let times = play.play_for(plan.steady_for).await?;
    let p99 = percentile(&times, 99);
    let measure = format!(
        "Latency at a steady {} turns a second",
        count(plan.turns_a_second as usize)
    );
    report.target(
        &measure,
        format!("p50 {:.1} ms, p99 {p99:.1} ms", median(&times)),
        "p99 under 25 ms",
        p99 < 25.0,
    );
    play.close(bench, &server).await
}
