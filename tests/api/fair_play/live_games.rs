use super::*;

async fn join(manager: &Manager, mode: &str) -> Reply {
    let input = json!({ "deckId": manager.deck, "mode": mode });
    manager
        .mutate("matchmakingJoin", input, "ticket { id status game { id } }")
        .await
}

async fn live_games(manager: &Manager) -> Vec<Value> {
    manager
        .query("{ viewerLiveGames { id } }", json!({}))
        .await
        .ok()
        .each("/id")
}

#[tokio::test]
async fn a_host_who_is_ready_and_elsewhere_hears_that_the_game_has_started() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let game = create_game(&fox, json!({ "mode": "LIVE" })).await;
    let later = create_game(&fox, json!({ "mode": "LIVE" })).await;
    create_game(&fox, json!({ "mode": "ASYNC" })).await;
    ready(&fox, &game).await.ok();
    accept(&owl, &game).await.ok();
    assert!(news(&server, &fox, "GAME_STARTED").await.is_empty());

    ready(&owl, &game).await.ok();
    assert_eq!(
        news(&server, &fox, "GAME_STARTED").await,
        ["Your live game against owl has started. The clock is running."]
    );
    assert_eq!(live_games(&fox).await, [game.clone(), later]);
    owl.mutate("gameConcede", json!({ "gameId": game }), "")
        .await
        .ok();
    assert!(live_games(&owl).await.is_empty());
}

#[tokio::test]
async fn a_ticket_ends_when_its_team_starts_a_live_challenge() {
    for is_swept_first in [false, true] {
        let server = Server::start().await;
        let game = Match::challenge(&server.stranger(), json!({})).await;
        let ticket = join(&game.home, "LIVE").await.ok()["ticket"]["id"].take();
        let game = game.started().await;
        if is_swept_first {
            service::league_life::matchmaking::pair_all(&server.app)
                .await
                .unwrap();
        } else {
            let elk = server.register("elk").await;
            assert_eq!(join(&elk, "LIVE").await.ok()["ticket"]["status"], "WAITING");
        }
        let ticket = game.home.read(&ticket, "MatchTicket", "status").await;
        assert_eq!(ticket["status"], "LIVE_GAME_STARTED");
        assert_eq!(live_games(&game.home).await, [game.id]);
    }
}

#[tokio::test]
async fn a_matched_team_gets_no_second_live_game_until_the_first_is_over() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let elk = server.register("elk").await;
    let posted = create_game(&fox, json!({ "mode": "LIVE" })).await;
    ready(&fox, &posted).await.ok();
    join(&fox, "LIVE").await.ok();
    let matched = join(&owl, "LIVE").await.ok()["ticket"]["game"]["id"].take();

    assert_eq!(
        join(&fox, "LIVE").await.refusal(),
        "LIVE_GAME_UNDER_WAY at mode"
    );
    join(&fox, "ASYNC").await.ok();
    accept(&elk, &posted).await.ok();
    assert_eq!(
        ready(&elk, &posted).await.refusal(),
        "LIVE_GAME_UNDER_WAY at gameId"
    );

    owl.mutate("gameConcede", json!({ "gameId": matched }), "")
        .await
        .ok();
    join(&owl, "LIVE").await.ok();
    assert_eq!(ready(&elk, &posted).await.ok()["game"]["status"], "ACTIVE");
}

#[tokio::test]
async fn a_match_and_a_lobby_that_race_start_one_live_game() {
    let server = Server::start().await;
    for round in 0..5 {
        let fox = server.register(&format!("fox{round}")).await;
        let owl = server.register(&format!("owl{round}")).await;
        let elk = server.register(&format!("elk{round}")).await;
        let posted = create_game(&fox, json!({ "mode": "LIVE" })).await;
        ready(&fox, &posted).await.ok();
        accept(&elk, &posted).await.ok();
        join(&fox, "LIVE").await.ok();

        let (joined, _) = tokio::join!(join(&owl, "LIVE"), ready(&elk, &posted));
        let games = fox.read_team("games(status: ACTIVE) { totalCount }").await;
        assert_eq!(games["games"]["totalCount"], 1);
        let ticket = joined.ok()["ticket"]["id"].take();
        owl.mutate("matchmakingLeave", json!({ "ticketId": ticket }), "")
            .await
            .ok();
    }
}
