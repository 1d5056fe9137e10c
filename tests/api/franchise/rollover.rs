//! What a franchise takes from one year into the next.

use super::{Franchise, is_told, seasons::SHORT_GAMES};
use crate::support::{Json, json};

#[tokio::test]
async fn the_next_draft_is_in_reverse_order_and_honours_traded_picks() {
    let (server, mut league) = Franchise::drafted(2, 2, &[SHORT_GAMES]).await;
    league
        .set_rules(&[("draft.order", "reverse_standings")])
        .await
        .ok();
    let offer = league
        .propose(
            0,
            1,
            json!({ "pickIds": [league.pick_of(0, 2, 1).await] }),
            json!({}),
        )
        .await
        .ok();
    league.gms[1]
        .mutate(
            "tradeAccept",
            json!({ "offerId": offer["offer"]["id"], "version": 1 }),
            "",
        )
        .await
        .ok();
    let season = league.open_season(4, 0).await;
    league.simulate(&season, "END").await;
    league.roll_over().await;
    league.run_draft("draftStart").await.ok();

    let mut worst_first = league
        .boss()
        .call("Table", json!({ "id": season }))
        .await
        .ok()["standings"]
        .each("/team/id");
    worst_first.reverse();
    let draft = league
        .read_draft(
            "year rounds order { id } picks(round: 1, withUnused: true) { nodes { team { id } } }",
        )
        .await;
    assert_eq!([&draft["year"], &draft["rounds"]], [2, 27]);
    assert_eq!(draft["order"].each("/id"), worst_first);
    assert_eq!(
        draft["picks"]["nodes"].each("/team/id"),
        [league.teams[1].clone(), league.teams[1].clone()]
    );
    league.draft_by_computer().await;
    server.audit_is_clean().await;
}

#[tokio::test]
async fn on_a_move_to_another_set_players_are_matched_by_id_or_retire() {
    let (server, league) = Franchise::drafted(1, 2, &[SHORT_GAMES]).await;
    let gm = league.boss();
    let season = league.open_season(4, 0).await;
    league.simulate(&season, "END").await;
    let hitters: Vec<_> = league
        .cards(&gm.team, "ACTIVE")
        .await
        .into_iter()
        .filter(|card| card["template"]["kind"] == "HITTER")
        .collect();
    let [stays, retires] = [&hitters[0], &hitters[1]];
    gm.for_team(
        "keepersSet",
        json!({ "cardIds": [stays["id"], retires["id"]] }),
    )
    .await
    .ok();
    let next_year = format!(
        "INSERT INTO card_sets SELECT (jsonb_populate_record(card_sets, jsonb_build_object('id', md5(id::text), 'slug', 'next-year'))).*
         FROM card_sets WHERE slug = 'season-2025-2';
         INSERT INTO card_templates SELECT (jsonb_populate_record(card_templates, jsonb_build_object(
             'id', md5(id::text), 'set_id', (SELECT id FROM card_sets WHERE slug = 'next-year')))).*
         FROM card_templates WHERE set_id = (SELECT id FROM card_sets WHERE slug = 'season-2025-2') AND card ->> 'player' <> '{}'",
        retires["template"]["playerKey"].text()
    );
    server.sql(&next_year).await.unwrap();

    let unknown = league
        .run("seasonRollOver", json!({ "cardSet": "no-such-set" }))
        .await;
    assert_eq!(unknown.refusal(), "CARD_SET_NOT_OWNED at cardSet");
    league
        .run("seasonRollOver", json!({ "cardSet": "next-year" }))
        .await
        .ok();
    let kept = gm
        .read_team("cards { nodes { template { playerKey set { slug } } } }")
        .await["cards"]["nodes"]
        .each("/template");
    assert_eq!(
        kept,
        [json!({ "playerKey": stays["template"]["playerKey"], "set": { "slug": "next-year" } })]
    );
    is_told(
        gm,
        &format!("these retire: {}", retires["template"]["name"].text()),
    )
    .await;
    server.audit_is_clean().await;
}
