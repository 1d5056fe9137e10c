//! The `graphql-transport-ws` protocol.

use crate::support::*;

fn subscribe(id: &str, query: &str) -> Value {
    json!({ "type": "subscribe", "id": id, "payload": { "query": query } })
}

fn board(game: &Match) -> String {
    format!(
        "subscription {{ gameState(gameId: {}) {{ sequence }} }}",
        game.id
    )
}

#[tokio::test]
async fn a_breach_of_the_protocol_closes_the_socket_with_its_code() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let init = json!({ "type": "connection_init" });
    for (messages, code) in [
        (vec![json!("nonsense")], 4400),
        (
            vec![init.clone(), json!({ "type": "subscribe", "id": "1" })],
            4400,
        ),
        (vec![subscribe("1", "{ __typename }")], 4401),
        (
            vec![
                json!({ "type": "connection_init", "payload": { "authorization": "Bearer nonsense" } }),
            ],
            4403,
        ),
        (
            vec![
                init.clone(),
                subscribe("1", &board(&game)),
                subscribe("1", &board(&game)),
            ],
            4409,
        ),
        (vec![init.clone(), init], 4429),
    ] {
        let mut socket = Socket::open(&server.stranger()).await;
        for message in messages {
            socket.send(message).await;
        }
        assert_eq!(
            eventually("the socket closes", async || {
                socket.receive().await["closed"].as_i64()
            })
            .await,
            code
        );
    }
}

#[tokio::test]
async fn a_socket_answers_pings_and_queries_and_survives_a_bad_one() {
    let server = Server::start().await;
    let mut socket = server.register("fox").await.socket().await;
    socket.send(json!({ "type": "ping" })).await;
    assert_eq!(socket.receive().await, json!({ "type": "pong" }));
    for query in ["{ nonsense }", "subscription { nonsense }", "{"] {
        socket.send(subscribe("1", query)).await;
        let error = socket.receive().await;
        assert_eq!(
            [&error["type"], &error["payload"][0]["extensions"]["code"]],
            ["error", "BAD_REQUEST"]
        );
    }
    assert_eq!(
        socket
            .start(json!({ "query": "{ viewer { username } }" }))
            .await
            .until_complete()
            .await,
        [json!({ "username": "fox" })]
    );
}

#[tokio::test]
async fn a_socket_runs_so_many_operations_and_completing_one_makes_room() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let mut socket = server.stranger().socket().await;
    for id in 0..=100 {
        socket.send(subscribe(&id.to_string(), &board(&game))).await;
        assert_eq!(
            socket.receive().await["type"],
            if id < 100 { "next" } else { "error" }
        );
    }
    socket.send(json!({ "type": "complete", "id": "7" })).await;
    socket.send(subscribe("7", &board(&game))).await;
    assert_eq!(socket.receive().await["type"], "next");

    server.shutdown.cancel();
    assert_eq!(socket.receive().await, json!({ "closed": 1012 }));
}

#[tokio::test]
async fn a_clients_close_is_answered() {
    let server = Server::start().await;
    let mut socket = server.stranger().socket().await;
    socket.close().await;
    assert_eq!(socket.receive().await, json!({ "closed": 1000 }));
}

#[tokio::test]
async fn a_socket_closes_when_its_own_token_stops_working() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let mut owl = server.register("owl").await;
    let mut signed_out = fox.socket().await;
    let mut expired = owl.socket().await;
    fox.mutate(
        "accountSignOut",
        json!({ "refreshToken": fox.refresh_token }),
        "",
    )
    .await
    .ok();
    assert_eq!(signed_out.receive().await, json!({ "closed": 4403 }));

    server.clock.advance(chrono::TimeDelta::minutes(10));
    owl.renew().await;
    let staying = [owl.socket().await, server.stranger().socket().await];
    server.clock.advance(chrono::TimeDelta::minutes(5));
    assert_eq!(expired.receive().await, json!({ "closed": 4403 }));
    for mut socket in staying {
        socket.send(json!({ "type": "ping" })).await;
        assert_eq!(socket.receive().await, json!({ "type": "pong" }));
    }
}

#[tokio::test]
async fn a_user_may_hold_so_many_sockets_and_event_streams() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let stream = async || game.home.events(json!({ "query": board(&game) })).await;
    let held = stream().await;
    let mut sockets = Vec::new();
    for _ in 1..20 {
        sockets.push(game.home.socket().await);
    }
    let mut extra = Socket::open(&game.home).await;
    extra.init(&game.home).await;
    assert_eq!(
        (extra.receive().await, stream().await.status()),
        (json!({ "closed": 1013 }), 429)
    );
    game.away.socket().await;

    drop(held);
    eventually("a place comes free", async || {
        (stream().await.status() == 200).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_socket_that_never_says_hello_is_closed() {
    let server = Server::start().await;
    assert_eq!(
        Socket::open(&server.stranger()).await.receive().await,
        json!({ "closed": 4408 })
    );
}
