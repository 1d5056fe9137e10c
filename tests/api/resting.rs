//! Background work rests while nothing is due, and wakes for whatever brings it forward.

use chrono::TimeDelta;
use service::operating::presence_updates;

use crate::support::*;

const LISTENER: &str = "SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND query = 'LISTEN \"dugout_work\"'";

/// Runs all that `dugout serve` runs in the background, and waits until it has come to rest.
async fn run_until_at_rest(server: &Server) {
    server.run(Workers::All).await;
    let app = server.app.clone();
    tokio::spawn(async move { presence_updates::keep_updating(&app).await });
    // An apalis worker's statements are not recorded, but it leaves a beat of its own each second.
    let workers_beat = "SELECT max(last_seen) FROM apalis.workers";
    eventually("only the heartbeat is left", async || {
        let beat_before = server.rows(workers_beat).await;
        let statements = server.statements_until(4, is_heartbeat).await;
        let is_quiet = statements.iter().all(|statement| is_heartbeat(statement));
        (is_quiet && server.rows(workers_beat).await == beat_before).then_some(())
    })
    .await;
}

fn is_heartbeat(statement: &str) -> bool {
    statement.contains("UPDATE heartbeat SET beat_at")
}

async fn buy_a_pack_and_see_it_generated(server: &Server, buyer: &Manager) {
    let purchase = json!({ "teamId": buyer.team });
    buyer.call("BuyPack", purchase).await.ok();
    server.queue_rests().await;
    let empty_packs = server
        .rows("SELECT FROM packs WHERE contents IS NULL")
        .await;
    assert_eq!(empty_packs, json!([]));
}

#[tokio::test]
async fn a_server_with_a_game_over_days_rests_and_wakes_for_its_deadline() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({ "mode": "ASYNC" })).await;
    let game = game.started().await;
    let turn = game.turn().await;
    assert_eq!(turn["status"], "ACTIVE");
    run_until_at_rest(&server).await;

    let time_left = turn["decision"]["deadline"].time() - server.clock.now();
    server.clock.advance(time_left + TimeDelta::seconds(1));
    eventually("the bench coach decides", async || {
        (game.turn().await["sequence"] != turn["sequence"]).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_resting_worker_wakes_for_a_job_from_another_node() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let worker = server.sibling(None).await;
    run_until_at_rest(&worker).await;
    buy_a_pack_and_see_it_generated(&server, &fox).await;
}

#[tokio::test]
async fn a_job_that_comes_while_the_listener_is_cut_off_is_not_missed() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    server.run(Workers::Queues).await;
    let listener = eventually("the node listens", async || {
        server.rows(LISTENER).await.list().first().cloned()
    })
    .await;
    let cut_off = format!("SELECT pg_terminate_backend({}, 10000)", listener["pid"]);
    server.sql(&cut_off).await.unwrap();
    buy_a_pack_and_see_it_generated(&server, &fox).await;
}

#[tokio::test]
async fn a_resting_worker_takes_over_the_job_of_one_that_has_died() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let purchase = json!({ "teamId": fox.team });
    fox.call("BuyPack", purchase).await.ok();
    let take_and_die = "
        INSERT INTO apalis.workers (id, worker_type, storage_name, last_seen) VALUES ('dead', 'generate_pack', '', now());
        UPDATE apalis.jobs SET status = 'Running', lock_by = 'dead' WHERE job_type = 'generate_pack'";
    server.sql(take_and_die).await.unwrap();

    server.run(Workers::Queues).await;
    server.queue_rests().await;
    let empty_packs = server
        .rows("SELECT FROM packs WHERE contents IS NULL")
        .await;
    assert_eq!(empty_packs, json!([]));
}
