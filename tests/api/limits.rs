//! Requests that are too large, too deep or of the wrong shape.

use reqwest::{Method, StatusCode};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::support::*;

#[tokio::test]
async fn documents_that_would_crash_or_stall_the_server_are_refused_on_every_transport() {
    let server = Server::start().await;
    let fragments = |count: usize, spreads: usize| {
        let chain = (0..count).map(|number| {
            format!(
                "fragment F{number} on Query {{ {} }}",
                format!("...F{} ", number + 1).repeat(spreads)
            )
        });
        format!(
            "{} fragment F{count} on Query {{ __typename }}",
            chain.collect::<String>()
        )
    };
    let nested_games = |levels: usize| {
        format!(
            "{{ team(id: 1) {{ {} id {} }} }}",
            "games { nodes { home { team { ".repeat(levels),
            "} } } }".repeat(levels)
        )
    };
    for query in [
        format!(
            "{{ node(id: {}1{}) {{ id }} }}",
            "[".repeat(3000),
            "]".repeat(3000)
        ),
        format!("{{ ...F0 }} {}", fragments(24, 2)),
        format!("{{ __typename }} {}", fragments(1500, 1)),
        format!("{{ ...F0 }} {}", fragments(20_000, 1)),
        format!("query {} {{ __typename }}", "@a ".repeat(10_001)),
        format!(
            "{{ {} }}",
            (0..10_000)
                .map(|number| format!("a{number}: __typename "))
                .collect::<String>()
        ),
        format!(
            "{{ node(id: 1) {{ ...F }} }} fragment F on Team {{ {} id {} }}",
            "cards { nodes { team { ".repeat(4),
            "} } }".repeat(4)
        ),
        nested_games(4),
        nested_games(7),
        format!(
            "{{ league(slug: \"x\") {{ teams(first: 100) {{ nodes {{ cards(first: 100) {{ nodes {{ {} }} }} }} }} }} }}",
            "__typename ".repeat(100)
        ),
        format!(
            "{{ node(id: {}1{}) {{ id }} }}",
            "{a:".repeat(3000),
            "}".repeat(3000)
        ),
        format!("{{ node(id: [{}]) {{ id }} }}", "1 ".repeat(20_000)),
        format!("{{ {}: __typename }}", "a".repeat(60_000)),
        format!(
            "{{ __schema {{ types {{ {} name {} }} }} }}",
            "fields { type { ofType { ".repeat(5),
            "} } }".repeat(5)
        ),
    ] {
        assert_eq!(
            server.stranger().query(&query, json!({})).await.refusal(),
            "!QUERY_TOO_COMPLEX",
            "{query:.60}"
        );
        assert_eq!(
            server
                .stranger()
                .socket()
                .await
                .start(json!({ "query": query }))
                .await
                .error()
                .await,
            "QUERY_TOO_COMPLEX"
        );
        let mut events = server.stranger().events(json!({ "query": query })).await;
        assert_eq!(
            Reply(events.receive().await).refusal(),
            "!QUERY_TOO_COMPLEX"
        );
        assert_eq!(events.receive().await, "complete");
        // A URL cannot be longer.
        if query.len() < 30_000 {
            let by_get = server
                .stranger()
                .request(Method::GET, &format!("?query={}", query.replace(' ', "+")))
                .send()
                .await
                .unwrap();
            assert_eq!(
                Reply(by_get.json().await.unwrap()).refusal(),
                "!QUERY_TOO_COMPLEX"
            );
        }
    }
}

#[tokio::test]
async fn the_deepest_query_that_is_allowed_runs() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let query = format!(
        "{{ deck(id: {}) {{ {} team {{ league {{ slug }} }} {} }} }}",
        fox.deck,
        "startingPitcher { team { ... on Team { decks { ".repeat(5),
        "} } } }".repeat(5)
    );
    assert!(
        fox.query(&query, json!({}))
            .await
            .ok()
            .to_string()
            .contains("dynasty")
    );
}

#[tokio::test]
async fn errors_stay_small_whatever_they_quote() {
    let server = Server::start().await;
    let unknown_fields = format!(
        "{{ {} }}",
        (0..3000)
            .map(|number| format!("f{number} "))
            .collect::<String>()
    );
    let huge_mode = json!({ "deckId": "1", "opponentTeamId": "1", "mode": "é".repeat(500_000), "visibility": "PUBLIC" });
    for reply in [
        server.stranger().query(&unknown_fields, json!({})).await,
        server.stranger().call("Challenge", huge_mode).await,
    ] {
        assert_eq!(reply.0["errors"][0]["extensions"]["code"], "BAD_REQUEST");
        assert!(reply.0.to_string().len() < 20_000);
    }
}

