use chrono::TimeDelta;

use crate::support::*;

async fn act(manager: &Manager, mutation: &str, offer: &Value) -> Reply {
    manager
        .mutate(mutation, json!({ "offerId": offer }), "offer { status }")
        .await
}

#[tokio::test]
async fn an_offer_is_countered_and_accepted_at_the_version_seen() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let other = server.register("other").await;
    let foxs = server.card(&fox).await;
    let owls = server.card(&owl).await;
    let mut offers = server
        .follow(
            &owl,
            &format!(
                "subscription {{ tradeOffers(teamId: {}) {{ version status }} }}",
                owl.team
            ),
        )
        .await;
    let offer = fox
        .offer(
            &owl,
            json!({ "cardIds": [foxs] }),
            json!({ "cardIds": [owls] }),
        )
        .await;
    assert_eq!(
        offers.next().await,
        Some(json!({ "version": 1, "status": "OPEN" }))
    );
    assert_eq!(
        fox.accept(&offer, 1).await.refusal(),
        "NOT_YOUR_TURN at offerId"
    );
    assert_eq!(
        other.accept(&offer, 1).await.refusal(),
        "OFFER_NOT_FOUND at offerId"
    );
    assert_eq!(other.read(&offer, "TradeOffer", "id").await, Value::Null);

    let terms = json!({ "offerId": offer, "version": 1, "offered": { "cardIds": [owls], "coins": 5 }, "requested": { "cardIds": [foxs], "coins": 80 } });
    assert_eq!(
        owl.mutate("tradeCounter", terms, "offer { toTeam { name } }")
            .await
            .ok()["offer"]["toTeam"]["name"],
        "fox"
    );
    assert_eq!(
        offers.next().await,
        Some(json!({ "version": 2, "status": "OPEN" }))
    );
    assert_eq!(
        fox.accept(&offer, 1).await.refusal(),
        "STALE_OFFER at version"
    );
    assert_eq!(
        fox.accept(&offer, 2).await.ok()["offer"]["status"],
        "ACCEPTED"
    );
    assert_eq!(
        offers.next().await,
        Some(json!({ "version": 2, "status": "ACCEPTED" }))
    );

    assert!(fox.owns(&owls).await && owl.owns(&foxs).await);
    assert_eq!([fox.coins().await, owl.coins().await], [925, 1075]);
    assert_eq!(
        fox.accept(&offer, 2).await.refusal(),
        "OFFER_NOT_OPEN at offerId"
    );
    assert_eq!(
        server
            .rows("SELECT FROM achievements WHERE key = 'first_trade'")
            .await
            .list()
            .len(),
        2
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_bad_offer_is_refused_and_one_that_cannot_be_paid_rolls_back() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let old = server.stranger().register("old", "classic").await;
    let card = server.card(&fox).await;
    let classic = old.read(&old.deck, "Deck", "cards { id }").await["cards"][0]["id"].take();
    let dear = fox
        .offer(&owl, json!({ "cardIds": [card], "coins": 900 }), json!({}))
        .await;
    fox.call("BuyPack", json!({ "teamId": fox.team }))
        .await
        .ok();

    let before = server.snapshot().await;
    for (other, offered, requested, expected) in [
        (
            &owl,
            json!({ "cardIds": [card, card] }),
            json!({}),
            "DUPLICATE_CARDS at offered.cardIds",
        ),
        (
            &owl,
            json!({ "cardIds": [card] }),
            json!({ "cardIds": [card] }),
            "CARD_NOT_OWNED at requested.cardIds",
        ),
        (
            &owl,
            json!({}),
            json!({ "cardIds": [classic] }),
            "CARD_NOT_OWNED at requested.cardIds",
        ),
        (
            &owl,
            json!({ "cardIds": vec![&card; 27] }),
            json!({}),
            "INVALID_CARD_COUNT at offered.cardIds",
        ),
        (
            &owl,
            json!({ "coins": 5 }),
            json!({}),
            "INVALID_CARD_COUNT at offered.cardIds",
        ),
        (
            &owl,
            json!({ "cardIds": [card], "coins": -1 }),
            json!({}),
            "INVALID_PRICE at offered.coins",
        ),
        (
            &owl,
            json!({ "cardIds": [card] }),
            json!({ "coins": i32::MAX }),
            "INVALID_PRICE at requested.coins",
        ),
        (
            &owl,
            json!({ "cardIds": [card], "coins": 801 }),
            json!({}),
            "INSUFFICIENT_BALANCE at offered.coins",
        ),
        (
            &old,
            json!({ "cardIds": [card] }),
            json!({}),
            "WRONG_LEAGUE at otherTeamId",
        ),
        (
            &fox,
            json!({ "cardIds": [card] }),
            json!({}),
            "INVALID_OPPONENT at otherTeamId",
        ),
    ] {
        assert_eq!(
            fox.propose(other, offered, requested).await.refusal(),
            expected
        );
    }
    assert_eq!(owl.accept(&dear, 1).await.refusal(), "INSUFFICIENT_BALANCE");
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn an_offer_is_declined_withdrawn_or_expires_three_days_after_its_last_terms() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let goods = json!({ "cardIds": [server.card(&fox).await] });
    let offer = async || fox.offer(&owl, goods.clone(), json!({})).await;
    assert_eq!(
        act(&owl, "tradeDecline", &offer().await).await.ok()["offer"]["status"],
        "DECLINED"
    );
    assert_eq!(
        act(&fox, "tradeCancel", &offer().await).await.ok()["offer"]["status"],
        "CANCELLED"
    );

    let offer = offer().await;
    server.advance(TimeDelta::minutes(10)).await;
    fox.mutate(
        "tradeCounter",
        json!({ "offerId": offer, "version": 1, "offered": goods, "requested": { "coins": 1 } }),
        "",
    )
    .await
    .ok();
    for (wait, status) in [
        (TimeDelta::days(3) - TimeDelta::minutes(5), "open"),
        (TimeDelta::minutes(5), "expired"),
    ] {
        server.advance(wait).await;
        server.queue_rests().await;
        assert_eq!(
            server
                .rows("SELECT status FROM trade_offers WHERE version = 2")
                .await,
            json!([{ "status": status }])
        );
    }
}

