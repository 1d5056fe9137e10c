//! Warnings, what an expiry leads to, and sides that drop.

use chrono::TimeDelta;

use crate::support::*;

async fn check(server: &Server, game: &Match) {
    service::games::check_deadline(&server.app, game.id.text().parse().unwrap())
        .await
        .unwrap();
}

/// Starts a game that allows `seconds` for each decision.
async fn start(server: &Server, mode: &str, seconds: u32) -> Match {
    server.update_presence().await;
    let game = Match::challenge(
        &server.stranger(),
        json!({ "mode": mode, "clock": { "decisionSeconds": seconds } }),
    )
    .await;
    game.started_asking_always().await
}

async fn expire(server: &Server, game: &Match) {
    let deadline = server.rows("SELECT deadline FROM games").await[0]["deadline"].time();
    server.clock.advance(deadline - server.clock.now());
    check(server, game).await;
}

/// The home side lets each of its decisions expire, and the visitors answer theirs.
async fn let_home_expire(server: &Server, game: &Match, times: usize) {
    for _ in 0..times {
        game.play(|turn| (turn["decision"]["side"] == "AWAY").then(|| default_option(turn)))
            .await;
        expire(server, game).await;
    }
}

#[tokio::test]
async fn a_side_is_warned_once_before_its_time_runs_out() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = start(&server, "LIVE", 40).await;
    let query = format!(
        "subscription {{ gameState(gameId: {}) {{ sequence decision {{ isRunningOut warningAt deadline }} }} }}",
        game.id
    );
    let mut board = game
        .home
        .socket()
        .await
        .start(json!({ "query": query }))
        .await;
    let mut state = board.next().await.unwrap();
    assert_eq!(
        state["decision"]["deadline"].time() - state["decision"]["warningAt"].time(),
        TimeDelta::seconds(10)
    );

    server.advance(TimeDelta::seconds(30)).await;
    state["decision"]["isRunningOut"] = true.into();
    assert_eq!(board.next().await.unwrap(), state);
    check(&server, &game).await;
    server.queue_rests().await;
    let warnings = "SELECT FROM apalis.jobs WHERE encode(job, 'escape') LIKE '%DeadlineNear%'";
    assert_eq!(server.rows(warnings).await.list().len(), 1);
    let inbox = game
        .home
        .query("{ viewer { notifications { nodes { kind } } } }", json!({}))
        .await
        .ok();
    assert!(inbox.to_string().contains("DEADLINE_NEAR"));

    server.advance(TimeDelta::seconds(10)).await;
    assert_eq!(
        board.next().await.unwrap()["decision"]["isRunningOut"],
        false
    );
}

#[tokio::test]
async fn ten_expiries_in_a_row_forfeit_and_an_answer_starts_the_count_again() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = start(&server, "LIVE", 1).await;
    let_home_expire(&server, &game, 3).await;
    game.play_plainly(3).await;
    let_home_expire(&server, &game, 9).await;
    assert_eq!(
        game.read("status home { expiries }").await,
        json!({ "status": "ACTIVE", "home": { "expiries": 9 } })
    );
    let_home_expire(&server, &game, 1).await;
    server.queue_rests().await;
    let end = game
        .read("result { winner ending } rewards { xp coins }")
        .await;
    assert_eq!(
        end["result"],
        json!({ "winner": "AWAY", "ending": "FORFEIT" })
    );
    assert_eq!(
        end["rewards"],
        json!([{ "xp": 0, "coins": 0 }, { "xp": 50, "coins": 50 }])
    );
}

#[tokio::test]
async fn a_league_may_forfeit_at_once_and_a_game_keeps_the_policy_that_it_began_with() {
    let server = Server::start().await;
    server
        .amend_league("on_expiry = \"bench_coach\"", "on_expiry = \"forfeit\"")
        .await;
    let game = start(&server, "ASYNC", 5).await;
    server
        .amend_league("on_expiry = \"forfeit\"", "on_expiry = \"bench_coach\"")
        .await;
    expire(&server, &game).await;
    assert_eq!(
        game.read("result { winner ending }").await["result"],
        json!({ "winner": "AWAY", "ending": "FORFEIT" })
    );
}

#[tokio::test]
async fn a_penalty_makes_the_sides_next_die_a_1_and_the_dice_still_check_out() {
    let server = Server::start().await;
    server
        .amend_league(
            "on_expiry = \"bench_coach\"",
            "on_expiry = \"penalty_roll\"",
        )
        .await;
    let game = start(&server, "LIVE", 5).await;
    let before = game.turn().await["sequence"].take();
    expire(&server, &game).await;
    game.play_plainly(3).await;
    let events = game
        .read(&format!(
            "events(after: \"{before}\") {{ nodes {{ __typename ... on PitchThrown {{ roll }} }} }}"
        ))
        .await["events"]["nodes"]
        .take();
    let kinds = events.each("/__typename");
    assert_eq!(
        kinds[..6],
        [
            "PenaltyGiven",
            "DecisionMade",
            "DecisionMade",
            "DiceRolled",
            "RollOverridden",
            "PitchThrown"
        ]
    );
    assert_eq!(
        (
            &events[5]["roll"],
            kinds
                .iter()
                .filter(|kind| *kind == "RollOverridden")
                .count()
        ),
        (&json!(1), 1)
    );

    game.concede().await;
    let id = game.id.text().parse().unwrap();
    service::games::verify_dice(&server.app, id)
        .await
        .unwrap()
        .unwrap();
    service::games::replay(&server.app, id)
        .await
        .unwrap()
        .unwrap();
}

