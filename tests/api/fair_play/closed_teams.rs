use super::*;

#[tokio::test]
async fn a_deleted_accounts_challenges_tickets_and_offers_close_and_its_team_takes_no_more() {
    let server = Server::start().await;
    let played = Match::live(&server.stranger()).await;
    played.concede().await;
    let leaver = &played.home;
    let owl = &played.away;
    let posted = create_game(leaver, json!({ "mode": "ASYNC" })).await;
    let sent = create_game(
        leaver,
        json!({ "mode": "ASYNC", "opponentTeamId": owl.team }),
    )
    .await;
    let received = create_game(
        owl,
        json!({ "mode": "LIVE", "opponentTeamId": leaver.team }),
    )
    .await;
    let taken = create_game(owl, json!({ "mode": "LIVE" })).await;
    accept(leaver, &taken).await.ok();
    ready(leaver, &taken).await.ok();
    let card = server.card(leaver).await;
    let offer = leaver
        .offer(owl, json!({ "cardIds": [card] }), json!({ "coins": 1 }))
        .await;
    let search = json!({ "deckId": leaver.deck, "mode": "ASYNC" });
    leaver.mutate("matchmakingJoin", search, "").await.ok();
    leaver
        .mutate("accountDelete", json!({ "password": PASSWORD }), "")
        .await
        .ok();

    // No job has run yet, so the lobbies stand as those of an account that was deleted long ago.
    for game in [&posted, &sent] {
        assert_eq!(accept(owl, game).await.refusal(), "TEAM_CLOSED at gameId");
    }
    assert_eq!(ready(owl, &taken).await.refusal(), "TEAM_CLOSED at gameId");
    let challenge = json!({ "deckId": owl.deck, "mode": "LIVE", "opponentTeamId": leaver.team });
    let challenge = owl.mutate("gameCreate", challenge, "").await;
    assert_eq!(challenge.refusal(), "TEAM_CLOSED at opponentTeamId");
    let rematch = owl
        .mutate("gameRematch", json!({ "gameId": played.id }), "")
        .await;
    assert_eq!(rematch.refusal(), "TEAM_CLOSED at gameId");
    assert_ne!(
        owl.read(&offer, "TradeOffer", "status").await["status"],
        "OPEN"
    );
    assert_eq!(
        server
            .rows("SELECT status FROM match_tickets")
            .await
            .each("/status"),
        ["left"]
    );

    server.run(Workers::Queues).await;
    server.queue_rests().await;
    for game in [&posted, &sent, &received] {
        assert_eq!(
            owl.read(game, "Game", "status").await["status"],
            "ABANDONED"
        );
    }
    assert_eq!(owl.read(&taken, "Game", "isOpen").await["isOpen"], true);
}
