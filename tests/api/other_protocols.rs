//! The older `graphql-ws` protocol, a token on a socket's upgrade, and Apollo's multipart subscriptions.

use reqwest::Method;

use crate::support::*;

const MULTIPART: &str =
    r#"multipart/mixed;boundary="graphql";subscriptionSpec=1.0,application/json"#;

fn start(id: &str, query: &str) -> Value {
    json!({ "type": "start", "id": id, "payload": { "query": query } })
}

fn states_of(game: &Match) -> String {
    format!(
        "subscription {{ gameState(gameId: {}) {{ status }} }}",
        game.id
    )
}

/// Skips the older protocol's keep-alives.
async fn next_message(socket: &mut Socket) -> Value {
    loop {
        let message = socket.receive().await;
        if message["type"] != "ka" {
            return message;
        }
    }
}

async fn legacy_socket(client: &Client) -> Socket {
    let mut socket = Socket::try_open_as(client, "graphql-ws", None)
        .await
        .unwrap();
    socket.init(client).await;
    assert_eq!(socket.receive().await, json!({ "type": "connection_ack" }));
    assert_eq!(socket.receive().await, json!({ "type": "ka" }));
    socket
}

#[tokio::test]
async fn the_older_protocol_runs_stops_and_refuses_operations_in_its_own_words() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let mut socket = legacy_socket(&game.home).await;

    socket.send(start("1", "{ viewer { username } }")).await;
    let data = json!({ "data": { "viewer": { "username": "home" } } });
    assert_eq!(
        next_message(&mut socket).await,
        json!({ "type": "data", "id": "1", "payload": data })
    );
    assert_eq!(
        next_message(&mut socket).await,
        json!({ "type": "complete", "id": "1" })
    );

    socket.send(start("2", "{ nonsense }")).await;
    let error = next_message(&mut socket).await;
    assert_eq!(
        [&error["type"], &error["payload"]["extensions"]["code"]],
        ["error", "BAD_REQUEST"]
    );

    socket.send(start("3", &states_of(&game))).await;
    assert_eq!(
        next_message(&mut socket).await["payload"]["data"]["gameState"]["status"],
        "ACTIVE"
    );
    socket.send(json!({ "type": "stop", "id": "3" })).await;
    assert_eq!(
        next_message(&mut socket).await,
        json!({ "type": "complete", "id": "3" })
    );
    socket.send(json!({ "type": "connection_terminate" })).await;
    assert_eq!(next_message(&mut socket).await, json!({ "closed": 1000 }));
}

#[tokio::test]
async fn the_older_protocol_has_the_same_limits() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let mut socket = legacy_socket(&server.stranger()).await;
    for id in 0..=100 {
        socket.send(start(&id.to_string(), &states_of(&game))).await;
    }
    let refused = eventually("an operation is refused", async || {
        Some(socket.receive().await).filter(|message| message["type"] == "error")
    })
    .await;
    assert_eq!(
        [&refused["id"], &refused["payload"]["extensions"]["code"]],
        ["100", "QUERY_TOO_COMPLEX"]
    );

    let mut early = Socket::try_open_as(&server.stranger(), "graphql-ws", None)
        .await
        .unwrap();
    early.send(start("1", "{ __typename }")).await;
    assert_eq!(early.receive().await, json!({ "closed": 4401 }));

    let mut forged = Socket::try_open_as(&server.stranger(), "graphql-ws", None)
        .await
        .unwrap();
    forged
        .init(&server.stranger().with_token(&json!("nonsense")))
        .await;
    assert_eq!(forged.receive().await["type"], "connection_error");
    assert_eq!(forged.receive().await, json!({ "closed": 4403 }));
}

#[tokio::test]
async fn a_token_on_the_upgrade_counts_unless_the_first_message_has_its_own() {
    let server = Server::start().await;
    let stranger = server.stranger();
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let header = format!("Bearer {}", fox.token.as_ref().unwrap());
    for (header, first_message, expected) in [
        (header.as_str(), &stranger, json!("fox")),
        (&header, &owl.client, json!("owl")),
        // A browser sends this to a proxy that asks for a password.
        ("Basic Zm94OmZveA==", &stranger, Value::Null),
    ] {
        let opened = Socket::try_open_as(&stranger, "graphql-transport-ws", Some(header));
        let mut socket = opened.await.unwrap();
        socket.init(first_message).await;
        assert_eq!(socket.receive().await["type"], "connection_ack");
        let mut socket = socket
            .start(json!({ "query": "{ viewer { username } }" }))
            .await;
        assert_eq!(
            socket.receive().await["payload"]["data"]["viewer"]["username"],
            expected
        );
    }

    let opened = Socket::try_open_as(&stranger, "graphql-transport-ws", Some("Bearer nonsense"));
    let mut socket = opened.await.unwrap();
    socket.init(&stranger).await;
    assert_eq!(socket.receive().await, json!({ "closed": 4403 }));
}

async fn subscribe_in_parts(client: &Client, query: &str) -> reqwest::Response {
    let request = client.request(Method::POST, "").header("accept", MULTIPART);
    let request = request.header("accept-encoding", "gzip");
    request
        .json(&json!({ "query": query }))
        .send()
        .await
        .unwrap()
}

/// Reads the rest of a multipart reply, and gives its parts without the heartbeats.
async fn parts_of(start: &[u8], response: reqwest::Response) -> Value {
    let body = String::from_utf8([start, &response.bytes().await.unwrap()].concat()).unwrap();
    let parts = body
        .strip_suffix("\r\n--graphql--\r\n")
        .expect("it has no closing boundary");
    let parts = parts
        .split("\r\n--graphql\r\ncontent-type: application/json\r\n\r\n")
        .skip(1);
    let parts = parts.map(|part| serde_json::from_str::<Value>(part).unwrap());
    parts.filter(|part| *part != json!({})).collect()
}

#[tokio::test]
async fn a_multipart_subscription_sends_each_result_at_once_and_closes_after_the_last() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let mut response = subscribe_in_parts(&server.stranger(), &states_of(&game)).await;
    assert!(
        response.headers()["content-type"]
            .to_str()
            .unwrap()
            .starts_with("multipart/mixed;")
    );
    assert!(!response.headers().contains_key("content-encoding"));
    let mut start = Vec::new();
    while !start.ends_with(b"\"ACTIVE\"}}}}\r\n--graphql") {
        start.extend(response.chunk().await.unwrap().unwrap());
    }
    game.concede().await;
    let parts = parts_of(&start, response).await;
    assert_eq!(
        parts.each("/payload/data/gameState/status"),
        ["ACTIVE", "COMPLETED"]
    );
}

#[tokio::test]
async fn a_multipart_subscription_that_fails_or_is_cut_off_says_so() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let unknown = subscribe_in_parts(
        &game.home,
        r#"subscription { gameState(gameId: "none") { id } }"#,
    )
    .await;
    assert_eq!(
        parts_of(&[], unknown)
            .await
            .each("/errors/0/extensions/code"),
        ["BAD_USER_INPUT"]
    );

    let response = subscribe_in_parts(&game.home, &states_of(&game)).await;
    let input = json!({ "refreshToken": game.home.refresh_token });
    game.home.mutate("accountSignOut", input, "").await.ok();
    let parts = parts_of(&[], response).await;
    let last = parts.list().last().unwrap();
    assert_eq!(last["payload"], Value::Null);
    assert_eq!(last["errors"][0]["extensions"]["code"], "UNAVAILABLE");
}
