//! Measures how fast each server sends one game's full state to a crowd.

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::{sync::watch, task::JoinSet, time::Instant};

use crate::{
    Bench,
    bots::{self, Bots, Terms},
    client::Client,
    peer::{self, Answers},
    peer_match::PeerMatch,
    report::{count, whole},
    server::Server,
    socket::Socket,
    socket_io::SocketIo,
    spectators::{JOINING_AT_ONCE, connect_spectators},
};

/// A crowd's game stops there, since its end would close the subscriptions.
const LAST_INNING: u64 = 9;
/// This makes the peer's frames about as large as Dugout's.
const PEER_CARDS_A_TEAM: usize = 19;

/// A spectator's socket, on any of the servers.
trait Spectator: Send + 'static {
    /// Waits for a state, and gives its size.
    fn next_state_bytes(&mut self) -> impl Future<Output = anyhow::Result<usize>> + Send;
}

impl Spectator for Socket {
    async fn next_state_bytes(&mut self) -> anyhow::Result<usize> {
        Ok(self.next().await?.bytes)
    }
}

impl Spectator for SocketIo {
    async fn next_state_bytes(&mut self) -> anyhow::Result<usize> {
        Ok(self.next_event().await?.len())
    }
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

impl CrowdResult {
    fn describe(&self) -> String {
        format!(
            "{} deliveries a second, {} KB a socket",
            whole(self.deliveries_a_second),
            whole(self.kb_a_socket)
        )
    }
}

/// A turn is taken once every spectator has the last, so that none skips a state. `take_turn` says whether another may follow.
async fn play_to_a_crowd(
    bench: &Bench,
    server: &Server,
    kb_before_the_crowd: f64,
    spectators: Vec<impl Spectator>,
    mut take_turn: impl AsyncFnMut() -> anyhow::Result<bool>,
) -> anyhow::Result<CrowdResult> {
    let crowd = spectators.len();
    let delivered = watch::Sender::new(Delivered::default());
    let mut readers = JoinSet::<anyhow::Result<()>>::new();
    for mut spectator in spectators {
        let delivered = delivered.clone();
        readers.spawn(async move {
            loop {
                let bytes = spectator.next_state_bytes().await?;
                // Only the last to get a state wakes the player.
                delivered.send_if_modified(|delivered| {
                    delivered.frames += 1;
                    delivered.bytes += bytes;
                    delivered.frames.is_multiple_of(crowd)
                });
            }
        });
    }

    let began = Instant::now();
    let mut deliveries = delivered.subscribe();
    let mut due = 0;
    let mut total = Delivered::default();
    let mut goes_on = true;
    while goes_on && began.elapsed() < bench.plan.steady_for / 4 {
        goes_on = take_turn().await?;
        due += crowd;
        tokio::select! {
            all = deliveries.wait_for(|delivered| delivered.frames == due) => total = *all?,
            Some(failure) = readers.join_next() => failure??,
        }
    }
    Ok(CrowdResult {
        deliveries_a_second: total.frames as f64 / began.elapsed().as_secs_f64(),
        frame_kb: total.bytes as f64 / total.frames as f64 / 1024.0,
        kb_a_socket: (server.resident_kb()? - kb_before_the_crowd) / crowd as f64,
    })
}

async fn graphql_round(bench: &Bench, bots: &Bots, server: Server) -> anyhow::Result<CrowdResult> {
    let mut client = Client::connect(server.address).await?;
    let mut game = bots.start(&mut client, Terms::LIVE).await?;
    let before = server.resident_kb()?;
    let spectators = connect_spectators(&server, &game, bench.plan.crowd).await?;
    let take_turn = async || {
        game.take_turn(&mut client).await?;
        Ok(game.turn["inning"] != LAST_INNING)
    };
    let measured = play_to_a_crowd(bench, &server, before, spectators, take_turn).await?;
    bots::concede_all(&server, vec![game]).await?;
    Ok(measured)
}

async fn peer_round(bench: &Bench) -> anyhow::Result<CrowdResult> {
    let server = peer::start(&bench.postgres, Answers::AfterCommit).await?;
    let mut lobby = Client::connect(server.address).await?;
    let mut game = PeerMatch::start(&mut lobby, PEER_CARDS_A_TEAM).await?;
    let mut players = game.watch(&server).await?;
    let before = server.resident_kb()?;
    let joining = stream::iter(0..bench.plan.crowd).map(|_| game.watch(&server));
    let spectators: Vec<_> = joining
        .buffer_unordered(JOINING_AT_ONCE)
        .try_collect()
        .await?;
    let take_turn = async || {
        game.take_turn(&mut players).await?;
        Ok(!game.is_over)
    };
    let measured = play_to_a_crowd(bench, &server, before, spectators, take_turn).await?;
    peer::stop(server, &bench.postgres).await?;
    Ok(measured)
}

fn median_round(mut rounds: Vec<CrowdResult>) -> CrowdResult {
    rounds.sort_by(|a, b| a.deliveries_a_second.total_cmp(&b.deliveries_a_second));
    rounds.swap_remove(rounds.len() / 2)
}

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench { plan, report, .. } = bench;
    let mut own = Vec::new();
    let mut stock = Vec::new();
    let mut peer = Vec::new();
    for _ in 0..plan.rounds {
        let server = bench.serve(bots).await?;
        own.push(graphql_round(bench, bots, server).await?);
        let server = Server::stock(&bench.postgres).await?;
        stock.push(graphql_round(bench, bots, server).await?);
        peer.push(peer_round(bench).await?);
    }
    let own = median_round(own);
    let stock = median_round(stock);
    let peer = median_round(peer);
    let measure = |server: &str, result: &CrowdResult| {
        format!(
            "One game, {} spectators, a state of {:.1} KB: {server}",
            count(plan.crowd),
            result.frame_kb
        )
    };
    report.figure(&measure("stock async-graphql", &stock), stock.describe());
    report.figure(
        &measure("boardgame.io, made to send after its commit", &peer),
        peer.describe(),
    );
    let times_stock = own.deliveries_a_second / stock.deliveries_a_second;
    let times_peer = own.deliveries_a_second / peer.deliveries_a_second;
    report.target(
        &measure("Dugout", &own),
        format!(
            "{}: {times_stock:.1} times stock's rate, {times_peer:.1} times boardgame.io's",
            own.describe()
        ),
        "5 times stock",
        times_stock >= 5.0,
    );
    Ok(())
}
