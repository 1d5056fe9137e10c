//! What an operator sees: the log, traces, metrics and readiness.

use std::sync::{Arc, Mutex};

use axum::{Router, body::Bytes, routing::post};
use nix::sys::signal::Signal;
use reqwest::Method;
use tempfile::TempDir;

use crate::support::*;

#[tokio::test]
async fn the_log_is_json_with_request_ids_and_neither_it_nor_a_trace_holds_a_secret() {
    let dir = TempDir::new().unwrap();
    let discord = Discord::start().await;
    let mut mailbox = Mailbox::start().await;
    let traces = Arc::new(Mutex::new(Vec::new()));
    let collector = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let settings = format!(
        "log = 'debug'\notlp_url = 'http://{}'\nsmtp_url = '{}'\nmail_from = 'Dugout <dugout@example.com>'
         discord_url = '{}'\ndiscord_client_id = 42\ndiscord_client_secret = 'client-secret'\ndiscord_bot_token = 'bot-secret'",
        collector.local_addr().unwrap(), mailbox.url, discord.url
    );
    let collected = traces.clone();
    let collect = post(async move |body: Bytes| collected.lock().unwrap().extend(body));
    tokio::spawn(axum::serve(collector, Router::new().route("/v1/traces", collect)).into_future());
    std::fs::write(dir.path().join("dugout.toml"), settings).unwrap();
    let log = dir.path().join("log");
    let server =
        Dugout::start(dugout(dir.path()).stderr(std::fs::File::create(&log).unwrap())).await;

    let game = Match::live(&server.client).await;
    game.play_plainly(4).await;
    game.concede().await;
    let code = discord
        .code(&game.home, json!({ "id": "7", "username": "handle" }))
        .await;
    game.home
        .mutate("discordSignIn", code.clone(), "")
        .await
        .ok();
    game.home
        .mutate(
            "passwordResetRequest",
            json!({ "email": "home@example.com" }),
            "",
        )
        .await
        .ok();
    let link = mailbox.token_for("home@example.com").await;
    game.home
        .socket()
        .await
        .subscribe("Home", json!({}))
        .await
        .until_complete()
        .await;
    let named = game
        .home
        .request(Method::GET, "?query={user(username:\"in-the-url\"){id}}")
        .header("x-request-id", "mine-1");
    assert_eq!(
        named.send().await.unwrap().headers()["x-request-id"],
        "mine-1"
    );
    let secrets = [
        PASSWORD,
        "home@example.com",
        "in-the-url",
        "-secret",
        "discord-code",
        code["code"].text(),
        &link,
        game.home.token.as_ref().unwrap(),
        game.home.refresh_token.text(),
    ]
    .map(str::to_owned);
    let seed = game.read("dice { seed }").await["dice"]["seed"]
        .text()
        .to_owned();
    assert!(server.stop(Signal::SIGTERM).await);

    let log = std::fs::read_to_string(log).unwrap();
    let traces = String::from_utf8_lossy(&traces.lock().unwrap()).into_owned();
    let lines: Vec<Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).expect(line))
        .collect();
    let line = |operation: &str| {
        lines
            .iter()
            .rfind(|line| line["message"] == "answered" && line["span"]["operation"] == operation)
            .expect(operation)
    };
    assert_eq!(
        [&line("user")["span"]["request_id"], &line("user")["status"]],
        [&json!("mine-1"), &json!(200)]
    );
    assert!(
        line("viewer")["span"]["request_id"].text().ends_with(".1"),
        "a socket's first operation"
    );
    assert!(
        ["mine-1", "gameDecide", "mail_password_reset"]
            .iter()
            .all(|word| traces.contains(word))
    );
    for secret in secrets.iter().chain([&seed]) {
        assert_eq!(log.lines().find(|line| line.contains(secret)), None);
        assert!(!traces.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn metrics_show_operations_sockets_games_the_pool_and_the_queue() {
    let server = Server::start().await;
    let client = server.stranger();
    let game = Match::live(&server.stranger()).await;
    game.play_plainly(3).await;
    client.query("{ madeUp }", json!({})).await.refusal();
    let mut socket = client
        .socket()
        .await
        .subscribe("Board", json!({ "gameId": game.id }))
        .await;
    socket.next().await;
    server.advance(chrono::TimeDelta::seconds(135 + 60)).await;

    let metrics = client.metrics().await;
    for (series, value) in [
        (
            r#"operation_seconds_count{kind="mutation",field="gameDecide"}"#,
            3.0,
        ),
        (r#"errors_total{code="BAD_REQUEST"}"#, 1.0),
        ("sockets", 1.0),
        ("subscriptions", 1.0),
        ("watched_games", 1.0),
        (r#"games{status="active",mode="live"}"#, 1.0),
        ("deadline_lateness_seconds", 60.0),
        ("pool_size", 8.0),
        // The challenge, and the start for each side.
        (r#"queue_depth{queue="notify_of_game"}"#, 3.0),
        ("database_up", 1.0),
    ] {
        assert_eq!(metrics[series], value, "{series}");
    }
    assert!(metrics[r#"queue_lateness_seconds{queue="notify_of_game"}"#] >= 195.0);
    assert!(metrics.keys().all(|series| !series.contains("madeUp")));

    drop(socket);
    eventually("the counts go down", async || {
        let metrics = client.metrics().await;
        ["sockets", "subscriptions", "watched_games"]
            .iter()
            .all(|&series| metrics[series] == 0.0)
            .then_some(())
    })
    .await;
}

#[tokio::test]
async fn every_metric_that_an_alert_names_is_there() {
    let redis = Redis::start().await;
    let base = Server::start().await;
    let server = base.sibling(Some(redis.client.clone())).await;
    server.register("fox").await;
    server
        .sql("INSERT INTO last_backup VALUES (true, now())")
        .await
        .unwrap();
    let metrics = server.stranger().metrics().await;
    let words = include_str!("../../deploy/alerts.yml")
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let names: Vec<_> = words
        .filter_map(|word| word.strip_prefix("dugout_"))
        .collect();
    assert!(names.len() > 5);
    for name in names {
        assert!(
            metrics
                .keys()
                .any(|series| series.split('{').next() == Some(name)),
            "{name}"
        );
    }
}

#[tokio::test]
async fn metrics_are_not_for_whoever_comes_through_a_proxy() {
    let status = async |server: &Server, header: &str, address: &str| {
        server
            .stranger()
            .route("/metrics")
            .header(header, address)
            .send()
            .await
            .unwrap()
            .status()
    };
    let plain = Server::start().await;
    for header in ["x-forwarded-for", "x-real-ip", "forwarded"] {
        assert_eq!(status(&plain, header, "127.0.0.1").await, 403);
    }
    let proxied = plain.sibling_with(|setup| {
        setup.api.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()];
        setup.api.metrics_from = vec!["10.1.0.0/16".parse().unwrap()];
    });
    let proxied = proxied.await;
    for (address, expected) in [
        ("10.1.2.3", 200),
        ("192.0.2.1", 403),
        ("::1", 403),
        ("10.1.2.3, 192.0.2.1", 403),
    ] {
        assert_eq!(
            status(&proxied, "x-forwarded-for", address).await,
            expected,
            "{address}"
        );
    }
}

#[tokio::test]
async fn readiness_follows_the_database_and_only_mentions_redis() {
    let redis = Redis::start().await;
    let base = Server::start().await;
    let server = base.sibling(Some(redis.client.clone())).await;
    let becomes = async |server: &Server, status: u16, text: &str| {
        eventually(text, async || {
            let reply = server.stranger().route("/readyz").send().await.unwrap();
            (reply.status() == status && reply.text().await.unwrap().trim() == text).then_some(())
        })
        .await
    };
    becomes(&server, 200, "ready").await;
    drop(redis);
    becomes(&server, 200, "ready, without Redis").await;

    // As after a failover that leaves the node talking to a standby.
    let read_only = "DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET default_transaction_read_only = on', current_database()); END $$";
    base.sql(read_only).await.unwrap();
    let others = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
    base.sql(others).await.unwrap();
    becomes(&server, 503, "the database takes no writes").await;
}
