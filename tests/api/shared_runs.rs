//! Spectators who ask the same share one run of their document, and nobody gets another's result.

use crate::support::*;

async fn runs(server: &Server) -> f64 {
    server.stranger().metrics().await["subscription_runs_total"]
}

/// Subscribes, and reads the first result.
async fn join(client: &Client, query: &str, variables: Value) -> Socket {
    let mut socket = client
        .socket()
        .await
        .start(json!({ "query": query, "variables": variables }))
        .await;
    socket.next().await.unwrap();
    socket
}

#[tokio::test]
async fn a_crowd_shares_a_run_and_each_manager_sees_their_own() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({ "visibility": "PRIVATE" }))
        .await
        .started()
        .await;
    let code = game.read("shareCode").await["shareCode"].take();
    let fan = server.register("fan").await;
    let query = "subscription ($id: ID!, $code: String) {
        gameState(gameId: $id, shareCode: $code) { sequence viewerSide shareCode home { standingOrders } }
    }";
    let stranger = server.stranger();
    let mut sockets = Vec::new();
    for client in [
        &game.home.client,
        &stranger,
        &fan.client,
        &stranger,
        &game.away.client,
    ] {
        sockets.push(join(client, query, json!({ "id": game.id, "code": code })).await);
    }
    let guess = json!({ "query": query, "variables": { "id": game.id, "code": "a guess" } });
    assert_eq!(
        fan.socket().await.start(guess).await.error().await,
        "FORBIDDEN"
    );

    for turns in 1..=3 {
        let sequence = game.play_plainly(1).await["sequence"].take();
        let sees = |side: Option<&str>| {
            let orders = (side == Some("HOME")).then_some("ALWAYS");
            json!({ "sequence": sequence, "viewerSide": side, "shareCode": side.map(|_| &code), "home": { "standingOrders": orders } })
        };
        for (socket, side) in sockets
            .iter_mut()
            .zip([Some("HOME"), None, None, None, Some("AWAY")])
        {
            assert_eq!(socket.next().await, Some(sees(side)));
        }
        assert_eq!(runs(&server).await, f64::from(3 * turns));
    }
}

#[tokio::test]
async fn a_field_that_asks_who_the_viewer_is_runs_for_each_user() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let umpire = server.register("umpire").await;
    server.appoint("umpire", Some("dynasty")).await;
    let query = format!(
        "subscription {{ gameState(gameId: {}) {{ league {{ viewerIsCommissioner }} }} }}",
        game.id
    );
    let mut sockets = [
        join(&umpire, &query, json!({})).await,
        join(&server.stranger(), &query, json!({})).await,
    ];
    game.play_plainly(1).await;
    for (socket, is_commissioner) in sockets.iter_mut().zip([true, false]) {
        assert_eq!(
            socket.next().await.unwrap()["league"]["viewerIsCommissioner"],
            is_commissioner
        );
    }
}

#[tokio::test]
async fn variables_keep_runs_apart_unless_they_only_say_where_to_start() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let stranger = server.stranger();
    let last = game.turn().await["sequence"].number();
    let query = "subscription ($id: ID!, $after: Int, $words: Boolean!) {
        gameEvents(gameId: $id, after: $after) { sequence ... on DecisionMade { commentary @include(if: $words) } }
    }";
    let mut sockets = Vec::new();
    for (behind, words) in [(1, true), (2, true), (1, false)] {
        let mut socket = join(
            &stranger,
            query,
            json!({ "id": game.id, "after": last - behind, "words": words }),
        )
        .await;
        for _ in 1..behind {
            socket.next().await;
        }
        sockets.push((socket, words));
    }
    assert_eq!(game.play_plainly(1).await["sequence"], last + 1);
    for (socket, words) in &mut sockets {
        let event = socket.next().await.unwrap();
        assert_eq!(
            (event["sequence"].number(), event["commentary"].is_string()),
            (last + 1, *words)
        );
    }
    assert_eq!(runs(&server).await, 2.0);
}

#[tokio::test]
async fn two_games_never_share_a_run() {
    let server = Server::start().await;
    let stranger = server.stranger();
    let games = Match::several(&stranger, 2).await;
    let mut boards = Vec::new();
    for game in &games {
        let mut board = stranger
            .socket()
            .await
            .subscribe("Board", json!({ "gameId": game.id }))
            .await;
        board.next().await;
        boards.push(board);
    }
    for (game, board) in games.iter().zip(&mut boards) {
        let turn = game.play_plainly(1).await;
        assert_eq!(board.next().await, Some(turn));
    }
}
