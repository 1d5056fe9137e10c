//! Clients that each play both sides of one game after another.

use std::{cell::RefCell, mem};

use futures_util::{TryStreamExt, stream::FuturesUnordered};
use tokio::time::{Duration, Instant};

use crate::{
    Bench,
    bots::{self, Bots, Match, Terms},
    client::Client,
    server::Server,
};

/// This is a little under the usual.
pub const TURNS_A_GAME: usize = 140;

/// Games that have started and wait for a client, so that the lobby is not timed.
pub struct Waiting<'a> {
    bots: &'a Bots,
    games: RefCell<Vec<Match<'a>>>,
}

/// A client, which plays both sides of one game after another.
pub struct Table<'a> {
    pub client: Client,
    pub game: Match<'a>,
}

impl<'a> Waiting<'a> {
    pub fn new(bots: &'a Bots) -> Self {
        Self {
            bots,
            games: RefCell::default(),
        }
    }

    /// Starts enough games for so many turns.
    pub async fn fill_for(&self, server: &Server, turns: f64) -> anyhow::Result<()> {
        let lacking = (turns as usize / TURNS_A_GAME).saturating_sub(self.games.borrow().len());
        self.add(server, lacking).await
    }

    pub async fn add(&self, server: &Server, games: usize) -> anyhow::Result<()> {
        let games = self.bots.start_many(server, games).await?;
        self.games.borrow_mut().extend(games);
        Ok(())
    }

    /// Puts the next game on the table, and gives the one that was there.
    pub async fn change_game(&self, table: &mut Table<'a>) -> anyhow::Result<Match<'a>> {
        let next = self.games.borrow_mut().pop();
        let next = match next {
            Some(game) => game,
            None => self.bots.start(&mut table.client, Terms::LIVE).await?,
        };
        Ok(mem::replace(&mut table.game, next))
    }

    pub async fn take_turn(&self, table: &mut Table<'a>) -> anyhow::Result<()> {
        if table.game.is_over() {
            self.change_game(table).await?;
        }
        table.game.take_turn(&mut table.client).await
    }

    pub async fn close(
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
pub async fn open<'a>(
    server: &Server,
    bots: &'a Bots,
    tables: usize,
) -> anyhow::Result<Vec<Table<'a>>> {
    let open_one = async |number, client: &mut Client| {
        let mut game = bots.start(client, Terms::LIVE).await?;
        game.play(client, TURNS_A_GAME * number / tables).await?;
        Ok(Table {
            client: Client::connect(server.address).await?,
            game,
        })
    };
    bots::set_up(server, 0..tables, open_one).await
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
