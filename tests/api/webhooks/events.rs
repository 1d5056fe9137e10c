//! What each kind of event says, and when it is written.

use super::{ALL_EVENTS, server_for};
use crate::{franchise::Franchise, support::*};

#[tokio::test]
async fn a_result_and_its_correction_are_told_but_not_a_private_game_s() {
    let receiver = Receiver::start().await;
    let server = server_for(&[&receiver]).await;
    let boss = server.commissioner_of("dynasty").await;
    receiver
        .register(
            &boss,
            &boss.league,
            json!(["GAME_COMPLETED", "GAME_CORRECTED"]),
        )
        .await;
    let private = Match::challenge(&server.stranger(), json!({ "visibility": "PRIVATE" }))
        .await
        .started()
        .await;
    private.concede().await;
    let input =
        json!({ "deckId": private.home.deck, "opponentTeamId": private.away.team, "mode": "LIVE" });
    let id = private
        .home
        .mutate("gameCreate", input, "game { id }")
        .await
        .ok()["game"]["id"]
        .take();
    let game = Match { id, ..private }.started().await;
    game.concede().await;
    server.queue_rests().await;
    service::league_life::results::record_result(&server.app, game.id.text().parse().unwrap())
        .await
        .unwrap();
    let correction = json!({ "gameId": game.id, "winner": "AWAY", "homeRuns": 1, "awayRuns": 4 });
    boss.mutate_with_reason("gameResultCorrect", correction, "")
        .await
        .ok();

    assert_eq!(
        receiver.events(2).await.each("/type"),
        ["game.completed", "game.corrected"]
    );
    assert_eq!(
        server
            .rows("SELECT FROM webhook_deliveries")
            .await
            .list()
            .len(),
        2
    );
    assert_eq!(
        receiver.data_of("game.corrected").await,
        json!({
            "league": { "id": boss.league, "slug": "dynasty" },
            "summary": "away 4 at home 1, a win for away.",
            "gameId": game.id,
            "url": game.read("url").await["url"],
            "revision": 1,
            "mode": "live",
            "fixtureId": null,
            "isSimulated": false,
            "endedAt": server.clock.now(),
            "ending": "concession",
            "winner": "away",
            "home": { "team": { "id": game.home.team, "name": "home" }, "runs": 1 },
            "away": { "team": { "id": game.away.team, "name": "away" }, "runs": 4 },
        })
    );
}

#[tokio::test]
async fn a_trade_is_told_with_its_commit_or_not_at_all_and_without_its_coins() {
    let receiver = Receiver::start().await;
    let server = server_for(&[&receiver]).await;
    let boss = server.commissioner_of("dynasty").await;
    receiver
        .register(&boss, &boss.league, json!(["TRANSACTION"]))
        .await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let card = server.card(&fox).await;
    let offer = fox
        .offer(&owl, json!({ "cardIds": [card] }), json!({ "coins": 17 }))
        .await;

    // The offer's row is written after the event's.
    server
        .sql("ALTER TABLE trade_offers ADD CONSTRAINT broken CHECK (status <> 'accepted')")
        .await
        .unwrap();
    assert_eq!(owl.accept(&offer, 1).await.refusal(), "!INTERNAL");
    assert_eq!(
        server.rows("SELECT FROM webhook_deliveries").await,
        json!([])
    );
    server
        .sql("ALTER TABLE trade_offers DROP CONSTRAINT broken")
        .await
        .unwrap();
    owl.accept(&offer, 1).await.ok();

    let trade = receiver.data_of("transaction.made").await;
    let template = fox
        .read(&card, "Card", "template { id name playerKey }")
        .await["template"]
        .take();
    assert_eq!(trade["kind"], "traded");
    assert_eq!(
        trade["moves"],
        json!([{
            "team": { "id": owl.team, "name": "owl" },
            "fromTeam": { "id": fox.team, "name": "fox" },
            "player": { "templateId": template["id"], "key": template["playerKey"], "name": template["name"] },
            "pick": null,
            "amount": null,
        }])
    );
}

#[tokio::test]
async fn a_franchise_s_year_is_told_from_its_first_pick_to_its_champion() {
    let receiver = Receiver::start().await;
    let server = server_for(&[&receiver]).await;
    let league = Franchise::found(vec![server.register("fox").await], 2, &[]).await;
    receiver
        .register(league.boss(), &league.id, json!(ALL_EVENTS))
        .await;
    league.draft_by_computer().await;
    let spare = league.cards(&league.teams[0], "RESERVE").await.remove(0);
    league
        .boss()
        .for_team("playerDrop", json!({ "cardId": spare["id"] }))
        .await
        .ok();
    let season = league.open_season(4, 0).await;
    league.simulate(&season, "END").await;

    let end = receiver.data_of("season.ended").await;
    let champion = league
        .boss()
        .read(&season, "Competition", "champion { id name }")
        .await["champion"]
        .take();
    assert_eq!(
        [&end["competitionId"], &end["champion"], &end["places"][0]],
        [&season, &champion, &champion]
    );
    let events = receiver.events(0).await;
    let of_type = |kind: &str| -> Value {
        let events = events.list().iter().filter(|event| event["type"] == kind);
        events.map(|event| event["data"].clone()).collect()
    };
    assert_eq!(of_type("game.completed").each("/isSimulated"), [true; 4]);
    let picks = of_type("draft.picked");
    let drafted = server
        .rows("SELECT FROM roster_moves WHERE kind = 'drafted'")
        .await
        .list()
        .len();
    assert_eq!(
        picks.each("/moves/0/pick/number"),
        Vec::from_iter(1..=drafted)
    );
    assert!(picks[0]["summary"].text().starts_with("Pick 1: "));
    let moves = of_type("transaction.made");
    let dropped = moves
        .list()
        .iter()
        .find(|data| data["kind"] == "dropped")
        .unwrap();
    assert_eq!(
        dropped["moves"][0]["player"]["templateId"],
        spare["template"]["id"]
    );
}
