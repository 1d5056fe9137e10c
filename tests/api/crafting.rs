use crate::support::*;

#[tokio::test]
async fn duplicates_are_found_previewed_and_crafted() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    server.copies(&fox, 1, 5).await;
    server.copies(&fox, 2, 2).await;
    let groups = fox
        .read_team("craftable { totalCount nodes { count cards { id } } }")
        .await["craftable"]
        .take();
    assert_eq!(
        [&groups["totalCount"], &groups["nodes"][0]["count"]],
        [1, 5]
    );
    let cards = groups["nodes"][0]["cards"].each("/id");

    let query = "query ($input: CardCraftInput!) { craftPreview(input: $input) { preview { rarity xp } userErrors { code } } }";
    let preview = fox
        .query(
            query,
            json!({ "input": { "teamId": fox.team, "cardIds": cards } }),
        )
        .await
        .ok();
    assert_eq!(preview["preview"], json!({ "rarity": "RARE", "xp": 100 }));

    let made = fox.craft(&cards).await.ok()["card"].take();
    assert_eq!(
        [&made["rarity"], &made["origin"], &made["isTradeable"]],
        [&json!("RARE"), &json!("CRAFT"), &json!(true)]
    );
    assert!(
        made["parents"].list().len() == 5
            && made["parents"]
                .each("/id")
                .iter()
                .all(|parent| cards.contains(parent))
    );
    let owners = fox
        .read(
            &cards[0],
            "Card",
            "team { id } owners { nodes { reason toTeam { name } } }",
        )
        .await;
    assert_eq!(
        owners,
        json!({ "team": null, "owners": { "nodes": [{ "reason": "PACK", "toTeam": { "name": "fox" } }, { "reason": "CRAFT", "toTeam": null }] } })
    );
    let viewer = fox
        .query(
            "{ viewer { xp nextLevelXp achievements { key } } }",
            json!({}),
        )
        .await
        .ok();
    assert!(
        viewer["xp"] == 100
            && viewer["nextLevelXp"] == 500
            && viewer["achievements"]
                .each("/key")
                .contains(&json!("first_craft"))
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_card_crafted_from_an_untradeable_one_is_untradeable() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let cards = server.copies(&fox, 1, 3).await;
    server
        .sql(&format!(
            "UPDATE cards SET is_tradeable = false WHERE id = '{}'",
            uuid(&cards[2])
        ))
        .await
        .unwrap();
    assert_eq!(fox.craft(&cards).await.ok()["card"]["isTradeable"], false);
}

#[tokio::test]
async fn a_bad_craft_or_quick_sale_is_refused_and_changes_nothing() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let [a, b, listed, rare] = <[Value; 4]>::try_from(server.copies(&fox, 1, 4).await).unwrap();
    let other = server.card(&fox).await;
    let theirs = server.card(&owl).await;
    let legends = server.copies(&fox, 2, 3).await;
    let starter = fox.read(&fox.deck, "Deck", "cards { id }").await["cards"][0]["id"].take();
    fox.listing(&listed, 10).await;
    for card in legends.iter().chain([&rare]) {
        server
            .sql(&format!(
                "UPDATE cards SET rarity = 4 WHERE id = '{}'",
                uuid(card)
            ))
            .await
            .unwrap();
    }

    let before = server.snapshot().await;
    for (third, code) in [
        (&a, "DUPLICATE_CARDS"),
        (&json!("nonsense"), "CARD_NOT_FOUND"),
        (&theirs, "CARD_NOT_OWNED"),
        (&listed, "CARD_IS_LISTED"),
        (&starter, "CARD_IN_DECK"),
        (&other, "CARDS_NOT_SAME_TEMPLATE"),
        (&rare, "CARDS_NOT_SAME_RARITY"),
    ] {
        assert_eq!(
            fox.craft(&[a.clone(), b.clone(), third.clone()])
                .await
                .refusal(),
            format!("{code} at cardIds")
        );
    }
    assert_eq!(
        fox.craft(&legends).await.refusal(),
        "MAX_RARITY_REACHED at cardIds"
    );
    assert_eq!(fox.craft(&[]).await.refusal(), "INVALID_RECIPE at cardIds");
    let five = json!({ "teamId": fox.team, "cardIds": legends, "recipe": "FIVE_COPIES" });
    assert_eq!(
        fox.mutate("cardCraft", five, "").await.refusal(),
        "INVALID_CARD_COUNT at cardIds"
    );
    assert_eq!(
        fox.quick_sell(&[a.clone(), starter, a.clone()])
            .await
            .refusal(),
        "CARD_NOT_TRADEABLE at cardIds, DUPLICATE_CARDS at cardIds"
    );
    assert_eq!(server.snapshot().await, before);

    let sale = json!({ "teamId": fox.team, "cardIds": [a, b, rare], "idempotencyKey": "once" });
    for _ in 0..2 {
        assert_eq!(
            fox.mutate("cardsQuickSell", sale.clone(), "coins")
                .await
                .ok()["coins"],
            8 + 8 + 400
        );
    }
    assert_eq!(fox.coins().await, 1416);
}
