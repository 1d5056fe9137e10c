//! Several real processes on one Postgres and one Redis.

use nix::sys::signal::Signal;
use sea_orm::{ConnectionTrait, TransactionTrait};
use tempfile::TempDir;

use crate::support::*;

#[tokio::test]
async fn nodes_that_start_together_migrate_once_and_share_a_game() {
    let dir = TempDir::new().unwrap();
    let database = TestDatabase::empty();
    let redis = Redis::start().await;
    let command = || {
        let mut command = dugout(dir.path());
        command
            .env("DATABASE_URL", database.url())
            .env("REDIS_URL", &redis.url)
            .env("DUGOUT_LOG", "error");
        command
    };
    let [mut first, mut second, mut third] = [command(), command(), command()];
    let (near, far, worker) = tokio::join!(
        Dugout::start(&mut first),
        Dugout::start(&mut second),
        Dugout::work(&mut third)
    );

    let mut game = Match::live(&near.client).await;
    game.away.client = game.away.at(&far.client.url);
    let watch = async |node: &Dugout| {
        node.client
            .socket()
            .await
            .subscribe("Watch", json!({ "gameId": game.id }))
            .await
            .until_complete()
            .await
    };
    let (seen_near, seen_far, _) =
        tokio::join!(watch(&near), watch(&far), game.play_plainly(usize::MAX));
    let history = game.history().await;
    assert_eq!([&seen_near, &seen_far], [&history, &history]);
    assert!(worker.stop(Signal::SIGTERM).await);
    assert_eq!(
        std::fs::read_dir(dir.path()).unwrap().count(),
        0,
        "a node keeps nothing of its own"
    );
}

#[tokio::test]
async fn sigterm_closes_sockets_with_1012_and_lets_a_turn_finish() {
    let dir = TempDir::new().unwrap();
    let database = TestDatabase::new();
    let server = Dugout::start(
        dugout(dir.path())
            .env("DATABASE_URL", database.url())
            .env("DUGOUT_LOG", "error"),
    )
    .await;
    let game = Match::live(&server.client).await;
    let turn = game.turn().await;
    let mut socket = game.away.socket().await;

    // The turn waits for this lock until the server has begun to stop.
    let db = database.connect().await;
    let client = server.client.clone();
    let lock = db.begin().await.unwrap();
    lock.execute_unprepared("SELECT FROM games FOR UPDATE")
        .await
        .unwrap();
    let stop = async {
        let waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE 'WITH held%'";
        eventually("the turn waits", async || {
            (db.execute_unprepared(waiting)
                .await
                .unwrap()
                .rows_affected()
                > 0)
            .then_some(())
        })
        .await;
        let release = async {
            assert_eq!(socket.receive().await, json!({ "closed": 1012 }));
            eventually("new connections are refused", async || {
                client.route("/readyz").send().await.err()
            })
            .await;
            lock.commit().await.unwrap();
        };
        tokio::join!(server.stop(Signal::SIGTERM), release).0
    };
    let option = default_option(&turn);
    let (next, has_stopped_cleanly) = tokio::join!(game.decide(&turn, &option), stop);
    assert!(has_stopped_cleanly && next["sequence"].number() > turn["sequence"].number());
}
