//! Tokens that play for one team, and the subscription to every turn that waits.

use chrono::TimeDelta;

use crate::support::*;

pub async fn bot_of(manager: &Manager) -> Client {
    let created = manager
        .call("BotToken", json!({ "teamId": manager.team }))
        .await
        .ok();
    manager.with_token(&created["created"]["secret"])
}

async fn is_bot(server: &Server, team: &Value) -> bool {
    server.stranger().read(team, "Team", "isBot").await["isBot"] == true
}

async fn turns_of(client: &Client) -> Socket {
    client.socket().await.subscribe("MyTurns", json!({})).await
}

#[tokio::test]
async fn a_bot_accepts_a_challenge_and_plays_it_out_from_one_subscription() {
    let server = Server::start().await;
    tokio::spawn(service::games::follow_other_nodes(server.app.clone()));
    let game = Match::challenge(
        &server.stranger(),
        json!({ "mode": "ASYNC", "standingOrders": "NEVER" }),
    )
    .await;
    let bot = bot_of(&game.away).await;
    let mut turns = turns_of(&bot).await;

    assert_eq!(turns.next().await.unwrap()["status"], "PENDING");
    let input = json!({ "gameId": game.id, "deckId": game.away.deck, "standingOrders": "ALWAYS" });
    bot.mutate("gameAccept", input, "").await.ok();
    let mut decisions = Vec::new();
    loop {
        let turn = turns.next().await.unwrap();
        assert!(!decisions.contains(&turn["decision"]["id"]), "{turn}");
        decisions.push(turn["decision"]["id"].clone());
        let after = game
            .decide_as(&bot, &turn, &default_option(&turn))
            .await
            .ok();
        if after["game"]["status"] == "COMPLETED" {
            break;
        }
    }
    assert!(decisions.len() > 50);

    // A new game is no turn of an old one, so the check of every second finds it.
    let input =
        json!({ "deckId": game.home.deck, "opponentTeamId": game.away.team, "mode": "ASYNC" });
    let next = game
        .home
        .mutate("gameCreate", input, "game { id }")
        .await
        .ok();
    assert_eq!(turns.next().await.unwrap()["id"], next["game"]["id"]);
}

#[tokio::test]
async fn every_waiting_game_comes_on_joining_and_a_turn_on_another_node_follows() {
    let server = Server::start().await;
    tokio::spawn(service::games::follow_other_nodes(server.app.clone()));
    let mut games = Match::several(&server.stranger(), 25).await;
    let mut home = turns_of(&games[0].home).await;
    let mut unsent: Vec<_> = games.iter().map(|game| game.id.clone()).collect();
    for _ in &games {
        let turn = home.next().await.unwrap();
        unsent.retain(|id| *id != turn["id"]);
    }
    assert_eq!(json!(unsent), json!([]));

    let mut away = turns_of(&games[0].away).await;
    let other_node = server.sibling(None).await;
    games[7].reconnect(&other_node.stranger());
    let turn = games[7].play_plainly(1).await;
    assert_eq!(away.next().await.unwrap(), turn);
    assert_eq!(
        turns_of(&server.stranger()).await.error().await,
        "UNAUTHENTICATED"
    );
}

#[tokio::test]
async fn a_team_is_marked_while_a_manager_has_a_token_for_it() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let refused = fox.call("BotToken", json!({ "teamId": owl.team })).await;
    assert_eq!(refused.refusal(), "TEAM_NOT_MANAGED at playsForTeamId");
    assert!(!is_bot(&server, &fox.team).await);

    let bot = bot_of(&fox).await;
    assert!(is_bot(&server, &fox.team).await);
    let tokens = fox
        .query(
            "{ viewer { apiTokens { id playsForTeam { id } } } }",
            json!({}),
        )
        .await
        .ok();
    assert_eq!(
        tokens["apiTokens"].each("/playsForTeam/id"),
        std::slice::from_ref(&fox.team)
    );
    let input = json!({ "tokenId": tokens["apiTokens"][0]["id"] });
    fox.mutate("apiTokenRevoke", input, "").await.ok();
    assert!(!is_bot(&server, &fox.team).await);
    assert_eq!(
        bot.query("{ leagues { id } }", json!({})).await.refusal(),
        "!UNAUTHENTICATED"
    );
}

#[tokio::test]
async fn a_bot_loses_its_team_with_its_user() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let bot = bot_of(&game.home).await;
    let turn = game.turn().await;
    let boss = server.commissioner_of("dynasty").await;
    let input = json!({ "teamId": game.home.team, "usernames": ["runs-dynasty"] });
    boss.mutate_with_reason("teamManagersReplace", input, "")
        .await
        .ok();

    assert!(!is_bot(&server, &game.home.team).await);
    assert_eq!(
        game.decide_as(&bot, &turn, &default_option(&turn))
            .await
            .refusal(),
        "!FORBIDDEN"
    );
}

#[tokio::test]
async fn no_alias_or_fragment_slips_another_mutation_past_a_bot_s_token() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let bot = bot_of(&game.home).await;
    let concede = format!(
        "gameConcede(input: {{ gameId: {} }}) {{ __typename }}",
        game.id
    );
    let buy = format!(
        "packBuy(input: {{ teamId: {}, kind: STANDARD }}) {{ __typename }}",
        game.home.team
    );
    let before = server.snapshot().await;
    for document in [
        format!("mutation {{ gameDecide: {buy} }}"),
        format!("mutation {{ {concede} {buy} }}"),
        format!("mutation {{ ... on Mutation {{ {buy} }} }}"),
        format!("mutation {{ ...Hidden }} fragment Hidden on Mutation {{ {buy} }}"),
    ] {
        assert_eq!(
            bot.query(&document, json!({})).await.refusal(),
            "!FORBIDDEN",
            "{document}"
        );
    }
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn a_bot_s_live_game_is_not_forfeited_when_its_user_stops_watching() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    bot_of(&game.home).await;
    let _opponent = game.away.socket().await;
    let watching = game.home.socket().await;
    server.update_presence().await;
    server.drop_socket(watching).await;
    for _ in 0..4 {
        server.clock.advance(TimeDelta::minutes(2));
        server.update_presence().await;
    }
    assert_eq!(game.turn().await["status"], "ACTIVE");
}

#[tokio::test]
async fn a_decision_is_sent_again_when_a_paused_game_goes_on() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let boss = server.commissioner_of("dynasty").await;
    let mut turns = turns_of(&game.home).await;
    let before = turns.next().await.unwrap();
    for power in ["gamePause", "gameResume"] {
        boss.mutate_with_reason(power, json!({ "gameId": game.id }), "")
            .await
            .ok();
    }
    assert_eq!(
        turns.next().await.unwrap()["decision"]["options"],
        before["decision"]["options"]
    );
}
