//! Open games and share links, lineups in the lobby, chat, rematches, and lists of games.

use chrono::TimeDelta;

use crate::support::*;

async fn post(manager: &Manager, visibility: &str) -> Value {
    let input = json!({ "deckId": manager.deck, "mode": "LIVE", "visibility": visibility });
    manager
        .mutate(
            "gameCreate",
            input,
            "game { id isOpen shareCode url away { name } }",
        )
        .await
        .ok()["game"]
        .take()
}

async fn accept(manager: &Manager, game: &Value, share_code: &Value) -> Reply {
    let input = json!({ "gameId": game["id"], "deckId": manager.deck, "shareCode": share_code });
    manager
        .mutate("gameAccept", input, "game { isOpen away { name } }")
        .await
}

#[tokio::test]
async fn an_open_game_is_listed_and_goes_to_one_taker() {
    let server = Server::start().await;
    let host = server.register("host").await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let game = post(&host, "PUBLIC").await;
    assert_eq!(
        [&game["isOpen"], &game["away"]["name"]],
        [&json!(true), &json!("Open seat")]
    );
    let listed = async || {
        fox.read_team("league { openGames { nodes { id } } }").await["league"]["openGames"]["nodes"]
            .each("/id")
    };
    assert_eq!(listed().await, [game["id"].clone()]);

    let outsider = server.stranger().register("outsider", "classic").await;
    assert_eq!(
        accept(&outsider, &game, &Value::Null).await.refusal(),
        "WRONG_LEAGUE at deckId"
    );
    assert_eq!(
        accept(&host, &game, &Value::Null).await.refusal(),
        "INVALID_OPPONENT at deckId"
    );
    accept(&fox, &game, &Value::Null).await.ok();
    fox.mutate("gameDecline", json!({ "gameId": game["id"] }), "")
        .await
        .ok();
    assert_eq!(listed().await, [game["id"].clone()]);
    let (first, second) = tokio::join!(
        accept(&fox, &game, &Value::Null),
        accept(&owl, &game, &Value::Null)
    );
    let mut refusals = [first.refusal(), second.refusal()];
    refusals.sort();
    assert_eq!(refusals, ["", "GAME_NOT_PENDING at gameId"]);
    assert_eq!(listed().await, [""; 0]);
}

#[tokio::test]
async fn a_share_code_opens_a_private_game_and_its_seat() {
    let server = Server::start().await;
    let host = server.register("host").await;
    let fox = server.register("fox").await;
    let game = post(&host, "PRIVATE").await;
    let id = &game["id"];
    let code = &game["shareCode"];
    assert!(
        game["url"]
            .text()
            .ends_with(&format!("/games/{}#share={}", id.text(), code.text()))
    );
    assert_eq!(
        accept(&fox, &game, &json!("a guess")).await.refusal(),
        "!FORBIDDEN"
    );
    assert_eq!(
        accept(&fox, &game, code).await.ok()["game"],
        json!({ "isOpen": false, "away": { "name": "fox" } })
    );

    let query = format!(
        "subscription {{ gameState(gameId: {id}, shareCode: {code}) {{ status shareCode chat {{ totalCount }} }} }}"
    );
    let mut socket = server
        .stranger()
        .socket()
        .await
        .start(json!({ "query": query }))
        .await;
    assert_eq!(
        socket.next().await.unwrap(),
        json!({ "status": "PENDING", "shareCode": null, "chat": null })
    );
}

#[tokio::test]
async fn a_lobby_that_never_starts_is_called_off() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let mut game = Match::challenge(&server.stranger(), json!({})).await;
    assert_eq!(
        game.read("lobbyDeadline").await["lobbyDeadline"].time() - server.clock.now(),
        TimeDelta::hours(1)
    );
    server.advance(TimeDelta::hours(1)).await;
    game.home.renew().await;
    eventually("it lapses", async || {
        (game.turn().await["status"] == "ABANDONED").then_some(())
    })
    .await;
    assert_eq!(
        json!(game.history().await).each("/__typename"),
        ["GameAbandoned"]
    );
}

#[tokio::test]
async fn a_lineup_is_adjusted_for_one_game_until_its_side_is_ready() {
    let server = Server::start().await;
    let game = Match::challenge_in("classic", &server.stranger(), json!({})).await;
    let deck = async || {
        game.home.read(&game.home.deck, "Deck", "cards { id template { kind } } startingPitcher { id } lineup { card { id } position }").await
    };
    let before = deck().await;
    let shown = "home { lobbyLineup { startingPitcher { id } lineup { card { id } } } }";
    let is_other_arm = |card: &&Value| {
        card["template"]["kind"] == "PITCHER" && card["id"] != before["startingPitcher"]["id"]
    };
    let starter = &before["cards"].list().iter().find(is_other_arm).unwrap()["id"];
    let reversed: Vec<_> = before["lineup"]
        .list()
        .iter()
        .rev()
        .map(|entry| json!({ "cardId": entry["card"]["id"], "position": entry["position"] }))
        .collect();
    let set = async |mut input: Value| {
        input["gameId"] = game.id.clone();
        game.home.mutate("gameLineupSet", input, "").await
    };
    assert!(
        set(json!({ "lineup": reversed[1..] }))
            .await
            .refusal()
            .contains("INVALID_LINEUP_SIZE at lineup")
    );
    set(json!({ "lineup": reversed })).await.ok();
    set(json!({ "startingPitcherId": starter })).await.ok();

    assert_eq!(
        game.away.read(&game.id, "Game", shown).await["home"]["lobbyLineup"],
        Value::Null
    );
    game.away
        .call(
            "Accept",
            json!({ "gameId": game.id, "deckId": game.away.deck }),
        )
        .await
        .ok();
    let lineup = game.away.read(&game.id, "Game", shown).await["home"]["lobbyLineup"].take();
    assert_eq!(
        [
            &lineup["startingPitcher"]["id"],
            &lineup["lineup"][0]["card"]["id"]
        ],
        [starter, starter]
    );
    game.home
        .call("Ready", json!({ "gameId": game.id }))
        .await
        .ok();
    assert_eq!(
        set(json!({ "lineup": reversed })).await.refusal(),
        "GAME_NOT_PENDING at gameId"
    );

    game.away
        .call("Ready", json!({ "gameId": game.id }))
        .await
        .ok();
    let played = game.read("home { lineup { player { cardId } } }").await["home"]["lineup"]
        .each("/player/cardId");
    assert_eq!(
        (played, deck().await),
        (lineup["lineup"].each("/card/id"), before)
    );
}

