//! Measures sending a league's scoreboard to spectators who each have a socket.

use std::{collections::HashMap, sync::Arc};

use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, future::try_join_all, stream};
use serde_json::json;
use tokio::{
    task::JoinSet,
    time::{self, Instant},
};

use crate::{
    Bench,
    bots::{self, Bots, Match},
    client::Client,
    documents::document,
    report::{count, median, ms, percentile, whole},
    server::Server,
    socket::{Socket, sequence_in},
    spectators::{BETWEEN_TURNS, JOINING_AT_ONCE},
};

const RUNS: &str = "dugout_subscription_runs_total";

/// A game's index, and its sequence.
type State = (usize, u64);
/// Each game's index, by its id.
type Indexes = Arc<HashMap<String, usize>>;

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench { plan, report, .. } = bench;
    let server = bench.serve(bots).await?;
    let mut games = bots.start_many(&server, plan.watched_games).await?;
    let ids = games.iter().filter_map(|game| game.id().as_str());
    let indexes: Indexes = Arc::new(ids.map(String::from).zip(0..).collect());

    let mut client = Client::connect(server.address).await?;
    let mut readers = JoinSet::new();
    for socket in join(&server, &mut client, plan.crowd, &indexes).await? {
        readers.spawn(read_to_the_end(socket, indexes.clone()));
    }
    let runs_before = client.metric(RUNS).await?;

    let began = Instant::now();
    let gap = BETWEEN_TURNS / plan.watched_games as u32;
    let turns = plan.steady_for.div_duration_f64(BETWEEN_TURNS).ceil() as u32;
    let playing = games
        .iter_mut()
        .enumerate()
        .map(|(index, game)| play(&server, index, game, began + gap * index as u32, turns));
    let sent: HashMap<_, _> = try_join_all(playing).await?.into_iter().flatten().collect();
    let seconds = began.elapsed().as_secs_f64();
    let runs = Client::connect(server.address).await?.metric(RUNS).await? - runs_before;
    bots::concede_all(&server, games).await?;

    let mut delays = Vec::new();
    for arrivals in readers.join_all().await {
        delays.extend(
            arrivals?
                .into_iter()
                .filter_map(|(state, at)| Some(ms(at - *sent.get(&state)?))),
        );
    }
    report.figure(
        &format!("A scoreboard of {} games, a turn a second each, to {} spectators", plan.watched_games, count(plan.crowd)),
        format!(
            "{} deliveries a second, p50 {:.0} ms, p99 {:.0} ms; {} deliveries from {} runs of the document",
            whole(delays.len() as f64 / seconds),
            median(&delays),
            percentile(&delays, 99),
            count(delays.len()),
            whole(runs)
        ),
    );
    bench.postgres.queue_rests().await
}

/// Gives sockets that have each been sent every game as it stands.
async fn join(
    server: &Server,
    client: &mut Client,
    spectators: usize,
    games: &Indexes,
) -> anyhow::Result<Vec<Socket>> {
    let league = client
        .send(None, &document("LargeLeague"), json!({}))
        .await?;
    let payload = json!({ "query": document("Scores"), "variables": { "leagueId": league["id"] } });
    let join_one = async |_| {
        let mut socket = Socket::subscribe(server.socket_address, None, payload.clone()).await?;
        for _ in 0..games.len() {
            next_score(&mut socket, games).await?;
        }
        Ok(socket)
    };
    stream::iter(0..spectators)
        .map(join_one)
        .buffer_unordered(JOINING_AT_ONCE)
        .try_collect()
        .await
}

/// Waits for the state of one of `games`, and gives whether that game is still in play.
async fn next_score(socket: &mut Socket, games: &Indexes) -> anyhow::Result<(State, bool)> {
    loop {
        let text = socket.next_text().await?;
        let (sequence, rest) = sequence_in(&text)?;
        let id = rest.split('"').nth(3).context("no id")?;
        if let Some(&index) = games.get(id) {
            return Ok(((index, sequence), rest.contains("ACTIVE")));
        }
    }
}

/// Reads until every game is over, and gives when each state arrived.
async fn read_to_the_end(
    mut socket: Socket,
    games: Indexes,
) -> anyhow::Result<Vec<(State, Instant)>> {
    let mut arrivals = Vec::new();
    let mut in_play = games.len();
    while in_play > 0 {
        let (state, is_in_play) = next_score(&mut socket, &games).await?;
        arrivals.push((state, Instant::now()));
        in_play -= usize::from(!is_in_play);
    }
    Ok(arrivals)
}

/// Plays a game's turns, and gives when the turn that made each state was sent.
async fn play(
    server: &Server,
    index: usize,
    game: &mut Match<'_>,
    first_turn: Instant,
    turns: u32,
) -> anyhow::Result<Vec<(State, Instant)>> {
    let mut client = Client::connect(server.address).await?;
    let mut sent = Vec::new();
    for turn in 0..turns {
        time::sleep_until(first_turn + BETWEEN_TURNS * turn).await;
        let at = Instant::now();
        game.take_turn(&mut client).await?;
        sent.push(((index, game.sequence()), at));
    }
    Ok(sent)
}
