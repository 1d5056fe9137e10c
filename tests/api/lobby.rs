use chrono::TimeDelta;

use crate::support::*;

async fn accept(game: &Match, client: &Client, deck: &Value) -> Reply {
    client
        .call("Accept", json!({ "gameId": game.id, "deckId": deck }))
        .await
}

async fn ready(game: &Match, client: &Client, nonce: Option<&str>) -> Reply {
    client
        .call("Ready", json!({ "gameId": game.id, "nonce": nonce }))
        .await
}

#[tokio::test]
async fn a_live_game_starts_when_both_sides_are_ready() {
    let server = Server::start().await;
    let home = server.register("home").await;
    let away = server.register("away").await;
    let challenge = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE", "visibility": "PUBLIC" });
    let pending = home.call("Challenge", challenge).await.ok()["game"].take();
    let game = Match {
        home,
        away,
        id: pending["id"].clone(),
    };
    assert_eq!(
        pending,
        json!({ "id": game.id, "status": "PENDING", "sequence": 0, "inning": 1, "half": "TOP", "outs": 0, "score": { "home": 0, "away": 0 }, "decision": null })
    );

    let challenges = game.away.query("{ viewer { teams { games(status: PENDING) { nodes { id home { name } away { hasAccepted } } } } } }", json!({})).await.ok();
    assert_eq!(
        challenges["teams"][0]["games"]["nodes"],
        json!([{ "id": game.id, "home": { "name": "home" }, "away": { "hasAccepted": false } }])
    );

    assert_eq!(
        ready(&game, &game.away, None).await.refusal(),
        "GAME_NOT_ACCEPTED at gameId"
    );
    assert_eq!(
        ready(&game, &game.home, Some("h")).await.ok()["game"]["status"],
        "PENDING"
    );
    let accepted = accept(&game, &game.away, &game.away.deck).await.ok();
    assert_eq!(
        (&accepted["game"]["status"], &accepted),
        (
            &json!("PENDING"),
            &accept(&game, &game.away, &game.away.deck).await.ok()
        )
    );

    let started = ready(&game, &game.away, Some("a")).await.ok()["game"].take();
    assert_eq!(
        [
            &started["status"],
            &started["decision"]["side"],
            &started["decision"]["kind"]
        ],
        ["ACTIVE", "HOME", "DEFENCE"]
    );
    assert_eq!(
        started["decision"]["deadline"].time(),
        server.clock.now() + TimeDelta::seconds(15 + 120)
    );
    assert_eq!(
        game.read("dice { homeNonce awayNonce }").await["dice"],
        json!({ "homeNonce": "h", "awayNonce": "a" })
    );
    assert_eq!(
        json!(game.history().await).each("/__typename"),
        [
            "SideReadied",
            "GameAccepted",
            "SideReadied",
            "GameStarted",
            "HalfStarted"
        ]
    );
}

#[tokio::test]
async fn sides_that_are_ready_at_the_same_moment_start_one_game() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({})).await;
    accept(&game, &game.away, &game.away.deck).await.ok();
    let both = [&game.home, &game.away]
        .repeat(4)
        .into_iter()
        .map(|manager| ready(&game, manager, None));
    for reply in futures_util::future::join_all(both).await {
        reply.ok();
    }
    assert_eq!(
        json!(game.history().await).each("/__typename"),
        [
            "GameAccepted",
            "SideReadied",
            "SideReadied",
            "GameStarted",
            "HalfStarted"
        ]
    );
}

#[tokio::test]
async fn an_async_game_starts_on_acceptance_with_a_day_to_decide() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({ "mode": "ASYNC" })).await;
    let started = accept(&game, &game.away, &game.away.deck).await.ok()["game"].take();
    assert_eq!(
        (&started["status"], started["decision"]["deadline"].time()),
        (&json!("ACTIVE"), server.clock.now() + TimeDelta::hours(24))
    );
}

