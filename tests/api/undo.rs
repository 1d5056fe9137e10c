use chrono::TimeDelta;

use crate::support::*;

async fn undo(manager: &Manager, game: &Match) -> Reply {
    manager
        .mutate("gameUndo", json!({ "gameId": game.id }), "game { canUndo }")
        .await
}

const FIELD: &str = "outs runners { base } batter { name } recentPlays { kind } boxScore { away { batting { walks } } } home { bankSeconds } away { bankSeconds } decision { side deadline }";

#[tokio::test]
async fn an_undo_puts_everything_back_under_a_new_decision_id() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let before = game.read(FIELD).await;
    for label in ["Pitch", "Walk"] {
        let turn = game.turn().await;
        server.clock.advance(TimeDelta::seconds(20));
        game.decide(&turn, &option(&turn, label)).await;
        assert_eq!(
            undo(&game.away, &game).await.refusal(),
            "CANNOT_UNDO at gameId"
        );
        assert_eq!(game.read("canUndo").await["canUndo"], true);
        server.clock.advance(TimeDelta::seconds(20));
        assert_eq!(undo(&game.home, &game).await.ok()["game"]["canUndo"], false);
        assert_eq!(game.read(FIELD).await, before);

        let again = game.turn().await;
        assert_ne!(again["decision"]["id"], turn["decision"]["id"]);
        assert_eq!(
            game.decide(&turn, &option(&turn, label)).await,
            again,
            "a late repeat changes nothing"
        );
        assert_eq!(
            undo(&game.home, &game).await.refusal(),
            "CANNOT_UNDO at gameId"
        );
    }
    game.play_plainly(usize::MAX).await;
    service::games::replay(&server.app, game.id.text().parse().unwrap())
        .await
        .unwrap()
        .unwrap();
}

#[tokio::test]
async fn there_is_no_undo_after_an_answer_a_die_or_the_time_for_it() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    game.play_plainly(2).await;
    for manager in [&game.home, &game.away] {
        assert_eq!(
            undo(manager, &game).await.refusal(),
            "CANNOT_UNDO at gameId"
        );
    }
    let turn = game
        .play(|turn| (turn["decision"]["kind"] != "DEFENCE").then(|| default_option(turn)))
        .await;
    server.clock.advance(TimeDelta::seconds(100));
    let waiting = game.decide(&turn, &default_option(&turn)).await;
    let late = game
        .home
        .mutate(
            "gameUndo",
            json!({ "gameId": game.id, "decisionId": turn["decision"]["id"] }),
            "",
        )
        .await;
    assert_eq!(late.refusal(), "STALE_DECISION at decisionId");
    server.clock.advance(TimeDelta::seconds(35));
    assert_eq!(
        undo(&game.home, &game).await.refusal(),
        "CANNOT_UNDO at gameId"
    );
    assert_eq!(game.turn().await, waiting);
}

#[tokio::test]
async fn undoing_costs_the_other_side_nothing_and_cannot_go_on_for_ever() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    for _ in 0..50 {
        let waiting = game.play_plainly(1).await;
        assert_eq!(
            waiting["decision"]["deadline"].time() - server.clock.now(),
            TimeDelta::seconds(135)
        );
        server.clock.advance(TimeDelta::seconds(2));
        undo(&game.home, &game).await.ok();
    }
    game.play_plainly(1).await;
    assert_eq!(
        undo(&game.home, &game).await.refusal(),
        "CANNOT_UNDO at gameId"
    );
    assert_eq!(
        game.read("home { bankSeconds } away { bankSeconds }").await,
        json!({ "home": { "bankSeconds": 35.0 }, "away": { "bankSeconds": 120.0 } })
    );
}

#[tokio::test]
async fn an_undo_takes_back_the_notice_and_gets_an_outage_back() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = Match::challenge(&server.stranger(), json!({ "mode": "ASYNC" }))
        .await
        .started_asking_always()
        .await;
    let deadline = async || game.turn().await["decision"]["deadline"].time();
    let is_told = async || {
        server.queue_rests().await;
        let unread = "{ viewer { notifications(unreadOnly: true) { nodes { kind } } } }";
        game.away
            .query(unread, json!({}))
            .await
            .ok()
            .to_string()
            .contains("YOUR_TURN")
    };
    let before = deadline().await;
    game.play_plainly(1).await;
    assert!(is_told().await);
    server
        .sql("UPDATE heartbeat SET beat_at = now() - interval '10 minutes'")
        .await
        .unwrap();
    service::games::keep_heartbeat(&server.app).await.unwrap();
    undo(&game.home, &game).await.ok();
    assert!(deadline().await - before >= TimeDelta::minutes(10) && !is_told().await);
}
