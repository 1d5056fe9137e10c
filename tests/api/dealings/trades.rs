use super::{error_message, news, player_on, working_server};
use crate::support::*;

#[tokio::test]
async fn a_trade_whose_card_has_gone_names_the_card_and_the_team() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let card = server.card(&fox).await;
    let offer = fox
        .offer(&owl, json!({ "cardIds": [card] }), json!({}))
        .await;
    fox.quick_sell(std::slice::from_ref(&card)).await.ok();

    let player = player_on(&fox, &card).await;
    assert_eq!(
        error_message(owl.accept(&offer, 1).await),
        format!("fox does not own this copy of {player}.")
    );
    fox.mutate("tradeCancel", json!({ "offerId": offer }), "")
        .await
        .ok();
    assert_eq!(
        error_message(owl.accept(&offer, 1).await),
        "The trade between fox and owl was withdrawn."
    );
}

#[tokio::test]
async fn those_who_may_approve_a_trade_are_asked_to_and_their_word_is_logged() {
    let server = working_server().await;
    server
        .amend_league("needs_approval = false", "needs_approval = true")
        .await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let admin = server.register("admin").await;
    server.appoint("admin", None).await;
    server.appoint("owl", Some("dynasty")).await;
    let agree = async || {
        let goods = json!({ "cardIds": [server.card(&fox).await] });
        let offer = fox.offer(&owl, goods, json!({})).await;
        owl.accept(&offer, 1).await.ok();
        offer
    };
    let asked = ["A trade between fox and owl is waiting for your approval."];

    // The only commissioner is a party to the first trade.
    agree().await;
    assert_eq!(news(&server, &admin, "TRADE_APPROVAL").await, asked);
    let boss = server.commissioner_of("dynasty").await;
    let offer = agree().await;
    assert_eq!(news(&server, &boss, "TRADE_APPROVAL").await, asked);
    assert_eq!(news(&server, &admin, "TRADE_APPROVAL").await, asked);
    assert_eq!(news(&server, &owl, "TRADE_APPROVAL").await, [""; 0]);

    boss.mutate(
        "tradeReview",
        json!({ "offerId": offer, "isApproved": true }),
        "",
    )
    .await
    .ok();
    assert_eq!(
        boss.read_league("log(first: 1) { nodes { action summary } }")
            .await["log"]["nodes"],
        json!([{ "action": "REVIEW_TRADE", "summary": "Approved a trade between fox and owl." }])
    );
}

#[tokio::test]
async fn a_deleted_account_s_team_trades_no_more_until_it_has_a_new_manager() {
    let server = working_server().await;
    let boss = server.commissioner_of("dynasty").await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let leaver = server.register("leaver").await;
    let foxs = json!({ "cardIds": [server.card(&fox).await] });
    let owls = json!({ "cardIds": [server.card(&owl).await] });
    let made = fox.offer(&owl, foxs, json!({})).await;
    let got = owl.offer(&fox, owls.clone(), json!({})).await;
    fox.mutate("accountDelete", json!({ "password": PASSWORD }), "")
        .await
        .ok();

    for offer in [&made, &got] {
        assert_eq!(
            owl.read(offer, "TradeOffer", "status").await["status"],
            "CANCELLED"
        );
    }
    let told = "A trade was withdrawn, because the other team's manager deleted their account.";
    assert_eq!(news(&server, &owl, "TRADE_OFFER").await, [told; 2]);
    assert_eq!(
        owl.propose(&fox, owls.clone(), json!({})).await.refusal(),
        "TEAM_CLOSED at otherTeamId"
    );
    assert_eq!(
        owl.read(&fox.team, "Team", "isClosed").await["isClosed"],
        true
    );

    // An offer that an earlier release left open.
    let reopen = format!(
        "UPDATE trade_offers SET status = 'open' WHERE id = '{}'",
        uuid(&made)
    );
    server.sql(&reopen).await.unwrap();
    assert_eq!(owl.accept(&made, 1).await.refusal(), "TEAM_CLOSED");

    // A team whose manager has only left may see them again.
    leaver
        .mutate("leagueLeave", json!({ "leagueId": boss.league }), "")
        .await
        .ok();
    owl.offer(&leaver, owls.clone(), json!({})).await;
    let replacement = json!({ "teamId": fox.team, "discordIds": ["100000000000000001"] });
    boss.mutate_with_reason("teamManagersReplace", replacement, "")
        .await
        .ok();
    owl.offer(&fox, owls, json!({})).await;
}