#[tokio::test]
async fn a_league_may_have_its_commissioner_approve_each_trade() {
    let server = Server::start().await;
    server
        .amend_league("needs_approval = false", "needs_approval = true")
        .await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let boss = server.register("boss").await;
    server.appoint("boss", Some("dynasty")).await;
    server.appoint("fox", Some("classic")).await;
    server.appoint("owl", Some("dynasty")).await;
    let card = server.card(&fox).await;

    for (is_approved, status) in [(false, "VETOED"), (true, "ACCEPTED")] {
        let offer = fox
            .offer(&owl, json!({ "cardIds": [card] }), json!({}))
            .await;
        assert_eq!(
            owl.accept(&offer, 1).await.ok()["offer"]["status"],
            "AWAITING_APPROVAL"
        );
        assert_eq!(
            boss.read_team("league { tradesAwaitingApproval { nodes { id } } }")
                .await["league"]["tradesAwaitingApproval"]["nodes"]
                .each("/id"),
            std::slice::from_ref(&offer)
        );
        let review = json!({ "offerId": offer, "isApproved": is_approved });
        assert_eq!(
            fox.mutate("tradeReview", review.clone(), "")
                .await
                .refusal(),
            "!FORBIDDEN"
        );
        let own = json!({ "offerId": offer, "isApproved": true });
        assert_eq!(
            owl.mutate("tradeReview", own, "").await.refusal(),
            "!FORBIDDEN"
        );
        assert!(fox.owns(&card).await);
        assert_eq!(
            boss.mutate("tradeReview", review, "offer { status }")
                .await
                .ok()["offer"]["status"],
            status
        );
    }
    assert!(owl.owns(&card).await);
}

#[tokio::test]
async fn withdrawing_offers_makes_no_room_for_more_that_day() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let goods = json!({ "cardIds": [server.card(&fox).await] });
    for _ in 0..100 {
        act(
            &fox,
            "tradeCancel",
            &fox.offer(&owl, goods.clone(), json!({})).await,
        )
        .await
        .ok();
    }
    assert_eq!(
        fox.propose(&owl, goods, json!({})).await.refusal(),
        "LIMIT_REACHED at teamId"
    );
}
