//! Parallel requests for the same card or the same coins.

use futures_util::future::join_all;

use crate::support::*;

/// Counts the replies that succeeded. The others must be refusals, not failures.
fn successes(replies: impl IntoIterator<Item = Reply>) -> usize {
    replies
        .into_iter()
        .map(Reply::user_errors)
        .filter(|errors| errors.list().is_empty())
        .count()
}

#[tokio::test]
async fn of_fifty_buyers_one_gets_the_card() {
    let server = Server::start().await;
    let names: Vec<_> = (0..50).map(|number| format!("buyer{number}")).collect();
    let fox = server.register("fox").await;
    let buyers = join_all(names.iter().map(|name| server.register(name))).await;
    let listing = fox.listing(&server.card(&fox).await, 100).await;
    assert_eq!(
        successes(join_all(buyers.iter().map(|buyer| buyer.buy(&listing, 100))).await),
        1
    );
    assert_eq!(
        server
            .rows("SELECT sum(balance) FROM ledger_accounts")
            .await[0]["sum"],
        51 * 1000 - 5
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_buy_that_races_a_reprice_or_a_cancel_is_at_the_confirmed_price_or_not_at_all() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    for round in 0..20 {
        let card = server.card(&fox).await;
        let coins = owl.coins().await;
        let listing = fox.listing(&card, 10).await;
        let change = match round % 2 {
            0 => fox.mutate(
                "listingReprice",
                json!({ "listingId": listing, "price": 500 }),
                "",
            ),
            _ => fox.mutate("listingCancel", json!({ "listingId": listing }), ""),
        };
        let (bought, changed) = tokio::join!(owl.buy(&listing, 10), change);
        let bought = successes([bought]);
        assert_eq!(
            (
                bought + successes([changed]),
                owl.owns(&card).await,
                owl.coins().await
            ),
            (1, bought == 1, coins - 10 * bought as i64)
        );
    }
}

#[tokio::test]
async fn ten_purchases_with_coins_for_one_make_one() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let cards = server.copies(&fox, 0, 5).await;
    let listings = join_all(cards.iter().map(|card| fox.listing(card, 600))).await;
    let packs = (0..5).map(|_| {
        owl.mutate(
            "packBuy",
            json!({ "teamId": owl.team, "kind": "PREMIUM" }),
            "",
        )
    });
    let (cards, packs) = tokio::join!(
        join_all(listings.iter().map(|listing| owl.buy(listing, 600))),
        join_all(packs)
    );
    assert_eq!(
        (successes(cards) + successes(packs), owl.coins().await),
        (1, 400)
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_card_listed_crafted_sold_and_traded_at_once_goes_one_way() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    for _ in 0..10 {
        let cards = server.copies(&fox, 0, 3).await;
        let offer = fox
            .offer(&owl, json!({ "cardIds": [cards[0]] }), json!({}))
            .await;
        let replies = tokio::join!(
            fox.sell(&cards[0], 10),
            fox.craft(&cards),
            fox.quick_sell(&cards[..1]),
            owl.accept(&offer, 1)
        );
        assert_eq!(successes(<[Reply; 4]>::from(replies)), 1);
    }
    server.audit_is_clean().await;
}

#[tokio::test]
async fn an_offer_that_is_changed_as_it_is_accepted_is_never_done_on_the_new_terms() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    for _ in 0..10 {
        let goods = json!({ "cardIds": [server.card(&fox).await] });
        let offer = fox.offer(&owl, goods.clone(), json!({})).await;
        let dearer = json!({ "offerId": offer, "version": 1, "offered": goods, "requested": { "coins": 999 } });
        let (changed, accepted) = tokio::join!(
            fox.mutate("tradeCounter", dearer, ""),
            owl.accept(&offer, 1)
        );
        let refusals = [changed.refusal(), accepted.refusal()];
        assert!(
            refusals == ["", "STALE_OFFER at version"]
                || refusals == ["OFFER_NOT_OPEN at offerId", ""],
            "{refusals:?}"
        );
    }
    assert_eq!(owl.coins().await, 1000);
}

#[tokio::test]
async fn crossed_purchases_and_trades_do_not_deadlock() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let mut deals = Vec::new();
    for (seller, buyer) in [(&fox, &owl), (&owl, &fox)].repeat(8) {
        let offer = seller
            .offer(
                buyer,
                json!({ "cardIds": [server.card(seller).await] }),
                json!({ "coins": 3 }),
            )
            .await;
        deals.push((
            buyer,
            seller.listing(&server.card(seller).await, 20).await,
            offer,
        ));
    }
    let replies = join_all(deals.iter().map(|(buyer, listing, offer)| async {
        <[Reply; 2]>::from(tokio::join!(buyer.buy(listing, 20), buyer.accept(offer, 1)))
    }))
    .await;
    assert_eq!(
        (successes(replies.into_iter().flatten()), fox.coins().await),
        (32, 992)
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_card_is_not_sold_as_it_goes_into_a_deck() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let starters = fox.read(&fox.deck, "Deck", "cards { id }").await["cards"].each("/id");
    for _ in 0..10 {
        let card = [server.card(&fox).await];
        let update = fox.mutate(
            "deckUpdate",
            json!({ "deckId": fox.deck, "cardIds": ([&starters[..], &card].concat()) }),
            "",
        );
        assert_eq!(
            successes(<[Reply; 2]>::from(tokio::join!(
                update,
                fox.quick_sell(&card)
            ))),
            1
        );
    }
}
