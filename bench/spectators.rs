//! Measures sending the full state to spectators who each have a socket.

use std::collections::HashMap;

use anyhow::ensure;
use futures_util::{StreamExt, TryStreamExt, future::try_join_all, stream};
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{self, Duration, Instant},
};

use crate::{
    Bench,
    bots::{self, Bots, Match, Terms},
    client::Client,
    report::{count, median, ms, percentile, whole},
    server::Server,
    socket::Socket,
};

pub const JOINING_AT_ONCE: usize = 16;
/// A crowd's game stops there, since its end would close the subscriptions.
const LAST_INNING: u64 = 9;
pub const BETWEEN_TURNS: Duration = Duration::from_secs(1);

async fn connect_spectators(
    server: &Server,
    game: &Match<'_>,
    spectators: usize,
) -> anyhow::Result<Vec<Socket>> {
    let joining =
        stream::iter(0..spectators).map(|_| Socket::watch(server.socket_address, None, game.id()));
    joining
        .buffer_unordered(JOINING_AT_ONCE)
        .try_collect()
        .await
}

/// What all the spectators of a game have been sent.
#[derive(Clone, Copy, Default)]
struct Delivered {
    frames: usize,
    bytes: usize,
}

/// How one server did with a crowd.
struct CrowdResult {
    deliveries_a_second: f64,
    frame_kb: f64,
    kb_a_socket: f64,
}

/// A turn is taken once every spectator has the last, so that none skips a state.
async fn play_to_a_crowd(
    bench: &Bench,
    bots: &Bots,
    server: Server,
) -> anyhow::Result<CrowdResult> {
    let crowd = bench.plan.crowd;
    let mut client = Client::connect(server.address).await?;
    let mut game = bots.start(&mut client, Terms::LIVE).await?;
    let before = server.resident_kb()?;
    let delivered = watch::Sender::new(Delivered::default());
    let mut readers = JoinSet::<anyhow::Result<()>>::new();
    for mut socket in connect_spectators(&server, &game, crowd).await? {
        let delivered = delivered.clone();
        readers.spawn(async move {
            loop {
                let frame = socket.next().await?;
                // Only the last to get a state wakes the player.
                delivered.send_if_modified(|delivered| {
                    delivered.frames += 1;
                    delivered.bytes += frame.bytes;
                    delivered.frames.is_multiple_of(crowd)
                });
            }
        });
    }

    let began = Instant::now();
    let mut deliveries = delivered.subscribe();
    let mut due = 0;
    let mut total = Delivered::default();
    while began.elapsed() < bench.plan.steady_for / 4 && game.turn["inning"] != LAST_INNING {
        game.take_turn(&mut client).await?;
        due += crowd;
        tokio::select! {
            all = deliveries.wait_for(|delivered| delivered.frames == due) => total = *all?,
            Some(failure) = readers.join_next() => failure??,
        }
    }
    let measured = CrowdResult {
        deliveries_a_second: total.frames as f64 / began.elapsed().as_secs_f64(),
        frame_kb: total.bytes as f64 / total.frames as f64 / 1024.0,
        kb_a_socket: (server.resident_kb()? - before) / crowd as f64,
    };
    drop(readers);
    bots::concede_all(&server, vec![game]).await?;
    Ok(measured)
}

fn median_round(mut rounds: Vec<CrowdResult>) -> CrowdResult {
    rounds.sort_by(|a, b| a.deliveries_a_second.total_cmp(&b.deliveries_a_second));
    rounds.swap_remove(rounds.len() / 2)
}

pub async fn one_game(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let mut own = Vec::new();
    let mut stock = Vec::new();
    for _ in 0..bench.plan.rounds {
        let server = bench.serve(bots).await?;
        own.push(play_to_a_crowd(bench, bots, server).await?);
        let server = Server::stock(&bench.postgres).await?;
        stock.push(play_to_a_crowd(bench, bots, server).await?);
    }
    let own = median_round(own);
    let stock = median_round(stock);
    let measure = format!(
        "One game, {} spectators, a state of {:.1} KB",
        count(bench.plan.crowd),
        own.frame_kb
    );
    bench.report.figure(
        &format!("{measure}: stock async-graphql"),
        format!(
            "{} deliveries a second, {} KB a socket",
            whole(stock.deliveries_a_second),
            whole(stock.kb_a_socket)
        ),
    );
    let times = own.deliveries_a_second / stock.deliveries_a_second;
    let result = format!(
        "{} deliveries a second: {times:.1} times stock",
        whole(own.deliveries_a_second)
    );
    bench.report.target(
        &format!("{measure}: Dugout"),
        result,
        "5 times",
        times >= 5.0,
    );
    Ok(())
}

