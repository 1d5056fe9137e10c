use chrono::TimeDelta;

use crate::support::*;

const MILLISECOND: TimeDelta = TimeDelta::milliseconds(1);

async fn timed(server: &Server, decision_seconds: u32, bank_seconds: u32) -> Match {
    Match::challenge(
        &server.stranger(),
        json!({ "clock": { "decisionSeconds": decision_seconds, "bankSeconds": bank_seconds } }),
    )
    .await
    .started()
    .await
}

fn time_left(server: &Server, turn: &Value) -> TimeDelta {
    turn["decision"]["deadline"].time() - server.clock.now()
}

/// Waits until the game has moved on from `turn` with nobody connected, and gives it.
async fn after(game: &Match, turn: &Value) -> Value {
    eventually("the bench coach decides", async || {
        Some(game.turn().await).filter(|now| now["sequence"] != turn["sequence"])
    })
    .await
}

#[tokio::test]
async fn a_job_has_the_bench_coach_decide_at_the_deadline_and_never_before() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = timed(&server, 600, 0).await;
    let turn = game.turn().await;

    server
        .clock
        .advance(time_left(&server, &turn) - MILLISECOND);
    service::games::check_deadline(&server.app, game.id.text().parse().unwrap())
        .await
        .unwrap();
    assert_eq!(game.turn().await, turn);

    server.clock.advance(MILLISECOND);
    server.hasten_jobs(TimeDelta::seconds(600)).await;
    let next = after(&game, &turn).await;
    assert_eq!(
        (&next["decision"]["side"], time_left(&server, &next)),
        (&json!("AWAY"), TimeDelta::seconds(600))
    );
    let answer = game.read(&format!("events(after: \"{}\") {{ nodes {{ ... on DecisionMade {{ decidedBy decisionId }} }} }}", turn["sequence"])).await;
    assert_eq!(
        answer["events"]["nodes"],
        json!([{ "decidedBy": "BENCH_COACH", "decisionId": turn["decision"]["id"] }])
    );
    assert_eq!(
        game.decide_as(&game.home, &turn, &default_option(&turn))
            .await
            .refusal(),
        "STALE_DECISION at decisionId"
    );
}

#[tokio::test]
async fn a_game_has_one_pending_check_which_follows_its_deadline() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = timed(&server, 200, 0).await;
    // The lobby's check is of no more use, and does nothing when its hour is up.
    server
        .sql("DELETE FROM apalis.jobs WHERE run_at > now() + interval '50 min'")
        .await
        .unwrap();
    for _ in 0..4 {
        server.advance(TimeDelta::seconds(10)).await;
        game.play_plainly(1).await;
    }
    assert_eq!(
        server
            .rows("SELECT FROM apalis.jobs WHERE job_type = 'check_deadline'")
            .await
            .list()
            .len(),
        1
    );

    let turn = game.turn().await;
    server.advance(TimeDelta::seconds(110)).await;
    server.queue_rests().await;
    assert_eq!(game.turn().await, turn);
    assert_eq!(
        server
            .rows(
                "SELECT status FROM apalis.jobs WHERE job_type = 'check_deadline' ORDER BY run_at"
            )
            .await
            .each("/status"),
        ["Done", "Pending"]
    );

    server.advance(TimeDelta::seconds(90)).await;
    after(&game, &turn).await;
}

#[tokio::test]
async fn the_sweep_plays_a_whole_game_whose_jobs_never_run() {
    let server = Server::start().await;
    server.run(Workers::Timers).await;
    server.amend_league("innings = 9", "innings = 1").await;
    let game = timed(&server, 1, 0).await;
    let mut turn = game.turn().await;
    while turn["status"] == "ACTIVE" {
        server.clock.advance(TimeDelta::seconds(2));
        turn = after(&game, &turn).await;
    }
    assert_eq!(
        (
            &turn["status"],
            server.rows("SELECT deadline, check_at FROM games").await
        ),
        (
            &json!("COMPLETED"),
            json!([{ "deadline": null, "check_at": null }])
        )
    );
}

