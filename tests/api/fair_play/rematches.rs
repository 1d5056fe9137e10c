use super::*;

async fn rematch(manager: &Manager, game: &Value) -> Reply {
    manager
        .mutate(
            "gameRematch",
            json!({ "gameId": game }),
            "game { id status rematchOfId }",
        )
        .await
}

#[tokio::test]
async fn a_rematch_can_be_asked_for_again_after_it_is_declined_or_played() {
    let server = Server::start().await;
    let first = Match::live(&server.stranger()).await;
    first.concede().await;
    let declined = rematch(&first.home, &first.id).await.ok()["game"]["id"].take();
    first
        .away
        .mutate("gameDecline", json!({ "gameId": declined }), "")
        .await
        .ok();

    let second = rematch(&first.home, &first.id).await.ok()["game"].take();
    assert_eq!(second["status"], "PENDING");
    assert_eq!(
        first.read("rematch { id }").await["rematch"]["id"],
        second["id"]
    );
    let second = Match {
        home: first.home.clone(),
        away: first.away.clone(),
        id: second["id"].clone(),
    };
    let second = second.started().await;
    second.concede().await;

    let third = rematch(&first.away, &first.id).await.ok()["game"].take();
    assert_eq!(third["status"], "PENDING");
    assert_eq!(third["rematchOfId"], second.id);
    assert_eq!(rematch(&first.home, &second.id).await.ok()["game"], third);
}

#[tokio::test]
async fn a_rematch_takes_another_deck_when_the_first_is_deleted() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    game.concede().await;
    for manager in [&game.home, &game.away] {
        let cards = manager.read(&manager.deck, "Deck", "cards { id }").await["cards"].each("/id");
        manager
            .mutate("deckDelete", json!({ "deckId": manager.deck }), "")
            .await
            .ok();
        assert_eq!(
            rematch(manager, &game.id).await.refusal(),
            "INVALID_DECK at deckId"
        );
        let deck = json!({ "teamId": manager.team, "name": "Another", "cardIds": cards });
        manager.mutate("deckCreate", deck, "").await.ok();
        rematch(manager, &game.id).await.ok();
    }
    let again = game.read("rematch { away { hasAccepted } }").await;
    assert_eq!(again["rematch"]["away"]["hasAccepted"], true);
}
