//! Nobody loses a game without knowing that it is on, and no work or request ends in a dead end.

mod closed_teams;
mod live_games;
mod rematches;

use crate::support::*;

/// Runs the jobs, and lists the messages of one kind in a manager's inbox, newest first.
pub async fn news(server: &Server, manager: &Manager, kind: &str) -> Vec<String> {
    server.queue_rests().await;
    let query = "{ viewer { notifications(first: 100) { nodes { kind message } } } }";
    let inbox = manager.query(query, json!({})).await.ok();
    let of_kind = inbox["notifications"]["nodes"]
        .list()
        .iter()
        .filter(|it| it["kind"] == kind);
    of_kind
        .map(|news| news["message"].text().to_owned())
        .collect()
}

async fn create_game(manager: &Manager, mut input: Value) -> Value {
    input["deckId"] = manager.deck.clone();
    manager
        .mutate("gameCreate", input, "game { id }")
        .await
        .ok()["game"]["id"]
        .take()
}

async fn accept(manager: &Manager, game: &Value) -> Reply {
    manager
        .mutate(
            "gameAccept",
            json!({ "gameId": game, "deckId": manager.deck }),
            "",
        )
        .await
}

async fn ready(manager: &Manager, game: &Value) -> Reply {
    manager
        .mutate("gameReady", json!({ "gameId": game }), "game { status }")
        .await
}

#[tokio::test]
async fn a_save_from_an_older_version_of_a_deck_is_refused() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let save = async |name: &str, version: Value| {
        let input = json!({ "deckId": fox.deck, "name": name, "version": version });
        fox.mutate("deckUpdate", input, "deck { name version }")
            .await
    };
    let newer = json!({ "name": "Newer", "version": 2 });
    assert_eq!(save("Newer", json!(1)).await.ok()["deck"], newer);
    assert_eq!(
        save("Older", json!(1)).await.refusal(),
        "STALE_DECK at version"
    );
    // The first save is sent again, as after a lost reply.
    assert_eq!(save("Newer", json!(1)).await.ok()["deck"], newer);
    assert_eq!(
        save("Regardless", Value::Null).await.ok()["deck"]["version"],
        3
    );
}

#[tokio::test]
async fn both_teams_hear_of_a_corrected_result_and_the_log_names_the_game() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let boss = server.commissioner_of("dynasty").await;
    let game = Match::live(&server.stranger()).await;
    boss.mutate_with_reason("gamePause", json!({ "gameId": game.id }), "")
        .await
        .ok();
    boss.mutate_with_reason("gameResume", json!({ "gameId": game.id }), "")
        .await
        .ok();
    game.concede().await;
    let result = json!({ "gameId": game.id, "winner": "AWAY", "homeRuns": 1, "awayRuns": 2 });
    boss.mutate_with_reason("gameResultCorrect", result, "")
        .await
        .ok();

    for manager in [&game.home, &game.away] {
        assert_eq!(
            news(&server, manager, "RESULT_CORRECTED").await,
            ["A commissioner corrected a result: away 2 at home 1, a win for away."]
        );
    }
    let log =
        server.rows("SELECT summary FROM admin_log WHERE reason IS NOT NULL ORDER BY summary");
    assert_eq!(
        log.await.each("/summary"),
        [
            "Corrected a result: away 2 at home 1, a win for away.",
            "Paused the game away at home.",
            "Resumed the game away at home."
        ]
    );
}