#[tokio::test]
async fn a_bad_payload_does_not_stop_the_worker() {
    let server = Server::start().await;
    let jobs = r#"INSERT INTO apalis.jobs (id, job_type, job, max_attempts, run_at)
        SELECT apalis.generate_ulid(), 'check_deadline', payload::bytea, 1, now() FROM unnest(ARRAY['not json', '{"game": 7}']) AS payload"#;
    server.sql(jobs).await.unwrap();
    server.run(Workers::Queues).await;
    let game = timed(&server, 600, 0).await;
    let turn = game.turn().await;
    server.advance(TimeDelta::seconds(600)).await;
    after(&game, &turn).await;
    let failed = "SELECT FROM apalis.jobs WHERE status IN ('Failed', 'Killed')";
    eventually("both jobs are kept as failed", async || {
        (server.rows(failed).await.list().len() == 2).then_some(())
    })
    .await;
}

#[tokio::test]
async fn slow_decisions_draw_on_the_bank_and_a_lineup_change_gains_no_time() {
    let server = Server::start().await;
    let game = timed(&server, 15, 120).await;
    let turn = game.turn().await;
    let home = game
        .read("home { lineup { battingSlot position } bench { rosterSlot } }")
        .await["home"]
        .take();
    let slot = &home["lineup"]
        .list()
        .iter()
        .find(|spot| spot["position"] == "FIRST_BASE")
        .unwrap()["battingSlot"];
    let spots = json!([{ "battingSlot": slot, "rosterSlot": home["bench"][0]["rosterSlot"], "position": "FIRST_BASE" }]);

    server.advance(TimeDelta::seconds(10)).await;
    game.home
        .mutate(
            "gameSubstitute",
            json!({ "gameId": game.id, "decisionId": turn["decision"]["id"], "spots": spots }),
            "",
        )
        .await
        .ok();
    let changed = game.turn().await;
    assert_eq!(
        changed["decision"]["deadline"],
        turn["decision"]["deadline"]
    );

    server.advance(TimeDelta::seconds(25)).await;
    let next = game.decide(&changed, &option(&changed, "Walk")).await;
    assert_eq!(time_left(&server, &next), TimeDelta::seconds(15 + 100));
    assert_eq!(
        game.read("home { bankSeconds } away { bankSeconds }").await,
        json!({ "home": { "bankSeconds": 100.0 }, "away": { "bankSeconds": 120.0 } })
    );
}

#[tokio::test]
async fn an_outage_is_charged_to_nobody() {
    let server = Server::start().await;
    let game = timed(&server, 15, 0).await;
    let turn = game.turn().await;
    server.advance(TimeDelta::minutes(10)).await;
    server
        .sql("UPDATE heartbeat SET beat_at = now() - interval '10 minutes'")
        .await
        .unwrap();

    let check = || service::games::check_deadline(&server.app, game.id.text().parse().unwrap());
    tokio::try_join!(check(), check(), check()).unwrap();
    let now = game.turn().await;
    assert_eq!(now["decision"]["id"], turn["decision"]["id"]);
    assert!(
        (TimeDelta::seconds(15)..TimeDelta::minutes(5)).contains(&time_left(&server, &now)),
        "extended once: {now}"
    );
}

/// Compiling the heartbeat's statement takes longer than a deadline may be late.
#[tokio::test]
async fn postgres_does_not_compile_our_statements() {
    assert_eq!(
        Server::start()
            .await
            .rows("SELECT current_setting('jit') AS jit")
            .await,
        json!([{ "jit": "off" }])
    );
}

#[tokio::test]
async fn a_worker_plays_nobodys_turn_while_no_server_is_up() {
    let server = Server::start().await;
    let worker = server
        .sibling_with(|setup| setup.service.node_kind = service::NodeKind::Worker)
        .await;
    let game = timed(&server, 15, 0).await;
    let turn = game.turn().await;
    let id = game.id.text().parse().unwrap();
    server.advance(TimeDelta::minutes(10)).await;
    for (silence, is_played) in [("10 minutes", false), ("1 second", true)] {
        server
            .sql(&format!(
                "UPDATE heartbeat SET beat_at = now() - interval '{silence}'"
            ))
            .await
            .unwrap();
        service::games::check_deadline(&worker.app, id)
            .await
            .unwrap();
        assert_eq!(
            game.turn().await["decision"]["id"] != turn["decision"]["id"],
            is_played
        );
    }
}