#[tokio::test]
async fn chat_is_for_the_managers_in_order_and_resumes() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({})).await;
    let other = server.register("other").await;
    let say = async |manager: &Manager, text: &str| {
        manager.mutate("chatMessageSend", json!({ "gameId": game.id, "text": text, "idempotencyKey": text.len().to_string() }), "message { number }").await
    };
    for _ in 0..2 {
        assert_eq!(say(&game.home, "Hello").await.ok()["message"]["number"], 1);
    }
    say(&game.away, "<b>Hi</b>").await.ok();
    let query = format!(
        "subscription {{ gameChat(gameId: {}, after: 1) {{ number text author {{ username }} }} }}",
        game.id
    );
    let mut socket = server.follow(&game.home, &query).await;
    assert_eq!(
        socket.next().await.unwrap(),
        json!({ "number": 2, "text": "<b>Hi</b>", "author": { "username": "away" } })
    );
    let (a, b) = tokio::join!(say(&game.home, "Ready?"), say(&game.away, "Yes"));
    assert_eq!((a.refusal(), b.refusal()), (String::new(), String::new()));
    assert_eq!(
        [
            socket.next().await.unwrap()["number"].take(),
            socket.next().await.unwrap()["number"].take()
        ],
        [3, 4]
    );

    assert_eq!(say(&other, "Me too").await.refusal(), "!FORBIDDEN");
    assert_eq!(
        other
            .socket()
            .await
            .start(json!({ "query": query }))
            .await
            .error()
            .await,
        "FORBIDDEN"
    );
    for text in [" ", &"x".repeat(501)] {
        assert_eq!(
            say(&game.home, text).await.refusal(),
            "INVALID_INPUT at text"
        );
    }
    assert_eq!(
        game.read("chat(after: \"3\") { totalCount nodes { number } }")
            .await["chat"],
        json!({ "totalCount": 4, "nodes": [{ "number": 4 }] })
    );
}

#[tokio::test]
async fn a_game_has_one_rematch_however_both_sides_ask() {
    let server = Server::start().await;
    let game = Match::challenge(
        &server.stranger(),
        json!({ "isRanked": true, "clock": { "decisionSeconds": 40 } }),
    )
    .await
    .started()
    .await;
    let fields = "game { id isRanked clock { decisionSeconds } rematchOfId }";
    let ask = async |manager: &Manager| {
        manager
            .mutate("gameRematch", json!({ "gameId": game.id }), fields)
            .await
    };
    assert_eq!(
        ask(&game.away).await.refusal(),
        "GAME_NOT_COMPLETED at gameId"
    );
    game.concede().await;

    let (first, second, third) = tokio::join!(ask(&game.away), ask(&game.home), ask(&game.away));
    let rematch = first.ok()["game"].take();
    assert_eq!(
        [&second.ok()["game"], &third.ok()["game"]],
        [&rematch, &rematch]
    );
    assert_eq!(
        rematch,
        json!({ "id": rematch["id"], "isRanked": true, "clock": { "decisionSeconds": 40 }, "rematchOfId": game.id })
    );
    assert_eq!(
        game.read("rematch { id away { hasAccepted } }").await["rematch"],
        json!({ "id": rematch["id"], "away": { "hasAccepted": true } })
    );
}

#[tokio::test]
async fn lists_show_my_games_those_that_wait_on_me_and_those_in_play() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({})).await;
    let counts = async |game: &Match| {
        let query = "{ viewer { all: games { totalCount } waiting: games(waitingOnMe: true) { totalCount } } liveGames { totalCount } }";
        let home = game.home.query(query, json!({})).await.0;
        let away = game.away.query(query, json!({})).await.0;
        [
            &home["data"]["viewer"]["all"],
            &home["data"]["viewer"]["waiting"],
            &away["data"]["viewer"]["waiting"],
            &home["data"]["liveGames"],
        ]
        .map(|list| list["totalCount"].number())
    };
    assert_eq!(counts(&game).await, [1, 0, 1, 0]);
    let game = game.started().await;
    assert_eq!(counts(&game).await, [1, 1, 0, 1]);
    game.play_plainly(1).await;
    assert_eq!(counts(&game).await, [1, 0, 1, 1]);
    game.concede().await;
    game.home
        .mutate(
            "gameCreate",
            json!({ "deckId": game.home.deck, "mode": "VS_AI", "visibility": "PRIVATE" }),
            "",
        )
        .await
        .ok();
    assert_eq!(counts(&game).await, [2, 1, 0, 0]);
}
