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
    bots::{self, Bots, Match},
    client::Client,
    report::{count, median, ms, percentile},
    server::Server,
    socket::Socket,
};

pub const JOINING_AT_ONCE: usize = 16;
pub const BETWEEN_TURNS: Duration = Duration::from_secs(1);

pub async fn connect_spectators(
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
        "12 KB",
        kb <= 12.0,
    );
    bots::concede_all(&server, games).await?;
    postgres.queue_rests().await
}
