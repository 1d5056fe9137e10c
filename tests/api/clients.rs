//! Other people's programs against a real server: the stock clients, a code generator, and Chromium.

use tokio::process::Command;

use crate::support::*;

async fn run(script: &str, url: &str) -> String {
    let mut node = Command::new("node");
    node.args(["--import", "tsx", script, url])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .kill_on_drop(true);
    outcome(&mut node).await.unwrap_or_else(|errors| {
        panic!("{script} failed (scripts/test installs what it needs):\n{errors}")
    })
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
