//! Requests that are too large, too deep or of the wrong shape.

use reqwest::{Method, StatusCode};

use crate::support::*;

#[tokio::test]
async fn documents_that_would_crash_or_stall_the_server_are_refused_on_both_transports() {
    let server = Server::start().await;
    let fragments = |count: usize, spreads: usize| {
        let chain = (0..count).map(|number| {
            format!(
                "fragment F{number} on Query {{ {} }}",
                format!("...F{} ", number + 1).repeat(spreads)
            )
        });
        format!("{} fragment F{count} on Query {{ __typename }}", chain.collect::<String>())
    };
    let nested_games = |levels: usize| {
        format!(
            "{{ team(id: 1) {{ {} id {} }} }}",
            "games { nodes { home { team { ".repeat(levels),
            "} } } }".repeat(levels)
        )
    };
    for query in [
        format!("{{ node(id: {}1{}) {{ id }} }}", "[".repeat(3000), "]".repeat(3000)),
        format!("{{ ...F0 }} {}", fragments(24, 2)),
        format!("{{ __typename }} {}", fragments(1500, 1)),
        format!("{{ ...F0 }} {}", fragments(20_000, 1)),
        format!("query {} {{ __typename }}", "@a ".repeat(10_001)),
        format!(
            "{{ {} }}",
            (0..10_000).map(|number| format!("a{number}: __typename ")).collect::<String>()
        ),
        format!(
            "{{ node(id: 1) {{ ...F }} }} fragment F on Team {{ {} id {} }}",
            "cards { nodes { team { ".repeat(4),
            "} } }".repeat(4)
        ),
        nested_games(4),
        nested_games(7),
    ] {
        assert_eq!(
            server.stranger().query(&query, json!({})).await.refusal(),
            "!QUERY_TOO_COMPLEX",
            "{query:.60}"
        );
        assert_eq!(
            server.stranger().socket().await.start(json!({ "query": query })).await.error().await,
            "QUERY_TOO_COMPLEX"
        );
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
    assert!(fox.query(&query, json!({})).await.ok().to_string().contains("dynasty"));
}

#[tokio::test]
async fn errors_stay_small_whatever_they_quote() {
    let server = Server::start().await;
    let unknown_fields =
        format!("{{ {} }}", (0..3000).map(|number| format!("f{number} ")).collect::<String>());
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
        stranger.request(Method::POST, "").header("content-type", kind).body(body)
    };
    let json = |body: &str| post("application/json", body.into());
    for (request, status) in [
        (json("{"), StatusCode::BAD_REQUEST),
        (json(r#"[{"query": "{ __typename }"}]"#), StatusCode::BAD_REQUEST),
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
        (json(r#"{"query": "query A { __typename }", "operationName": "B"}"#), StatusCode::OK),
        (json(&" ".repeat((2 << 20) + 1)), StatusCode::PAYLOAD_TOO_LARGE),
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
        assert_eq!(Reply(response.json().await.unwrap()).refusal(), "!BAD_REQUEST");
    }

    let get = stranger.request(Method::GET, r#"?query=query A{__typename} query B($s:String!){league(slug:$s){name}}&operationName=B&variables={"s":"classic"}"#);
    assert_eq!(Reply(get.send().await.unwrap().json().await.unwrap()).ok()["name"], "Classic");
}
