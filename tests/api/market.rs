use chrono::TimeDelta;
use service::operating::upkeep;

use crate::support::*;

async fn search(manager: &Manager, arguments: &str) -> Vec<Value> {
    manager
        .read_team(&format!(
            "league {{ listings({arguments}) {{ nodes {{ price }} }} }}"
        ))
        .await["league"]["listings"]["nodes"]
        .each("/price")
}

#[tokio::test]
async fn a_card_is_listed_repriced_and_sold_while_the_market_is_watched() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let league = fox.read_team("league { id }").await["league"]["id"].take();
    let mut activity = server.follow(&server.stranger(), &format!("subscription {{ marketActivity(leagueId: {league}) {{ activity listing {{ id }} }} }}")).await;
    let card = server.card(&fox).await;
    let listing = fox.listing(&card, 100).await;
    fox.mutate(
        "listingReprice",
        json!({ "listingId": listing, "price": 139 }),
        "",
    )
    .await
    .ok();

    let stale = owl
        .mutate(
            "listingBuy",
            json!({ "listingId": listing, "teamId": owl.team, "confirmedPrice": 100 }),
            "",
        )
        .await
        .user_errors();
    assert_eq!(
        (&stale[0]["code"], &stale[0]["currentPrice"]),
        (&json!("PRICE_CHANGED"), &json!(139))
    );
    assert_eq!(owl.buy(&listing, 139).await.ok()["card"]["id"], card);
    assert_eq!(
        [fox.coins().await, owl.coins().await],
        [1000 + 139 - 6, 1000 - 139]
    );

    let history = owl
        .read(
            &card,
            "Card",
            "listing { id } template { sales { nodes { price buyer { name } } } }",
        )
        .await;
    assert_eq!(
        history,
        json!({ "listing": null, "template": { "sales": { "nodes": [{ "price": 139, "buyer": { "name": "owl" } }] } } })
    );
    for expected in ["LISTED", "REPRICED", "SOLD"] {
        assert_eq!(
            activity.next().await,
            Some(json!({ "activity": expected, "listing": { "id": listing } }))
        );
    }
    server.audit_is_clean().await;
}

#[tokio::test]
async fn the_market_is_searched_and_sorted() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let mut names = Vec::new();
    for (rank, price) in [(0, 30), (1, 10), (2, 20)] {
        let card = server.copies(&fox, rank, 1).await.remove(0);
        fox.listing(&card, price).await;
        names.push(fox.read(&card, "Card", "template { name }").await["template"]["name"].take());
    }
    assert_eq!(search(&fox, "sort: { field: PRICE }").await, [10, 20, 30]);
    assert_eq!(search(&fox, "minPrice: 15, maxPrice: 25").await, [20]);
    assert_eq!(
        search(
            &fox,
            &format!(
                "filter: {{ search: {}, rarities: [COMMON], maxPoints: 220 }}",
                names[1]
            )
        )
        .await,
        [10]
    );
    assert!(
        search(&fox, "filter: { rarities: [RARE] }")
            .await
            .is_empty()
    );
}

#[tokio::test]
async fn a_filtered_market_pages_in_the_same_order_as_the_whole() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let mut prices = (1..).map(|step| 10 + step * 7 % 5);
    for (rank, copies) in [(0, 4), (1, 1), (150, 2), (300, 1)] {
        for card in server.copies(&fox, rank, copies).await {
            fox.listing(&card, prices.next().unwrap()).await;
        }
    }
    server
        .sql("UPDATE listings SET rarity = 2 WHERE price = 12")
        .await
        .unwrap();
    for (field, direction) in [
        ("PRICE", "ASCENDING"),
        ("POINTS", "DESCENDING"),
        ("RARITY", "DESCENDING"),
        ("DATE", "ASCENDING"),
    ] {
        let page = async |arguments: &str| {
            let sort = format!("sort: {{ field: {field}, direction: {direction} }}");
            let fields = format!(
                "league {{ listings({sort}, {arguments}) {{ nodes {{ id }} pageInfo {{ endCursor }} }} }}"
            );
            fox.read_team(&fields).await["league"]["listings"].take()
        };
        let mut after = Value::Null;
        let mut found = Vec::new();
        for _ in 0..4 {
            let mut next = page(&format!(
                "filter: {{ minPoints: 0 }}, first: 2, after: {after}"
            ))
            .await;
            found.extend(next["nodes"].each("/id"));
            after = next["pageInfo"]["endCursor"].take();
        }
        assert_eq!(
            (found.len(), found),
            (8, page("first: 100").await["nodes"].each("/id")),
            "{field}"
        );
    }
}

