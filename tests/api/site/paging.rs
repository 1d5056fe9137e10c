//! Reading a connection from its end.

use super::Summer;
use crate::support::*;

const PAGE: &str = "{ edges { cursor } pageInfo { hasPreviousPage startCursor } }";

/// Checks that going back from the end, two at a time, gives what going forward gives. `wrap` puts a field in its query.
async fn assert_reads_backwards(client: &Client, wrap: impl Fn(String) -> String, field: &str) {
    let page = async |arguments: String| {
        let data = client
            .query(
                &wrap(format!("page: {field}({arguments}) {PAGE}")),
                json!({}),
            )
            .await
            .ok();
        data.get("page").unwrap_or(&data).clone()
    };
    let forwards = page("first: 100".into()).await["edges"].each("/cursor");
    assert!(
        forwards.len() > 2 || field == "owners",
        "{field}: {forwards:?}"
    );

    let mut backwards = Vec::new();
    let mut before = Value::Null;
    loop {
        let found = page(format!("last: 2, before: {before}")).await;
        backwards.splice(..0, found["edges"].each("/cursor"));
        if found["pageInfo"]["hasPreviousPage"] == false {
            break;
        }
        before = found["pageInfo"]["startCursor"].clone();
    }
    assert_eq!(backwards[..forwards.len()], forwards, "{field}");
}

fn inside(id: &Value, kind: &str) -> impl Fn(String) -> String {
    move |field| format!("{{ node(id: {id}) {{ ... on {kind} {{ {field} }} }} }}")
}

#[tokio::test]
async fn a_games_lists_are_read_from_the_end() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    game.play_plainly(12).await;
    for text in ["One", "Two", "Three"] {
        for mutation in ["chatMessageSend", "spectatorMessageSend"] {
            game.home
                .mutate(mutation, json!({ "gameId": game.id, "text": text }), "")
                .await
                .ok();
        }
    }
    for field in ["events", "playByPlay", "chat", "spectatorChat"] {
        assert_reads_backwards(&game.home, inside(&game.id, "Game"), field).await;
    }

    let both_ends = inside(&game.id, "Game")("events(first: 1, last: 1) { totalCount }".into());
    assert_eq!(
        game.home.query(&both_ends, json!({})).await.refusal(),
        "!BAD_USER_INPUT"
    );
}

#[tokio::test]
async fn a_leagues_lists_are_read_from_the_end() {
    let summer = Summer::opening_day().await;
    summer.play("WEEK").await;
    let client = summer.server.stranger();
    let card = summer.league.spares(0).await.remove(0);

    assert_reads_backwards(&client, inside(&summer.season, "Competition"), "fixtures").await;
    assert_reads_backwards(&client, inside(&summer.league.draft, "Draft"), "picks").await;
    assert_reads_backwards(&client, inside(&card, "Card"), "owners").await;
    assert_reads_backwards(&client, |field| format!("{{ {field} }}"), "gameFeed").await;
}