#[tokio::test]
async fn a_bad_challenge_is_refused() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let old = server.stranger().register("old", "classic").await;
    let before = server.snapshot().await;
    for (field, value, expected) in [
        ("deckId", owl.deck.clone(), "DECK_NOT_OWNED at deckId"),
        ("deckId", fox.team.clone(), "DECK_NOT_FOUND at deckId"),
        (
            "computerLevel",
            json!("HARD"),
            "INVALID_INPUT at computerLevel",
        ),
        ("nonce", json!("?"), "INVALID_NONCE at nonce"),
        (
            "opponentTeamId",
            fox.team.clone(),
            "INVALID_OPPONENT at opponentTeamId",
        ),
        (
            "opponentTeamId",
            old.team,
            "INVALID_OPPONENT at opponentTeamId",
        ),
        (
            "opponentTeamId",
            json!("\0"),
            "TEAM_NOT_FOUND at opponentTeamId",
        ),
        ("mode", json!("VS_AI"), "INVALID_OPPONENT at opponentTeamId"),
        (
            "clock",
            json!({ "decisionSeconds": 0 }),
            "INVALID_INPUT at clock.decisionSeconds",
        ),
        (
            "clock",
            json!({ "decisionSeconds": 5, "bankSeconds": i32::MAX }),
            "INVALID_INPUT at clock.bankSeconds",
        ),
        (
            "idempotencyKey",
            json!("\0"),
            "INVALID_INPUT at idempotencyKey",
        ),
    ] {
        let mut input = json!({ "deckId": fox.deck, "opponentTeamId": owl.team, "mode": "LIVE", "idempotencyKey": "key" });
        input[field] = value;
        assert_eq!(
            fox.mutate("gameCreate", input, "").await.refusal(),
            expected
        );
    }
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn a_repeated_creation_gives_the_first_game() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let create = async || {
        fox.mutate(
            "gameCreate",
            json!({ "deckId": fox.deck, "mode": "VS_AI", "idempotencyKey": "once" }),
            "game { id }",
        )
        .await
        .ok()
    };
    let (first, second) = tokio::join!(create(), create());
    fox.mutate("deckDelete", json!({ "deckId": fox.deck }), "")
        .await
        .ok();
    assert_eq!(create().await, first);
    assert_eq!(
        (first, server.rows("SELECT FROM games").await.list().len()),
        (second, 1)
    );
}

#[tokio::test]
async fn only_the_right_side_acts_in_the_lobby() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({})).await;
    let other = server.register("other").await;
    let before = server.snapshot().await;
    let id = json!({ "gameId": game.id });
    assert_eq!(
        accept(&game, &game.home, &game.home.deck).await.refusal(),
        "!FORBIDDEN"
    );
    assert_eq!(
        accept(&game, &other, &other.deck).await.refusal(),
        "!FORBIDDEN"
    );
    assert_eq!(
        accept(&game, &game.away, &game.home.deck).await.refusal(),
        "DECK_NOT_OWNED at deckId"
    );
    assert_eq!(
        ready(&game, &game.home, Some("a:b")).await.refusal(),
        "INVALID_NONCE at nonce"
    );
    assert_eq!(
        game.away
            .mutate("gameCancel", id.clone(), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    assert_eq!(
        game.home
            .mutate("gameDecline", id.clone(), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    assert_eq!(
        game.home.mutate("gameConcede", id, "").await.refusal(),
        "GAME_NOT_ACTIVE at gameId"
    );
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn a_declined_game_is_over() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({})).await;
    let watching = server
        .stranger()
        .socket()
        .await
        .subscribe("Watch", json!({ "gameId": game.id }))
        .await;
    assert_eq!(
        game.away
            .mutate(
                "gameDecline",
                json!({ "gameId": game.id }),
                "game { status }"
            )
            .await
            .ok()["game"]["status"],
        "ABANDONED"
    );
    assert_eq!(
        watching.until_complete().await,
        [json!({ "__typename": "GameAbandoned", "sequence": 1 })]
    );
    assert_eq!(
        accept(&game, &game.away, &game.away.deck).await.refusal(),
        "GAME_NOT_PENDING at gameId"
    );
    assert_eq!(
        ready(&game, &game.home, None).await.refusal(),
        "GAME_NOT_ACTIVE at gameId"
    );
}

#[tokio::test]
async fn decks_are_checked_again_at_the_start() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({})).await;
    accept(&game, &game.away, &game.away.deck).await.ok();
    ready(&game, &game.home, None).await.ok();
    game.home
        .mutate("deckDelete", json!({ "deckId": game.home.deck }), "")
        .await
        .ok();
    assert_eq!(
        ready(&game, &game.away, None).await.refusal(),
        "INVALID_DECK"
    );
    assert_eq!(
        game.home
            .mutate(
                "gameCancel",
                json!({ "gameId": game.id }),
                "game { status }"
            )
            .await
            .ok()["game"]["status"],
        "ABANDONED"
    );
}
