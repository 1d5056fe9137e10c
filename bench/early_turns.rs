//! Plays only the first innings of each game, which leaves out all that the end of a game costs.

use std::{cell::RefCell, mem};

use tokio::time::Instant;

use crate::{
    Bench,
    bots::{self, Bots, Terms},
    client::Client,
    spent::Spent,
    tables::{Table, race},
};

/// No game ends before this inning, and it has had about so many turns by then.
const LAST_INNING: u64 = 9;
const EARLY_TURNS_A_GAME: usize = 120;

/// Gives the turns a second, and adds their cost to `spent`. Games are opened beforehand for the `expected` rate.
pub async fn round(
    bench: &Bench,
    bots: &Bots,
    expected: f64,
    spent: &mut Spent,
) -> anyhow::Result<f64> {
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

    let before = Spent::so_far(bench, &server).await?;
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
    spent.add_between(before, Spent::so_far(bench, &server).await?);

    let mut games = waiting.take();
    games.extend(left_off.take());
    games.extend(tables.into_iter().map(|table| table.game));
    bots::concede_all(&server, games).await?;
    bench.postgres.queue_rests().await?;
    Ok(rate)
}
