use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::support::*;

async fn deciders(server: &Server, side: &str) -> Vec<Value> {
    let mut deciders = Vec::new();
    for row in server.events().await {
        let decided = &json!(row.event)["decided"];
        if decided["side"] == side && !deciders.contains(&decided["by"]) {
            deciders.push(decided["by"].clone());
        }
    }
    deciders.sort_by_key(Value::to_string);
    deciders
}

#[tokio::test]
async fn with_never_on_both_sides_a_game_plays_out_at_once_and_pays_its_managers() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = Match::challenge(
        &server.stranger(),
        json!({ "mode": "ASYNC", "standingOrders": "NEVER", "nonce": "mine" }),
    )
    .await;
    let orders = json!({ "teamId": game.away.team, "mode": "ASYNC", "standingOrders": "NEVER" });
    game.away
        .mutate("teamStandingOrdersSet", orders, "")
        .await
        .ok();
    let accepted = game
        .away
        .call(
            "Accept",
            json!({ "gameId": game.id, "deckId": game.away.deck }),
        )
        .await
        .ok();
    assert_eq!(accepted["game"]["status"], "COMPLETED");

    server.queue_rests().await;
    assert_eq!(
        (
            deciders(&server, "home").await,
            game.read("dice { homeNonce }").await["dice"]["homeNonce"].take()
        ),
        (vec![json!("standing_orders")], json!("mine"))
    );
    assert!(game.away.call("Home", json!({})).await.ok()["xp"].number() >= 50);
    service::games::replay(&server.app, game.id.text().parse().unwrap())
        .await
        .unwrap()
        .unwrap();
}

#[tokio::test]
async fn with_runners_on_asks_only_then_and_new_orders_act_at_once() {
    let server = Server::start().await;
    let game = Match::challenge(
        &server.stranger(),
        json!({ "standingOrders": "WITH_RUNNERS_ON" }),
    )
    .await
    .started()
    .await;
    for _ in 0..8 {
        game.play(|turn| (turn["decision"]["side"] == "AWAY").then(|| default_option(turn)))
            .await;
        assert!(
            !game.read("runners { base }").await["runners"]
                .list()
                .is_empty()
        );
        game.play_plainly(1).await;
    }
    assert_eq!(
        [
            deciders(&server, "home").await.len(),
            deciders(&server, "away").await.len()
        ],
        [2, 1]
    );
    let mut status = Value::Null;
    for manager in [&game.home, &game.away] {
        let input = json!({ "gameId": game.id, "standingOrders": "NEVER" });
        status = manager
            .mutate("gameStandingOrdersSet", input, "game { status }")
            .await
            .ok()["game"]["status"]
            .take();
    }
    assert_eq!(status, "COMPLETED");
}

#[tokio::test]
async fn a_manager_gets_one_notice_of_what_happened_since() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = Match::challenge(&server.stranger(), json!({ "mode": "ASYNC" })).await;
    let input = json!({ "gameId": game.id, "deckId": game.away.deck, "standingOrders": "NEVER" });
    let turn = game
        .away
        .mutate(
            "gameAccept",
            input,
            "game { inning home { standingOrders } }",
        )
        .await
        .ok()["game"]
        .take();
    assert_eq!(turn["home"]["standingOrders"], Value::Null);
    server.queue_rests().await;

    assert_eq!(
        server
            .rows("SELECT FROM apalis.jobs WHERE encode(job, 'escape') LIKE '%YourTurn%'")
            .await
            .list()
            .len(),
        1
    );
    let inbox = game
        .home
        .query(
            "{ viewer { notifications { nodes { kind message } } } }",
            json!({}),
        )
        .await
        .ok()["notifications"]["nodes"]
        .take();
    let message = inbox
        .list()
        .iter()
        .find(|news| news["kind"] == "YOUR_TURN")
        .unwrap()["message"]
        .text();
    let situation = format!(" of the {}", turn["inning"]);
    assert!(
        message.starts_with("It is your turn against away. ")
            && message.contains(&situation)
            && message.contains("eanwhile: "),
        "{message}"
    );
}

#[tokio::test]
async fn an_async_game_asks_a_few_questions_and_goes_on_across_a_restart() {
    let dir = TempDir::new().unwrap();
    let mut server = Dugout::serve(dir.path()).await;
    let mut game = Match::challenge(
        &server.client,
        json!({ "mode": "ASYNC", "standingOrders": "ALWAYS" }),
    )
    .await;
    game.away
        .call(
            "Accept",
            json!({ "gameId": game.id, "deckId": game.away.deck }),
        )
        .await
        .ok();
    let before = game.play_plainly(5).await;
    assert!(server.stop(Signal::SIGTERM).await);

    server = Dugout::serve(dir.path()).await;
    game.reconnect(&server.client);
    assert_eq!(
        game.turn().await["decision"]["id"],
        before["decision"]["id"]
    );
    game.home
        .mutate(
            "gameStandingOrdersSet",
            json!({ "gameId": game.id, "standingOrders": "WHEN_IT_MATTERS" }),
            "",
        )
        .await
        .ok();
    let mut questions = 0;
    loop {
        let turn = game
            .read("decision { id side options { id winProbability } }")
            .await;
        let Some(options) = turn["decision"]["options"].as_array() else {
            break;
        };
        let chance = |option: &Value| option["winProbability"].as_f64().unwrap();
        let best = options
            .iter()
            .max_by(|a, b| chance(a).total_cmp(&chance(b)))
            .unwrap();
        assert!(chance(best) - chance(&options[0]) >= 0.005, "{turn}");
        game.decide(&turn, &best["id"]).await;
        questions += 1;
    }
    assert!(game.turn().await["status"] == "COMPLETED" && questions < 100);
    assert!(server.stop(Signal::SIGTERM).await);
}
