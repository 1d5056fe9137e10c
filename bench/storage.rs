//! What whole games cost the disk: the WAL that they write, and the room that they keep.
//!
//! It plays a fixed number of games from challenge to rewards. Both figures are of the whole database, with its indexes,
//! stats, jobs, notifications and vacuums, and any free space in its files. A slow run writes more WAL for each turn,
//! since the workers' heartbeats and the checkpoints go by the clock.

use crate::{
    Bench,
    bots::{self, Bots, Terms},
    client::Client,
    report::whole,
    server::Server,
    spent::{STORED_TURNS, WAL_BYTES},
};

const DATABASE_BYTES: &str = "SELECT pg_database_size(current_database())";
/// A vacuum follows each wave, as autovacuum's would. The tables keep their free pages, as they do on a busy server.
const WAVES: usize = 4;
const KB: f64 = 1024.0;

async fn play_wave(bench: &Bench, server: &Server, bots: &Bots) -> anyhow::Result<()> {
    let play_out = async |_, client: &mut Client| {
        let mut game = bots.start(client, Terms::LIVE).await?;
        game.play(client, usize::MAX).await
    };
    bots::set_up(server, 0..bench.plan.games_a_wave, play_out).await?;
    bench.postgres.queue_rests().await?;
    bench
        .postgres
        .sql("VACUUM (TRUNCATE false)")
        .await
        .map(drop)
}

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let postgres = &bench.postgres;
    let server = bench.serve(bots).await?;
    // The first wave is not counted. It makes the room that games take only while they are in play, which later ones reuse.
    play_wave(bench, &server, bots).await?;
    postgres.settle().await?;

    let turns_before = postgres.number(STORED_TURNS).await?;
    let wal_before = postgres.number(WAL_BYTES).await?;
    let size_before = postgres.number(DATABASE_BYTES).await?;
    for _ in 0..WAVES {
        play_wave(bench, &server, bots).await?;
    }
    let turns = postgres.number(STORED_TURNS).await? - turns_before;
    let games = (WAVES * bench.plan.games_a_wave) as f64;
    let wal_kb = (postgres.number(WAL_BYTES).await? - wal_before) / turns / KB;
    let size_kb = (postgres.number(DATABASE_BYTES).await? - size_before) / games / KB;

    bench.report.target(
        &format!("WAL for a turn, over {} turns of whole games", whole(turns)),
        format!("{wal_kb:.2} KB"),
        "2 KB",
        wal_kb <= 2.0,
    );
    bench.report.target(
        &format!(
            "The database's growth for a finished game, over {} games",
            whole(games)
        ),
        format!("{size_kb:.1} KB"),
        "50 KB",
        size_kb <= 50.0,
    );
    Ok(())
}