#[tokio::test]
async fn after_three_async_expiries_the_coach_plays_until_the_manager_returns() {
    let server = Server::start().await;
    let game = start(&server, "ASYNC", 5).await;
    let absent = Match {
        home: game.away.clone(),
        away: game.away.clone(),
        id: game.id.clone(),
    };
    let_home_expire(&server, &absent, 3).await;
    server.update_presence().await;
    for _ in 0..10 {
        assert_eq!(absent.play_plainly(1).await["decision"]["side"], "AWAY");
    }
    assert_eq!(game.read("home { isAway }").await["home"]["isAway"], true);

    server.update_presence().await;
    assert_eq!(game.read("home { isAway }").await["home"]["isAway"], false);
    let turn = game
        .play(|turn| (turn["decision"]["side"] == "AWAY").then(|| default_option(turn)))
        .await;
    assert_eq!(turn["decision"]["side"], "HOME");
}

async fn presence(server: &Server, game: &Match) -> Socket {
    let fields = "change side presence { spectatorCount awayReturnBy }";
    let mut socket = server
        .follow(
            &server.stranger(),
            &format!(
                "subscription {{ gamePresence(gameId: {}) {{ {fields} }} }}",
                game.id
            ),
        )
        .await;
    assert_eq!(socket.next().await.unwrap()["change"], "JOINED");
    socket
}

async fn after(server: &Server, seconds: i64) {
    server.clock.advance(TimeDelta::seconds(seconds));
    server.update_presence().await;
}

#[tokio::test]
async fn a_side_that_drops_and_returns_plays_on_to_the_end() {
    let server = Server::start().await;
    let far = server.sibling(None).await;
    let game = start(&server, "LIVE", 600).await;
    let mut news = presence(&server, &game).await;

    // A new token is a short gap, which nobody hears of.
    let socket = game.away.socket().await;
    server.update_presence().await;
    server.drop_socket(socket).await;
    after(&server, 4).await;
    let socket = game.away.socket().await;
    after(&server, 100).await;

    server.drop_socket(socket).await;
    let return_by = server.clock.now() + TimeDelta::seconds(60);
    after(&server, 5).await;
    let left = news.next().await.unwrap();
    assert_eq!(
        (
            [&left["change"], &left["side"]],
            left["presence"]["awayReturnBy"].time()
        ),
        ([&json!("SIDE_LEFT"), &json!("AWAY")], return_by)
    );
    after(&server, 54).await;

    // Any request to any node will do.
    game.away
        .at(&far.stranger().url)
        .call("Home", json!({}))
        .await
        .ok();
    far.update_presence().await;
    let returned = json!({ "change": "SIDE_RETURNED", "side": "AWAY", "presence": { "spectatorCount": 0, "awayReturnBy": null } });
    assert_eq!(news.next().await.unwrap(), returned);
    after(&server, 30).await;
    assert_eq!(
        news.next().await.unwrap()["change"],
        "SIDE_LEFT",
        "one request is not for good"
    );
    let _socket = game.away.socket().await;
    after(&server, 100).await;
    assert_eq!(news.next().await.unwrap(), returned);
    assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");
    assert_ne!(
        game.read("result { ending }").await["result"]["ending"],
        "FORFEIT"
    );
    assert_eq!(
        (
            news.next().await,
            server.rows("SELECT FROM attendance").await
        ),
        (None, json!([]))
    );
}

#[tokio::test]
async fn a_side_that_stays_away_forfeits_but_not_for_an_outage() {
    let server = Server::start().await;
    let game = start(&server, "LIVE", 600).await;
    let socket = game.away.socket().await;
    server.update_presence().await;
    server.drop_socket(socket).await;

    server.clock.advance(TimeDelta::seconds(120));
    server
        .sql("UPDATE heartbeat SET beat_at = now() - interval '100 seconds'")
        .await
        .unwrap();
    service::operating::presence_updates::update_presence(&server.app)
        .await
        .unwrap();
    after(&server, 39).await;
    assert_eq!(game.turn().await["status"], "ACTIVE");
    after(&server, 30).await;
    assert_eq!(
        game.read("result { winner ending }").await["result"],
        json!({ "winner": "HOME", "ending": "FORFEIT" })
    );
}

#[tokio::test]
async fn if_both_sides_drop_together_nobody_loses() {
    let server = Server::start().await;
    let game = start(&server, "LIVE", 600).await;
    let sockets = [game.home.socket().await, game.away.socket().await];
    server.update_presence().await;
    for socket in sockets {
        server.drop_socket(socket).await;
    }
    after(&server, 62).await;
    assert_eq!(game.turn().await["status"], "ABANDONED");
}

#[tokio::test]
async fn spectators_are_counted_across_nodes_once_each_and_players_not_at_all() {
    let server = Server::start().await;
    let far = server.sibling(None).await;
    let game = start(&server, "LIVE", 600).await;
    let mut news = presence(&server, &game).await;
    let mut sockets = Vec::new();
    for client in [server.stranger(), far.stranger(), game.home.client.clone()] {
        let mut socket = client
            .socket()
            .await
            .subscribe("Board", json!({ "gameId": game.id }))
            .await;
        socket.next().await;
        socket.send(json!({ "type": "subscribe", "id": "2", "payload": contract("Board", json!({ "gameId": game.id })) })).await;
        socket.next().await;
        sockets.push(socket);
    }
    for (node, count) in [(&server, 1), (&far, 2)] {
        node.update_presence().await;
        assert_eq!(
            news.next().await.unwrap()["presence"]["spectatorCount"],
            count
        );
    }
    far.drop_socket(sockets.remove(1)).await;
    eventually("one has left", async || {
        far.update_presence().await;
        (game.read("presence { spectatorCount }").await["presence"]["spectatorCount"] == 1)
            .then_some(())
    })
    .await;
}