#[tokio::test]
async fn bad_prices_and_wrong_parties_are_refused() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let old = server.stranger().register("old", "classic").await;
    let card = server.card(&fox).await;
    let spare = server.card(&fox).await;
    let starter = fox.read(&fox.deck, "Deck", "cards { id }").await["cards"][0]["id"].take();
    let listing = fox.listing(&card, 1001).await;
    let before = server.snapshot().await;

    for price in [0, -1, i32::MAX.into()] {
        assert_eq!(
            fox.sell(&spare, price).await.refusal(),
            "INVALID_PRICE at price"
        );
        assert_eq!(
            fox.mutate(
                "listingReprice",
                json!({ "listingId": listing, "price": price }),
                ""
            )
            .await
            .refusal(),
            "INVALID_PRICE at price"
        );
        assert_eq!(
            owl.buy(&listing, price).await.refusal(),
            "PRICE_CHANGED at confirmedPrice"
        );
    }
    assert_eq!(
        fox.sell(&card, 5).await.refusal(),
        "CARD_IS_LISTED at cardId"
    );
    assert_eq!(
        fox.sell(&starter, 5).await.refusal(),
        "CARD_NOT_TRADEABLE at cardId"
    );
    assert_eq!(
        owl.sell(&spare, 5).await.refusal(),
        "CARD_NOT_OWNED at cardId"
    );
    assert_eq!(
        owl.mutate("listingCancel", json!({ "listingId": listing }), "")
            .await
            .refusal(),
        "TEAM_NOT_MANAGED at listingId"
    );
    assert_eq!(
        fox.buy(&listing, 1001).await.refusal(),
        "CANNOT_BUY_OWN_LISTING at listingId"
    );
    assert_eq!(
        old.buy(&listing, 1001).await.refusal(),
        "WRONG_LEAGUE at teamId"
    );
    assert_eq!(
        owl.buy(&card, 1001).await.refusal(),
        "LISTING_NOT_FOUND at listingId"
    );
    // The card has been handed over by the time that the payment is refused.
    assert_eq!(
        owl.buy(&listing, 1001).await.refusal(),
        "INSUFFICIENT_BALANCE"
    );
    assert_eq!(server.snapshot().await, before);

    server
        .sql("UPDATE ledger_accounts SET balance = 2147483647 WHERE kind = 'team'")
        .await
        .unwrap();
    assert_eq!(owl.buy(&listing, 1001).await.refusal(), "LIMIT_REACHED");
    let twice = "INSERT INTO listings SELECT gen_random_uuid(), league_id, card_id, seller_id, NULL, status, price, template_id, rarity, points, created_at, expires_at FROM listings";
    assert!(
        server
            .sql(twice)
            .await
            .unwrap_err()
            .to_string()
            .contains("one_active_listing_a_card")
    );
}

#[tokio::test]
async fn a_listing_expires_after_seven_days_and_frees_its_card() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let listing = fox.listing(&server.card(&fox).await, 10).await;
    let market = async || {
        server
            .stranger()
            .query(
                "{ league(slug: \"dynasty\") { listings { totalCount } } }",
                json!({}),
            )
            .await
            .ok()["listings"]["totalCount"]
            .take()
    };
    server
        .advance(TimeDelta::days(7) - TimeDelta::minutes(1))
        .await;
    assert_eq!(market().await, 1);

    // It is off the market at once, whenever its job runs.
    server.advance(TimeDelta::minutes(1)).await;
    assert_eq!(market().await, 0);
    assert_eq!(
        server
            .register("owl")
            .await
            .buy(&listing, 10)
            .await
            .refusal(),
        "LISTING_NOT_AVAILABLE at listingId"
    );
    server.run(Workers::Queues).await;
    server.queue_rests().await;
    assert_eq!(
        fox.read(&listing, "Listing", "status card { listing { id } }")
            .await,
        json!({ "status": "EXPIRED", "card": { "listing": null } })
    );
}

