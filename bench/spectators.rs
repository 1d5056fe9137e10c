//! The full state, sent to spectators who each have a socket.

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

const JOINING_AT_ONCE: usize = 16;
/// A crowd's game stops there, since its end would close the subscriptions.
const LAST_INNING: u64 = 9;
const BETWEEN_TURNS: Duration = Duration::from_secs(1);

async fn seat(server: &Server, game: &Match<'_>, spectators: usize) -> anyhow::Result<Vec<Socket>> {
    let joining =
        stream::iter(0..spectators).map(|_| Socket::watch(server.socket_address, None, game.id()));
    joining
        .buffer_unordered(JOINING_AT_ONCE)
        .try_collect()
        .await
}

struct Crowd {
    deliveries_a_second: f64,
    frame_kb: f64,
    kb_a_socket: f64,
}

/// A turn is taken once every spectator has the last, so that none skips a state.
async fn play_to_a_crowd(bench: &Bench, bots: &Bots, server: Server) -> anyhow::Result<Crowd> {
    let crowd = bench.plan.crowd;
    let mut client = Client::connect(server.address).await?;
    let mut game = bots.start(&mut client, Terms::LIVE).await?;
    let before = server.resident_kb()?;
    let delivered = watch::Sender::new((0, 0));
    let mut readers = JoinSet::<anyhow::Result<()>>::new();
    for mut socket in seat(&server, &game, crowd).await? {
        let delivered = delivered.clone();
        readers.spawn(async move {
            loop {
                let frame = socket.next().await?;
                // Only the last to get a state wakes the player.
                delivered.send_if_modified(|(frames, bytes)| {
                    *frames = *frames + 1;
                    *bytes = *bytes + frame.bytes;
                    *frames % crowd == 0
                });
            }
        });
    }

    let began = Instant::now();
    let mut count = delivered.subscribe();
    let mut due = 0;
    let mut frames = 0;
    let mut bytes = 0;
    while began.elapsed() < bench.plan.steady_for / 4 && game.turn["inning"] != LAST_INNING {
        game.take_turn(&mut client).await?;
        due += crowd;
        tokio::select! {
            all = count.wait_for(|&(frames, _)| frames == due) => (frames, bytes) = *all?,
            Some(failure) = readers.join_next() => failure??,
        }
    }
    let measured = Crowd {
        deliveries_a_second: frames as f64 / began.elapsed().as_secs_f64(),
        frame_kb: bytes as f64 / frames as f64 / 1024.0,
        kb_a_socket: (server.resident_kb()? - before) / crowd as f64,
    };
    drop(readers);
    bots::concede_all(&server, vec![game])
        .await
        .map(|()| measured)
}

pub async fn one_game(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let mut own = Vec::new();
    let mut stock = Vec::new();
    for _ in 0..bench.plan.rounds {
        own.push(play_to_a_crowd(bench, bots, bench.serve(bots).await?).await?);
        stock.push(play_to_a_crowd(bench, bots, Server::stock(&bench.postgres).await?).await?);
    }
    let [own, stock] = [own, stock].map(|mut rounds| {
        rounds.sort_by(|a, b| a.deliveries_a_second.total_cmp(&b.deliveries_a_second));
        rounds.swap_remove(rounds.len() / 2)
    });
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

/// How long each state took from the sending of its turn, which is before the commit, to each spectator.
async fn follow(
    server: &Server,
    game: &mut Match<'_>,
    sockets: Vec<Socket>,
    first_turn: Instant,
    turns: u32,
) -> anyhow::Result<Vec<f64>> {
    let last = watch::Sender::new(u64::MAX);
    let mut readers = JoinSet::new();
    for mut socket in sockets {
        let mut last = last.subscribe();
        readers.spawn(async move {
            let mut arrivals = Vec::new();
            let mut seen = 0;
            loop {
                tokio::select! {
                    frame = socket.next() => seen = frame?.sequence,
                    _ = last.wait_for(|&last| seen >= last) => return anyhow::Ok((arrivals, socket)),
                }
                arrivals.push((seen, Instant::now()));
            }
        });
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
    let read = readers
        .join_all()
        .await
        .into_iter()
        .collect::<anyhow::Result<Vec<_>>>()?;
    // The sockets stay open until the other games are done.
    time::sleep_until(first_turn + BETWEEN_TURNS * turns).await;
    // A state that was skipped arrives with the next.
    let delays = read.iter().flat_map(|(arrivals, _)| {
        sent.iter().filter_map(|(sequence, &at)| {
            Some(ms(
                arrivals.iter().find(|(seen, _)| seen >= sequence)?.1 - at
            ))
        })
    });
    Ok(delays.collect())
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
        crowds.push(seat(&server, game, plan.spectators_a_game).await?);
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
