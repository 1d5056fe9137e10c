use chrono::TimeDelta;

use super::{error_message, news, player_on, working_server};
use crate::support::*;

#[tokio::test]
async fn a_sale_says_what_it_paid_whatever_the_fee_becomes() {
    let server = working_server().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let card = server.card(&fox).await;
    let player = player_on(&fox, &card).await;
    let listing = fox.listing(&card, 459).await;
    assert!(fox.read(&listing, "Listing", "fee").await["fee"].is_null());
    owl.buy(&listing, 459).await.ok();
    server
        .amend_league("fee_percent = 5", "fee_percent = 20")
        .await;

    assert_eq!(fox.coins().await, 1437);
    let told = format!(
        "owl bought {player} from fox for 459 coins. You got 437, after the league's fee of 22."
    );
    assert_eq!(news(&server, &fox, "SALE").await, [told]);
    let purchases = "purchases { nodes { id price fee } }";
    assert_eq!(
        owl.read_team(purchases).await["purchases"]["nodes"],
        json!([{ "id": listing, "price": 459, "fee": 22 }])
    );
    assert_eq!(
        fox.read_team(purchases).await["purchases"]["nodes"],
        json!([])
    );
    assert_eq!(
        fox.read_team("ledger { nodes { amount listing { id } } }")
            .await["ledger"]["nodes"],
        json!([
            { "amount": -22, "listing": { "id": listing } },
            { "amount": 459, "listing": { "id": listing } },
            { "amount": 1000, "listing": null },
        ])
    );
    let again = json!({ "listingId": listing, "teamId": owl.team, "confirmedPrice": 459 });
    assert_eq!(
        error_message(owl.mutate("listingBuy", again, "").await),
        format!("{player} has been sold already.")
    );
}

#[tokio::test]
async fn a_seller_hears_that_a_listing_has_expired() {
    let server = working_server().await;
    let fox = server.register("fox").await;
    let card = server.card(&fox).await;
    fox.listing(&card, 30).await;
    server.advance(TimeDelta::days(7)).await;
    server.queue_rests().await;

    let player = player_on(&server.stranger(), &card).await;
    let message = format!(
        "Nobody bought {player} for 30 coins, and the listing has expired. fox keeps the card."
    );
    assert_eq!(
        server
            .rows("SELECT message FROM notifications WHERE kind = 'listing_expired'")
            .await,
        json!([{ "message": message }])
    );
}

#[tokio::test]
async fn a_pack_or_a_quick_sale_is_refused_at_a_price_that_was_not_shown() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let card = server.card(&fox).await;
    server.amend_league("price = 200", "price = 900").await;
    server
        .amend_league("quick_sell = [8,", "quick_sell = [1,")
        .await;
    let buy = async |price: i32| {
        let input = json!({ "teamId": fox.team, "kind": "STANDARD", "confirmedPrice": price });
        fox.mutate("packBuy", input, "").await
    };
    let sell = async |price: i32| {
        let input = json!({ "teamId": fox.team, "cardIds": [card], "confirmedPrice": price });
        fox.mutate("cardsQuickSell", input, "").await
    };

    let before = server.snapshot().await;
    assert_eq!(
        error_message(buy(200).await),
        "The price of a standard pack has changed to 900 coins."
    );
    assert_eq!(sell(8).await.refusal(), "PRICE_CHANGED at confirmedPrice");
    assert_eq!(server.snapshot().await, before);
    buy(900).await.ok();
    sell(1).await.ok();
    assert_eq!(
        error_message(buy(900).await),
        "This costs 900 coins, and fox has only 101."
    );
}

#[tokio::test]
async fn whoever_can_take_a_card_away_is_told_which_decks_hold_it() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let outsider = server.commissioner_of("classic").await;
    let fox = server.register("fox").await;
    let deck = fox.read(&fox.deck, "Deck", "startingPitcher { id }").await;
    let pitcher = &deck["startingPitcher"]["id"];
    let spare = server.card(&fox).await;

    let fields =
        format!("cardsInDecks(cardIds: [{spare}, {pitcher}]) {{ card {{ id }} deckNames }}");
    let seen_by =
        async |user: &Client| user.read(&fox.team, "Team", &fields).await["cardsInDecks"].take();
    let held = json!([{ "card": { "id": pitcher }, "deckNames": ["Starter deck"] }]);
    assert_eq!(seen_by(&fox).await, held);
    assert_eq!(
        seen_by(&boss).await,
        json!([{ "card": { "id": pitcher }, "deckNames": [] }])
    );
    assert_eq!(seen_by(&outsider).await, Value::Null);
    assert_eq!(seen_by(&server.stranger()).await, Value::Null);

    let errors = fox
        .craft(&[pitcher.clone(), spare.clone(), spare])
        .await
        .user_errors();
    let player = player_on(&fox, pitcher).await;
    assert_eq!(
        errors[0]["message"],
        format!("{player} is in a deck. Take the card out of Starter deck first.")
    );
}

#[tokio::test]
async fn a_commissioner_sees_what_new_teams_give_away() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let main = server.register("main").await;
    let spare = server.register("spare").await;
    let cards = server.copies(&main, 0, 4).await;

    spare.buy(&main.listing(&cards[0], 30).await, 30).await.ok();
    let dear = main.listing(&cards[1], 400).await;
    spare.buy(&dear, 400).await.ok();
    let offer = main
        .offer(
            &spare,
            json!({ "cardIds": [cards[2]] }),
            json!({ "coins": 300 }),
        )
        .await;
    spare.accept(&offer, 1).await.ok();
    server
        .sql("UPDATE teams SET is_brought_over = true WHERE name = 'spare'")
        .await
        .unwrap();
    spare
        .buy(&main.listing(&cards[3], 200).await, 200)
        .await
        .ok();

    let fields = "lopsidedDeals { nodes {
        team { name } otherTeam { name } worthGiven worthReceived gamesCompleted listing { id } tradeOffer { id }
    } }";
    let deal = |given: i32, listing: Value, offer: Value| {
        json!({
            "team": { "name": "spare" }, "otherTeam": { "name": "main" }, "worthGiven": given,
            "worthReceived": 8, "gamesCompleted": 0, "listing": listing, "tradeOffer": offer,
        })
    };
    assert_eq!(
        boss.read_league(fields).await["lopsidedDeals"]["nodes"],
        json!([
            deal(300, Value::Null, json!({ "id": offer })),
            deal(400, json!({ "id": dear }), Value::Null),
        ])
    );
    let query = format!("{{ league(slug: \"dynasty\") {{ {fields} }} }}");
    assert_eq!(main.query(&query, json!({})).await.refusal(), "!FORBIDDEN");
}
