//! What the HTTP transport adds to the audit: event streams, persisted queries, CORS and compression.

use api::CorsOrigins;
use chrono::TimeDelta;
use reqwest::Method;
use sha2::{Digest, Sha256};

use crate::support::*;

#[tokio::test]
async fn the_accept_header_picks_the_kind_of_reply_and_its_status() {
    let server = Server::start().await;
    for (accept, status, kind) in [
        ("*/*", 200, "application/json"),
        (
            "application/graphql-response+json, application/json, text/event-stream",
            400,
            "application/graphql-response+json",
        ),
        (
            "application/graphql-response+json;q=0.5, application/json",
            200,
            "application/json",
        ),
        ("text/event-stream", 200, "text/event-stream"),
        (
            "application/xml, application/json;q=0",
            406,
            "application/json",
        ),
    ] {
        let request = server
            .stranger()
            .request(Method::GET, "?query={nonsense}")
            .header("accept", accept);
        let response = request.send().await.unwrap();
        assert_eq!(response.status(), status, "{accept}");
        assert_eq!(
            response.headers()["content-type"],
            format!("{kind}; charset=utf-8")
        );
        let body = response.text().await.unwrap();
        assert!(
            body.contains("BAD_REQUEST") && !body.contains("\"data\""),
            "{body}"
        );
    }
}

#[tokio::test]
async fn no_mutation_runs_by_get_or_without_its_variables() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let buy = "packBuy(input: { teamId: $team, kind: STANDARD }) { pack { id } }";
    let before = server.snapshot().await;
    let by_get = fox.request(
        Method::GET,
        &format!("?query=mutation($team:ID={}){{{buy}}}", fox.team),
    );
    assert_eq!(
        by_get
            .header("accept", "text/event-stream")
            .send()
            .await
            .unwrap()
            .status(),
        405
    );
    let two = format!(
        "mutation ($team: ID!, $pack: ID!) {{ {buy} packOpen(input: {{ packId: $pack }}) {{ cards {{ id }} }} }}"
    );
    assert_eq!(
        fox.query(&two, json!({ "team": fox.team })).await.refusal(),
        "!BAD_REQUEST"
    );
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn an_event_stream_carries_a_whole_game() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let mut events = server
        .stranger()
        .events(contract("Watch", json!({ "gameId": game.id })))
        .await;
    game.play_plainly(6).await;
    game.concede().await;
    for event in game.history().await {
        assert_eq!(events.receive().await["data"]["gameEvents"], event);
    }
    assert_eq!(
        [events.receive().await, events.receive().await],
        [json!("complete"), Value::Null]
    );
}

#[tokio::test]
async fn an_event_stream_is_cut_when_its_token_expires_or_the_server_stops() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let board = contract("Board", json!({ "gameId": game.id }));
    let mut streams = [
        game.home.events(board.clone()).await,
        server.stranger().events(board.clone()).await,
    ];
    for stream in &mut streams {
        assert_eq!(
            stream.receive().await["data"]["gameState"]["status"],
            "ACTIVE"
        );
    }
    server.clock.advance(TimeDelta::minutes(15));
    assert_eq!(streams[0].receive().await, Value::Null);
    assert_eq!(game.home.events(board).await.status(), 401);
    server.shutdown.cancel();
    assert_eq!(streams[1].receive().await, Value::Null);
}

#[tokio::test]
async fn a_persisted_query_is_asked_for_once_and_then_runs_by_its_hash() {
    let server = Server::start().await;
    let client = server.stranger();
    let query = "{ league(slug: \"classic\") { name } }";
    let extensions = json!({ "persistedQuery": { "version": 1, "sha256Hash": hex::encode(Sha256::digest(query)) } });
    let send = async |query: Option<&str>| {
        client
            .post(json!({ "query": query, "extensions": extensions }))
            .await
            .unwrap()
    };
    assert_eq!(send(Some("{ __typename }")).await.refusal(), "!BAD_REQUEST");
    let unknown = send(None).await;
    assert_eq!(unknown.0["errors"][0]["message"], "PersistedQueryNotFound");
    assert_eq!(unknown.refusal(), "!PERSISTED_QUERY_NOT_FOUND");

    assert_eq!(send(Some(query)).await.ok()["name"], "Classic");
    assert_eq!(send(None).await.ok()["name"], "Classic");
    let by_get = client
        .request(Method::GET, &format!("?extensions={extensions}"))
        .send()
        .await
        .unwrap();
    assert_eq!(Reply(by_get.json().await.unwrap()).ok()["name"], "Classic");
    let by_socket = client
        .socket()
        .await
        .start(json!({ "extensions": extensions }))
        .await;
    assert_eq!(
        by_socket.until_complete().await,
        [json!({ "name": "Classic" })]
    );
}

#[tokio::test]
async fn only_the_operators_origins_may_call_from_a_page() {
    let ours = "https://league.example.com";
    let listed = CorsOrigins::Only(vec![url::Url::parse(ours).unwrap().origin()]);
    for (origins, asking, allowed) in [
        (CorsOrigins::default(), ours, None),
        (listed.clone(), ours, Some(ours)),
        (listed, "https://league.example.com.example.net", None),
        (CorsOrigins::Any, ours, Some("*")),
    ] {
        let server = Server::start_with(|setup| setup.api.cors_origins = origins).await;
        for method in [Method::OPTIONS, Method::POST] {
            let request = server
                .stranger()
                .request(method.clone(), "")
                .header("origin", asking);
            let request = request
                .header("access-control-request-method", "POST")
                .header("access-control-request-headers", "authorization");
            let response = request.send().await.unwrap();
            let header = |name: &str| {
                response
                    .headers()
                    .get(format!("access-control-{name}"))
                    .map(|value| value.to_str().unwrap())
            };
            assert_eq!(header("allow-origin"), allowed);
            match method {
                Method::OPTIONS => assert_eq!(header("allow-headers"), Some("authorization")),
                _ => assert_eq!(header("expose-headers"), Some("retry-after,x-request-id")),
            }
        }
    }
}

#[tokio::test]
async fn a_large_reply_is_compressed_and_a_stream_is_not() {
    let server = Server::start().await;
    let large =
        "?query={league(slug:\"classic\"){cardSet{templates(first:100){nodes{name club points}}}}}";
    let fetch = async |query, accept, encoding| {
        let request = server
            .stranger()
            .request(Method::GET, query)
            .header("accept", accept);
        let response = request
            .header("accept-encoding", encoding)
            .send()
            .await
            .unwrap();
        (
            response.headers().contains_key("content-encoding"),
            response.bytes().await.unwrap().len(),
        )
    };
    let plain = fetch(large, "*/*", "identity").await;
    let packed = fetch(large, "*/*", "gzip").await;
    assert!(
        !plain.0 && packed.0 && packed.1 * 2 < plain.1,
        "{plain:?} {packed:?}"
    );
    assert!(!fetch("?query={__typename}", "*/*", "gzip").await.0);
    assert!(!fetch(large, "text/event-stream", "gzip").await.0);
}