/// A spectator who has been sent every state.
struct Spectator {
    /// The sequence of each state, and when it arrived.
    arrivals: Vec<(u64, Instant)>,
    _still_open: Socket,
}

impl Spectator {
    /// Reads states up to the one whose sequence is sent to `last`.
    async fn read(mut socket: Socket, mut last: watch::Receiver<u64>) -> anyhow::Result<Self> {
        let mut arrivals = Vec::new();
        let mut seen = 0;
        loop {
            tokio::select! {
                frame = socket.next() => seen = frame?.sequence,
                _ = last.wait_for(|&last| seen >= last) => break,
            }
            arrivals.push((seen, Instant::now()));
        }
        Ok(Self {
            arrivals,
            _still_open: socket,
        })
    }

    /// A state that was skipped arrives with the next.
    fn arrival_of(&self, sequence: u64) -> Option<Instant> {
        let (_, at) = self.arrivals.iter().find(|(seen, _)| *seen >= sequence)?;
        Some(*at)
    }
}

/// Plays a game's turns, and gives how long each state took to reach each spectator.
///
/// The time counts from the sending of the turn, which is before the commit.
async fn follow(
    server: &Server,
    game: &mut Match<'_>,
    sockets: Vec<Socket>,
    first_turn: Instant,
    turns: u32,
) -> anyhow::Result<Vec<f64>> {
    let last = watch::Sender::new(u64::MAX);
    let mut readers = JoinSet::new();
    for socket in sockets {
        readers.spawn(Spectator::read(socket, last.subscribe()));
    }
    let mut client = Client::connect(server.address).await?;
    let mut sent = HashMap::new();
    for turn in 0..turns {
        time::sleep_until(first_turn + BETWEEN_TURNS * turn).await;
        let at = Instant::now();
        game.take_turn(&mut client).await?;
        sent.insert(game.sequence(), at);
    }
    last.send_replace(game.sequence());
    let spectators: Vec<_> = readers
        .join_all()
        .await
        .into_iter()
        .collect::<anyhow::Result<_>>()?;
    // The sockets stay open until the other games are done.
    time::sleep_until(first_turn + BETWEEN_TURNS * turns).await;

    let mut delays = Vec::new();
    for spectator in &spectators {
        for (&sequence, &sent_at) in &sent {
            if let Some(arrived_at) = spectator.arrival_of(sequence) {
                delays.push(ms(arrived_at - sent_at));
            }
        }
    }
    Ok(delays)
}

pub async fn many_games(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench {
        plan,
        postgres,
        report,
        ..
    } = bench;
    let server = bench.serve(bots).await?;
    let mut games = bots.start_many(&server, plan.watched_games).await?;
    let before = server.resident_kb()?;
    let mut crowds = Vec::new();
    for game in &games {
        crowds.push(connect_spectators(&server, game, plan.spectators_a_game).await?);
    }

    let began = Instant::now();
    let gap = BETWEEN_TURNS / plan.watched_games as u32;
    let turns = plan.steady_for.div_duration_f64(BETWEEN_TURNS).ceil() as u32;
    let following = games
        .iter_mut()
        .zip(crowds)
        .zip(1..)
        .map(|((game, sockets), place)| follow(&server, game, sockets, began + gap * place, turns));
    let delays = try_join_all(following).await?.concat();
    let spectators = plan.watched_games * plan.spectators_a_game;
    ensure!(
        delays.len() == spectators * turns as usize,
        "a state was never delivered"
    );

    let p99 = percentile(&delays, 99);
    let kb = (server.peak_kb()? - before) / spectators as f64;
    let measure = format!(
        "{} spectators over {} games, a turn a second each",
        count(spectators),
        plan.watched_games
    );
    report.target(
        &measure,
        format!("p50 {:.0} ms, p99 {p99:.0} ms", median(&delays)),
        "p99 under 200 ms",
        p99 < 200.0,
    );
    report.target(
        "Server memory for each of their sockets",
        format!("{kb:.1} KB"),
        "under 20 KB",
        kb < 20.0,
    );
    bots::concede_all(&server, games).await?;
    postgres.queue_rests().await
}