#[tokio::test]
async fn the_markets_count_is_that_of_its_rows_before_and_after_upkeep() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let mut listings = Vec::new();
    for price in 10..16 {
        listings.push(fox.listing(&server.card(&fox).await, price).await);
        server.clock.advance(TimeDelta::minutes(1));
    }
    owl.buy(&listings[1], 11).await.ok();
    let cancel = json!({ "listingId": listings[2] });
    fox.mutate("listingCancel", cancel, "").await.ok();
    let counts = async || {
        let mut counts = Vec::new();
        for arguments in [
            "",
            "minPrice: 14",
            "filter: { kind: HITTER }",
            "filter: { kind: PITCHER }",
            "filter: { rarities: [COMMON] }",
            "filter: { search: \"no such man\" }",
        ] {
            let query = format!(
                "{{ league(slug: \"dynasty\") {{ listings(first: 20 {arguments}) {{ totalCount nodes {{ id }} }} }} }}"
            );
            let league = server.stranger().query(&query, json!({})).await.ok();
            let rows = league["listings"]["nodes"].list().len();
            assert_eq!(league["listings"]["totalCount"], rows, "{arguments}");
            counts.push(rows);
        }
        counts
    };
    assert_eq!(counts().await[..2], [4, 2]);

    // The first has run out, though no job has closed it.
    let until_first_runs_out = TimeDelta::days(7) - TimeDelta::minutes(6);
    server.clock.advance(until_first_runs_out);
    let before_upkeep = counts().await;
    assert_eq!(before_upkeep[..2], [3, 2]);
    upkeep::clear_expired(&server.app).await.unwrap();
    assert_eq!(counts().await, before_upkeep);
    let kept = server.rows("SELECT FROM listing_counts").await;
    assert!(kept.list().len() <= 4, "{kept}");
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_deck_warns_of_a_listed_card_and_breaks_when_it_sells() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    server
        .sql("UPDATE cards SET is_tradeable = true")
        .await
        .unwrap();
    let card = fox.read(&fox.deck, "Deck", "cards { id }").await["cards"][0]["id"].take();
    let listing = fox.listing(&card, 10).await;
    let deck = async || {
        fox.read(&fox.deck, "Deck", "warnings { code } errors { code }")
            .await
    };
    assert_eq!(
        deck().await,
        json!({ "warnings": [{ "code": "CARD_LISTED" }], "errors": [] })
    );
    owl.buy(&listing, 10).await.ok();
    assert_eq!(
        deck().await,
        json!({ "warnings": [], "errors": [{ "code": "CARD_NOT_OWNED" }] })
    );
}

#[tokio::test]
async fn a_league_may_keep_teams_that_have_not_played_from_dealing() {
    let server = Server::start().await;
    server
        .amend_league("games_required = 0", "games_required = 1")
        .await;
    let game = Match::live(&server.stranger()).await;
    let card = server.card(&game.home).await;
    let newcomer = server.register("newcomer").await;
    assert_eq!(game.home.sell(&card, 10).await.refusal(), "GAMES_REQUIRED");
    game.play_an_inning().await;
    game.concede().await;
    server.run(Workers::Queues).await;
    server.queue_rests().await;
    assert_eq!(
        game.away
            .sell(&server.card(&game.away).await, 10)
            .await
            .refusal(),
        "GAMES_REQUIRED"
    );
    assert_eq!(
        game.home
            .propose(&newcomer, json!({ "cardIds": [card] }), json!({}))
            .await
            .refusal(),
        "GAMES_REQUIRED at requested"
    );
    assert_eq!(
        newcomer
            .buy(&game.home.listing(&card, 10).await, 10)
            .await
            .refusal(),
        "GAMES_REQUIRED"
    );
}
