//! Other people's programs against a real server: the stock clients, a code generator and Chromium. The examples run here too.

use std::path::Path;

use tokio::process::Command;

use crate::support::*;

const PYTHON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/python/bin/python");

async fn output_of(program: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .kill_on_drop(true);
    outcome(&mut command).await.unwrap_or_else(|errors| {
        panic!("{arguments:?} failed (scripts/test installs what it needs):\n{errors}")
    })
}

async fn run(script: &str, url: &str) -> String {
    output_of("node", &["--import", "tsx", script, url]).await
}

async fn run_python(arguments: &[&str]) -> String {
    assert!(
        Path::new(PYTHON).exists(),
        "{PYTHON} is missing: scripts/test installs it"
    );
    output_of(PYTHON, arguments).await
}

#[tokio::test]
async fn the_example_plays_and_watches_a_game() {
    let server = Server::start().await;
    let output = run(
        "examples/play.ts",
        &server.stranger().url.replace("http:", "ws:"),
    )
    .await;
    assert!(
        output.contains("Top of the 9th: Owls at bat.") && output.contains("Final: "),
        "{output}"
    );
}

#[tokio::test]
async fn graphql_js_reads_the_schema_and_accepts_the_contract() {
    let server = Server::start().await;
    assert_eq!(
        run("tests/clients/contract.ts", &server.stranger().url).await,
        "valid\n"
    );
}

#[tokio::test]
async fn the_explorer_runs_a_query_and_a_subscription_with_no_other_host() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    assert_eq!(
        run(
            "tests/clients/explorer.ts",
            &format!("{}#{}", server.stranger().url, game.id.text())
        )
        .await,
        "works\n"
    );
}

#[tokio::test]
async fn the_graphql_http_audit_passes_whole() {
    let server = Server::start().await;
    assert_eq!(
        run("tests/clients/audit.ts", &server.stranger().url).await,
        "61 of 61\n"
    );
}

#[tokio::test]
async fn the_stock_socket_and_event_stream_clients_come_back_after_a_sign_out() {
    let server = Server::start().await;
    assert_eq!(
        run("tests/clients/subscriptions.ts", &server.stranger().url).await,
        "works\n"
    );
}

#[tokio::test]
async fn a_generated_client_compiles_and_runs() {
    let server = Server::start().await;
    assert_eq!(
        run("tests/clients/codegen.ts", &server.stranger().url).await,
        "fox has 1000 coins\n"
    );
}

#[tokio::test]
async fn apollo_client_caches_pages_and_subscribes_in_parts_and_over_a_socket() {
    let server = Server::start().await;
    assert_eq!(
        run("tests/clients/apollo.ts", &server.stranger().url).await,
        "works\n"
    );
}

#[tokio::test]
async fn urql_caches_pages_and_subscribes_by_fetch_and_over_a_socket() {
    let server = Server::start().await;
    assert_eq!(
        run("tests/clients/urql.ts", &server.stranger().url).await,
        "works\n"
    );
}

#[tokio::test]
async fn relay_compiles_refetches_pages_and_subscribes() {
    let server = Server::start().await;
    assert_eq!(
        run("tests/clients/relay.ts", &server.stranger().url).await,
        "works\n"
    );
}

#[tokio::test]
async fn the_client_of_the_older_socket_protocol_runs_every_kind_of_operation() {
    let server = Server::start().await;
    assert_eq!(
        run("tests/clients/older-protocol.ts", &server.stranger().url).await,
        "works\n"
    );
}

#[tokio::test]
async fn python_s_gql_works_over_http_and_every_way_of_opening_a_socket() {
    let server = Server::start().await;
    assert_eq!(
        run_python(&["tests/clients/python_gql.py", &server.stranger().url]).await,
        "works\n"
    );
}

#[tokio::test]
async fn the_example_bot_plays_through_a_stale_decision_and_a_lost_connection() {
    let server = Server::start().await;
    tokio::spawn(service::games::follow_other_nodes(server.app.clone()));
    assert_eq!(
        run("tests/clients/bot.ts", &server.stranger().url).await,
        "works\n"
    );
}

#[tokio::test]
async fn the_example_stats_script_prints_every_page_of_the_batting_table() {
    let server = Server::start().await;
    server.run(Workers::All).await;
    // Three teams have at least 27 batters, and the script's page holds 20.
    for username in ["fox", "owl", "elk"] {
        let manager = server.register(username).await;
        let input = json!({ "deckId": manager.deck, "mode": "VS_AI", "standingOrders": "NEVER" });
        let created = manager.mutate("gameCreate", input, "game { status }").await;
        assert_eq!(created.ok()["game"]["status"], "COMPLETED");
    }
    server.queue_rests().await;

    let query = r#"{ league(slug: "dynasty") {
        statTable(table: BATTING, sortBy: HITS, minimum: 0, first: 100) {
            nodes { card { template { name } } stats { batting { atBats hits homeRuns } } }
        }
    } }"#;
    let league = server.stranger().query(query, json!({})).await.ok();
    let batters = league["statTable"]["nodes"].list();
    assert!(batters.len() >= 27, "{league}");

    let output = run_python(&["examples/stats.py", "--url", &server.stranger().url]).await;
    let lines: Vec<_> = output
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(lines[0], "Batter AB H HR AVG");
    assert_eq!(lines.len(), batters.len() + 1, "{output}");
    for (line, batter) in lines[1..].iter().zip(batters) {
        let name = batter["card"]["template"]["name"].text();
        let batting = &batter["stats"]["batting"];
        let start = format!(
            "{name} {} {} {} ",
            batting["atBats"], batting["hits"], batting["homeRuns"]
        );
        assert!(line.starts_with(&start), "{line} is not {start}");
    }
}