#[tokio::test]
async fn a_malformed_request_gets_a_status_and_a_typed_error() {
    let server = Server::start().await;
    let stranger = server.stranger();
    let post = |kind: &str, body: String| {
        stranger
            .request(Method::POST, "")
            .header("content-type", kind)
            .body(body)
    };
    let json = |body: &str| post("application/json", body.into());
    for (request, status) in [
        (json("{"), StatusCode::BAD_REQUEST),
        (
            json(r#"[{"query": "{ __typename }"}]"#),
            StatusCode::BAD_REQUEST,
        ),
        (
            json(&format!(
                r#"{{"query": "{{ __typename }}", "variables": {{"a": {}}}}}"#,
                "[".repeat(3000)
            )),
            StatusCode::BAD_REQUEST,
        ),
        (
            json(r#"{"query": "subscription { gameState(gameId: 1) { id } }"}"#),
            StatusCode::BAD_REQUEST,
        ),
        (
            json(r#"{"query": "query A { __typename }", "operationName": "B"}"#),
            StatusCode::OK,
        ),
        (
            json(&" ".repeat((2 << 20) + 1)),
            StatusCode::PAYLOAD_TOO_LARGE,
        ),
        (
            post("text/plain", r#"{"query": "{ __typename }"}"#.into()),
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
        ),
        (
            stranger.request(Method::GET, "?query=mutation{__typename}"),
            StatusCode::METHOD_NOT_ALLOWED,
        ),
        (stranger.request(Method::GET, ""), StatusCode::BAD_REQUEST),
    ] {
        let response = request.send().await.unwrap();
        assert_eq!(response.status(), status);
        assert_eq!(
            Reply(response.json().await.unwrap()).refusal(),
            "!BAD_REQUEST"
        );
    }

    let get = stranger.request(Method::GET, r#"?query=query A{__typename} query B($s:String!){league(slug:$s){name}}&operationName=B&variables={"s":"classic"}"#);
    assert_eq!(
        Reply(get.send().await.unwrap().json().await.unwrap()).ok()["name"],
        "Classic"
    );
}

#[tokio::test]
async fn a_large_variable_cannot_be_copied_into_many_fields() {
    let server = Server::start().await;
    let aliases: String = (0..500)
        .map(|number| format!("a{number}: user(username: $name) {{ id }} "))
        .collect();
    let query = format!("query ($name: String!) {{ {aliases} }}");
    // The second time, the document has been parsed already.
    for _ in 0..2 {
        let reply = server
            .stranger()
            .query(&query, json!({ "name": "x".repeat(1 << 20) }))
            .await;
        assert_eq!(reply.refusal(), "!QUERY_TOO_COMPLEX");
        server
            .stranger()
            .query(&query, json!({ "name": "fox" }))
            .await
            .ok();
    }
}

#[tokio::test]
async fn a_client_that_sends_far_too_much_still_hears_why_it_is_refused() {
    let server = Server::start().await;
    let client = server.stranger();
    // Like many clients, this one reads nothing until it has sent everything.
    let address = url::Url::parse(&client.url).unwrap();
    let mut stream = tokio::net::TcpStream::connect(address.authority())
        .await
        .unwrap();
    let head = format!(
        "POST /graphql HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\r\n",
        50 << 20
    );
    stream
        .write_all(&[head.into_bytes(), vec![b' '; 50 << 20]].concat())
        .await
        .unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).await.unwrap();
    assert!(
        reply.starts_with("HTTP/1.1 413") && reply.contains("A body may have"),
        "{reply}"
    );

    let mut socket = client
        .socket()
        .await
        .start(json!({ "query": " ".repeat(10 << 20) }))
        .await;
    assert_eq!(socket.receive().await, json!({ "closed": 1009 }));
    let batch = client
        .post(json!(vec![json!({ "query": "{ __typename }" }); 10_000]))
        .await
        .unwrap();
    assert!(
        batch.0["errors"][0]["message"]
            .text()
            .starts_with("Send one request")
    );
}

#[tokio::test]
async fn directives_and_variables_cannot_be_used_to_fill_the_memory() {
    let server = Server::start().await;
    let client = server.stranger();
    let game = Match::live(&server.stranger()).await;
    let fields: String = (0..3000).map(|number| format!("a{number} ")).collect();
    let copied = format!("mutation {{ ... {} {{ {fields} }} }}", "@a ".repeat(3000));
    assert_eq!(
        client.query(&copied, json!({})).await.refusal(),
        "!BAD_REQUEST"
    );
    let unused = json!({ "list": vec![0; 500_000] });
    assert_eq!(
        client.query("{ __typename }", unused).await.refusal(),
        "!QUERY_TOO_COMPLEX"
    );

    let mut socket = client.socket().await;
    let heavy = contract(
        "Board",
        json!({ "gameId": game.id, "ballast": "x".repeat(1_500_000) }),
    );
    for (id, expected) in ["next", "next", "error"].into_iter().enumerate() {
        socket
            .send(json!({ "type": "subscribe", "id": id.to_string(), "payload": heavy }))
            .await;
        assert_eq!(socket.receive().await["type"], expected);
    }
}
