use crate::support::*;

async fn unread(server: &Server, manager: &Manager) -> Value {
    server.queue_rests().await;
    let query = "{ viewer { notifications(unreadOnly: true) { nodes { id kind message subject { id } } } } }";
    manager.query(query, json!({})).await.ok()["notifications"]["nodes"].take()
}

async fn mark_read(manager: &Manager, ids: Value) -> Value {
    manager
        .mutate(
            "notificationsMarkRead",
            json!({ "notificationIds": ids }),
            "unreadCount",
        )
        .await
        .ok()["unreadCount"]
        .take()
}

#[tokio::test]
async fn a_games_news_is_one_message_that_follows_it() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = Match::challenge(
        &server.stranger(),
        json!({ "mode": "ASYNC", "standingOrders": "ALWAYS" }),
    )
    .await;
    let about_the_game = async || {
        unread(&server, &game.away)
            .await
            .list()
            .iter()
            .filter(|news| news["subject"]["id"] == game.id)
            .map(|news| news["message"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(about_the_game().await, ["You have a challenge from home."]);

    let input = json!({ "gameId": game.id, "deckId": game.away.deck, "standingOrders": "ALWAYS" });
    game.away.mutate("gameAccept", input, "").await.ok();
    game.play_plainly(7).await;
    game.play(|turn| (turn["decision"]["side"] != "AWAY").then(|| default_option(turn)))
        .await;
    let news = about_the_game().await;
    assert!(
        news.len() == 1 && news[0].text().starts_with("It is your turn against home."),
        "{news:?}"
    );

    // Jobs that run again bring nothing back.
    assert_eq!(mark_read(&game.away, Value::Null).await, 0);
    server
        .sql("UPDATE apalis.jobs SET status = 'Pending' WHERE status = 'Done'")
        .await
        .unwrap();
    assert!(about_the_game().await.is_empty());
    game.concede().await;
    assert_eq!(about_the_game().await, ["You lost against home."]);
}

#[tokio::test]
async fn a_sale_and_an_offer_reach_their_teams_inbox_alone() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let welcome = unread(&server, &fox).await;
    assert_eq!(welcome.each("/kind"), ["ACHIEVEMENT"]);
    let mut live = server
        .follow(
            &fox,
            "subscription { notifications { kind subject { id } } }",
        )
        .await;

    let card = server.card(&fox).await;
    let listing = fox.listing(&card, 10).await;
    owl.buy(&listing, 10).await.ok();
    assert_eq!(
        live.next().await,
        Some(json!({ "kind": "SALE", "subject": { "id": listing } }))
    );
    let offer = owl
        .offer(&fox, json!({ "cardIds": [card] }), json!({}))
        .await;
    assert_eq!(
        live.next().await,
        Some(json!({ "kind": "TRADE_OFFER", "subject": { "id": offer } }))
    );

    assert_eq!(mark_read(&owl, json!(welcome.each("/id"))).await, 1);
    assert_eq!(mark_read(&fox, json!(welcome.each("/id"))).await, 2);
    fox.mutate("tradeDecline", json!({ "offerId": offer }), "")
        .await
        .ok();
    assert!(
        unread(&server, &fox)
            .await
            .each("/message")
            .contains(&json!("A trade with owl was declined."))
    );
    let theirs = json!({ "query": format!("subscription {{ tradeOffers(teamId: {}) {{ id }} }}", fox.team) });
    assert_eq!(
        owl.socket().await.start(theirs).await.error().await,
        "FORBIDDEN"
    );
}
