//! Measures boardgame.io's turns a second, under the load that Dugout gets.

use std::cell::RefCell;

use anyhow::ensure;
use futures_util::future::try_join_all;
use tokio::time::{self, Duration, Instant};

use crate::{
    Bench, bots,
    client::Client,
    peer::{self, Answers},
    peer_match::PeerMatch,
    postgres::Postgres,
    server::Server,
    socket_io::SocketIo,
    tables::{TURNS_A_GAME, race},
};

/// This makes a stored state of about 2 KB, as the floor's is.
const CARDS_A_TEAM: usize = 7;
/// A turn that was answered counts as lost if it is not stored by then.
const LOST_AFTER: Duration = Duration::from_secs(30);
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub struct PeerRound {
    pub turns_a_second: f64,
    pub state_kb: f64,
}

/// A client, which plays both sides of one match after another.
struct Table {
    socket: SocketIo,
    game: PeerMatch,
}

impl Table {
    async fn sit(server: &Server, game: PeerMatch) -> anyhow::Result<Self> {
        let socket = game.watch(server).await?;
        Ok(Self { socket, game })
    }

    async fn take_turn(
        &mut self,
        server: &Server,
        waiting: &RefCell<Vec<PeerMatch>>,
    ) -> anyhow::Result<()> {
        if self.game.is_over {
            let next = waiting.borrow_mut().pop();
            self.game = match next {
                Some(game) => game,
                None => {
                    let mut lobby = Client::connect(server.address).await?;
                    PeerMatch::start(&mut lobby, CARDS_A_TEAM).await?
                }
            };
            self.game.follow_on(&mut self.socket).await?;
        }
        self.game.take_turn(&mut self.socket).await
    }
}

/// The matches are at all stages, so that they end at an even rate. Playing them there also warms up Node's compiler.
async fn matches_under_way(server: &Server, matches: usize) -> anyhow::Result<Vec<PeerMatch>> {
    let open = async |number, lobby: &mut Client| {
        let mut game = PeerMatch::start(lobby, CARDS_A_TEAM).await?;
        let mut socket = game.watch(server).await?;
        while game.turns < TURNS_A_GAME * number / matches && !game.is_over {
            game.take_turn(&mut socket).await?;
        }
        Ok(game)
    };
    bots::set_up(server, 0..matches, open).await
}

/// Only a peer that answers first is given time to catch up.
async fn ensure_stored(postgres: &Postgres, answers: Answers, answered: f64) -> anyhow::Result<()> {
    let began = Instant::now();
    loop {
        let stored = peer::stored_turns(postgres).await?;
        if stored == answered {
            return Ok(());
        }
        ensure!(
            answers == Answers::BeforeCommit && began.elapsed() < LOST_AFTER,
            "boardgame.io answered {answered} turns, and stored {stored}"
        );
        time::sleep(LOOK_EVERY).await;
    }
}

pub async fn round(bench: &Bench, answers: Answers) -> anyhow::Result<PeerRound> {
    let Bench { plan, postgres, .. } = bench;
    let server = peer::start(postgres, answers).await?;
    let start = async |_, lobby: &mut Client| PeerMatch::start(lobby, CARDS_A_TEAM).await;
    let waiting = RefCell::new(bots::set_up(&server, 0..plan.clients * 2, start).await?);
    let games = matches_under_way(&server, plan.clients).await?;
    let earlier_turns = games.iter().map(|game| game.turns as f64).sum();
    ensure_stored(postgres, answers, earlier_turns).await?;
    postgres.settle().await?;

    let sitting = games.into_iter().map(|game| Table::sit(&server, game));
    let mut tables = try_join_all(sitting).await?;
    let began = Instant::now();
    let turns = race(tables.iter_mut(), plan.round, async |table| {
        table.take_turn(&server, &waiting).await
    })
    .await?;
    let turns_a_second = turns / began.elapsed().as_secs_f64();
    ensure_stored(postgres, answers, earlier_turns + turns).await?;
    let state_kb = peer::mean_state_kb(postgres).await?;
    peer::stop(server, postgres).await?;
    Ok(PeerRound {
        turns_a_second,
        state_kb,
    })
}
