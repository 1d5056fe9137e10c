//! Plays only the first innings of each game, which leaves out all that the end of a game costs.

use std::cell::RefCell;

use tokio::time::Instant;

use crate::{
    Bench,
    bots::{self, Bots},
    client::Client,
    spent::Spent,
    tables::{Table, Waiting, race},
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
    let waiting = Waiting::new(bots);
    waiting.add(&server, games_needed).await?;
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
            let old = waiting.change_game(table).await?;
            left_off.borrow_mut().push(old);
        }
        table.game.take_turn(&mut table.client).await
    });
    let rate = turns.await? / began.elapsed().as_secs_f64();
    spent.add_between(before, Spent::so_far(bench, &server).await?);

    bots::concede_all(&server, left_off.take()).await?;
    waiting.close(bench, &server, tables).await?;
    Ok(rate)
}
