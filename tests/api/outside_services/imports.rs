//! Files are held to their own limit, and every other request to the usual one.

use reqwest::{Method, StatusCode};

use crate::{
    card_import::{SHEET, files},
    support::*,
};

const MIB: usize = 1 << 20;

/// Pads a good table to exactly this size, in its last row's last column, which is not read.
fn padded(table: &str, size: usize) -> String {
    let table = table.trim_end();
    format!("{table}{}", "x".repeat(size - table.len()))
}

async fn post(client: &Client, body: &Value) -> (StatusCode, Reply) {
    let response = client
        .request(Method::POST, "")
        .json(body)
        .send()
        .await
        .unwrap();
    (response.status(), Reply(response.json().await.unwrap()))
}

#[tokio::test]
async fn files_up_to_the_limit_are_imported() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    for (slug, size) in [("medium", 1_600_000), ("largest", 8 * MIB)] {
        let input = json!({ "slug": slug, "files": files("cards.csv", padded(SHEET, size)) });
        let imported = boss
            .mutate_league("cardSetImport", input, "report { added }")
            .await
            .ok();
        assert_eq!(imported["report"]["added"], 2);
    }
    let teams = padded("Team,Coins,Notes\nMoles,100,", 3 * MIB);
    let input = json!({ "files": files("teams.csv", teams) });
    let imported = boss
        .mutate_league("leagueImport", input, "report { teamsAdded }")
        .await
        .ok();
    assert_eq!(imported["report"]["teamsAdded"], 1);
}

#[tokio::test]
async fn files_over_the_limit_are_refused_as_files() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let half = files("cards.csv", padded(SHEET, 4 * MIB + 1))[0].take();
    let errors = boss
        .mutate_league("cardSetImport", json!({ "files": [half, half] }), "")
        .await
        .user_errors();
    assert_eq!(errors.each("/code"), ["LIMIT_REACHED"]);
    assert!(
        errors[0]["message"]
            .text()
            .contains("one import may come to 8 MiB"),
        "{errors}"
    );

    let input =
        json!({ "leagueId": boss.league, "files": files("cards.csv", padded(SHEET, 9 * MIB)) });
    let (status, reply) = post(&boss, &mutation("cardSetImport", input, "")).await;
    assert_eq!(status, StatusCode::PAYLOAD_TOO_LARGE);
    assert!(
        reply.0["errors"][0]["message"]
            .text()
            .contains("8 MiB of files"),
        "{reply:?}"
    );
}

#[tokio::test]
async fn only_a_commissioners_import_may_be_large() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let player = server.register("fox").await;
    let input =
        json!({ "leagueId": boss.league, "files": files("cards.csv", padded(SHEET, 2 * MIB)) });
    let import = mutation("cardSetImport", input, "");
    let query = json!({
        "query": "query ($name: String!) { user(username: $name) { id } }",
        "variables": { "name": "x".repeat(4 * MIB) },
    });
    let mut with_more = import.clone();
    with_more["query"] = "mutation ($input: CardSetImportInput!) {
        one: cardSetImport(input: $input) { __typename } two: cardSetImport(input: $input) { __typename } }".into();
    for (client, body, expected) in [
        (&server.stranger(), &import, StatusCode::PAYLOAD_TOO_LARGE),
        (&player.client, &import, StatusCode::PAYLOAD_TOO_LARGE),
        (
            &boss.with_token(&json!("expired")),
            &import,
            StatusCode::UNAUTHORIZED,
        ),
        (&boss.client, &query, StatusCode::PAYLOAD_TOO_LARGE),
        (&boss.client, &with_more, StatusCode::PAYLOAD_TOO_LARGE),
        (&boss.client, &import, StatusCode::OK),
    ] {
        assert_eq!(post(client, body).await.0, expected, "{}", body["query"]);
    }
}
