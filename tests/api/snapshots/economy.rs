//! A pack, the market and a trade, and the notifications that they cause.

use chrono::TimeDelta;

use super::{assert_reply, start_server};
use crate::support::*;

const LISTING: &str = "id price fee status createdAt expiresAt closedAt seller { name } buyer { name } card { id template { name } }";
const OFFER: &str = "offer {
    id version status createdAt expiresAt fromTeam { name } toTeam { name }
    offered { coins cards { id } } requested { coins cards { id } }
}";
const LEDGER: &str = "coins ledger { nodes { amount reason subjectId createdAt } }";

/// Buys and opens a pack, and gives its cards.
async fn cards_from_a_pack(manager: &Manager) -> Vec<Value> {
    let bought = manager.call("BuyPack", json!({ "teamId": manager.team }));
    let pack = bought.await.ok()["pack"]["id"].take();
    let opened = manager.call("OpenPack", json!({ "packId": pack }));
    opened.await.ok()["cards"].each("/id")
}

#[tokio::test]
async fn a_pack() {
    let server = start_server().await;
    let ada = server.register("ada").await;
    let input = json!({ "teamId": ada.team, "kind": "PREMIUM" });
    let fields = "pack { id kind origin createdAt openedAt }";
    let bought = ada.mutate("packBuy", input.clone(), fields).await.ok();
    let too_dear = ada.mutate("packBuy", input, fields).await.user_errors();

    server.clock.advance(TimeDelta::minutes(1));
    let input = json!({ "packId": bought["pack"]["id"] });
    let fields = "cards { id rarity origin isTradeable template { name points } }";
    let opened = ada.mutate("packOpen", input, fields).await.ok();
    let quick_sale = ada.quick_sell(&opened["cards"].each("/id")[..1]).await.ok();
    let replies = json!({
        "1 bought": bought,
        "2 too dear": too_dear,
        "3 opened": opened,
        "4 one card sold to the league": quick_sale,
        "5 team": ada.read_team(LEDGER).await,
    });
    assert_reply("pack", &replies);
}

#[tokio::test]
async fn the_market() {
    let server = start_server().await;
    let seller = server.register("seller").await;
    let buyer = server.register("buyer").await;
    let cards = cards_from_a_pack(&seller).await;
    let mut listings = Vec::new();
    for (card, price) in cards.iter().zip([120, 40, 75]) {
        server.clock.advance(TimeDelta::minutes(1));
        listings.push(seller.listing(card, price).await);
    }
    let query = format!(
        "{{ league(slug: \"dynasty\") {{ listings(sort: {{ field: PRICE }}) {{ totalCount nodes {{ {LISTING} }} }} }} }}"
    );
    let on_sale = server.stranger().query(&query, json!({})).await.ok();

    server.clock.advance(TimeDelta::minutes(1));
    let wrong_price = buyer.buy(&listings[0], 100).await.user_errors();
    buyer.buy(&listings[0], 120).await.ok();
    let owners = "owners { nodes { reason createdAt fromTeam { name } toTeam { name } } }";
    let replies = json!({
        "1 on sale": on_sale,
        "2 wrong price": wrong_price,
        "3 sold": seller.read(&listings[0], "Listing", LISTING).await,
        "4 card": buyer.read(&cards[0], "Card", owners).await,
        "5 seller": seller.read_team(LEDGER).await,
        "6 buyer": buyer.read_team(LEDGER).await,
    });
    assert_reply("market", &replies);
}

#[tokio::test]
async fn a_trade() {
    let server = start_server().await;
    let ada = server.register("ada").await;
    let bob = server.register("bob").await;
    let cards = cards_from_a_pack(&ada).await;
    let goods = json!({ "cardIds": cards[..2] });
    let input = json!({ "teamId": ada.team, "otherTeamId": bob.team, "offered": goods, "requested": { "coins": 90 } });
    let proposed = ada.mutate("tradePropose", input, OFFER).await.ok();
    let offer = &proposed["offer"]["id"];

    server.clock.advance(TimeDelta::minutes(1));
    let input =
        json!({ "offerId": offer, "version": 1, "offered": { "coins": 60 }, "requested": goods });
    let countered = bob.mutate("tradeCounter", input, OFFER).await.ok();
    let stale = ada.accept(offer, 1).await.user_errors();
    let input = json!({ "offerId": offer, "version": 2 });
    let accepted = ada.mutate("tradeAccept", input, OFFER).await.ok();
    let replies = json!({
        "1 proposed": proposed,
        "2 countered": countered,
        "3 stale": stale,
        "4 accepted": accepted,
        "5 team": ada.read_team(LEDGER).await,
    });
    assert_reply("trade", &replies);
}

#[tokio::test]
async fn notifications() {
    let server = start_server().await;
    let settings = json!({ "mode": "ASYNC" });
    let game = Match::challenge(&server.stranger(), settings).await;
    let cards = cards_from_a_pack(&game.away).await;
    server.run(Workers::Queues).await;
    // Jobs run side by side, so each step has a minute of its own to keep the inbox in one order.
    let next_minute = async || {
        server.queue_rests().await;
        server.clock.advance(TimeDelta::minutes(1));
    };

    next_minute().await;
    let listing = game.away.listing(&cards[0], 50).await;
    game.home.buy(&listing, 50).await.ok();
    next_minute().await;
    let requested = json!({ "cardIds": [cards[1]] });
    let offered = json!({ "coins": 20 });
    game.home.offer(&game.away, offered, requested).await;
    next_minute().await;
    let input = json!({ "gameId": game.id, "deckId": game.away.deck, "standingOrders": "ALWAYS" });
    game.away.mutate("gameAccept", input, "").await.ok();
    next_minute().await;
    let input = json!({ "gameId": game.id });
    game.home.mutate("gameConcede", input, "").await.ok();
    next_minute().await;

    let query = "{ viewer { notifications { totalCount nodes {
        kind message url achievementKey isRead sentBy createdAt subject { __typename id }
    } } } }";
    assert_reply("notifications", &game.away.query(query, json!({})).await.0);
}
