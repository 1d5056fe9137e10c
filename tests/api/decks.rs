use chrono::TimeDelta;
use futures_util::future::join_all;

use crate::support::*;

const DECK: &str = "id name isValid points errors { code field cardId } warnings { code } cards { id template { kind } } lineup { position card { id } } startingPitcher { id }";

async fn read(manager: &Manager, id: &Value) -> Reply {
    manager
        .query(
            &format!("query ($id: ID!) {{ deck(id: $id) {{ {DECK} }} }}"),
            json!({ "id": id }),
        )
        .await
}

async fn save(manager: &Manager, mutation: &str, input: Value) -> Reply {
    manager
        .mutate(mutation, input, &format!("deck {{ {DECK} }}"))
        .await
}

/// Gives the input that would make the starter deck again.
async fn starter_input(manager: &Manager) -> Value {
    let deck = read(manager, &manager.deck).await.ok();
    let lineup: Vec<_> = deck["lineup"]
        .list()
        .iter()
        .map(|entry| json!({ "cardId": entry["card"]["id"], "position": entry["position"] }))
        .collect();
    json!({ "teamId": manager.team, "name": "Copy", "cardIds": deck["cards"].each("/id"), "lineup": lineup, "startingPitcherId": deck["startingPitcher"]["id"] })
}

#[tokio::test]
async fn a_deck_is_created_edited_and_deleted() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let mut input = starter_input(&fox).await;
    input["name"] = json!("<b>'; -- é");
    input["lineup"].as_array_mut().unwrap().reverse();
    let deck = save(&fox, "deckCreate", input.clone()).await.ok()["deck"].take();
    assert_eq!(
        (
            &deck["name"],
            &deck["isValid"],
            deck["lineup"].each("/card/id")
        ),
        (
            &input["name"],
            &json!(true),
            input["lineup"].each("/cardId")
        )
    );

    let renamed = save(
        &fox,
        "deckUpdate",
        json!({ "deckId": deck["id"], "name": "Backwards" }),
    )
    .await
    .ok()["deck"]
        .take();
    assert_eq!(
        (&renamed["name"], &renamed["lineup"]),
        (&json!("Backwards"), &deck["lineup"])
    );

    let designated_hitter = &deck["lineup"]
        .list()
        .iter()
        .find(|entry| entry["position"] == "DESIGNATED_HITTER")
        .unwrap()["card"]["id"];
    let others: Vec<_> = deck["cards"]
        .each("/id")
        .into_iter()
        .filter(|id| id != designated_hitter)
        .collect();
    let smaller = save(
        &fox,
        "deckUpdate",
        json!({ "deckId": deck["id"], "cardIds": others }),
    )
    .await
    .ok()["deck"]
        .take();
    assert!(smaller["isValid"] == true && smaller["points"].number() < deck["points"].number());
    assert_eq!(read(&fox, &deck["id"]).await.ok(), smaller);

    assert_eq!(
        fox.mutate(
            "deckDelete",
            json!({ "deckId": deck["id"] }),
            "deletedDeckId"
        )
        .await
        .ok()["deletedDeckId"],
        deck["id"]
    );
    assert_eq!(read(&fox, &deck["id"]).await.ok(), Value::Null);
    assert_eq!(
        fox.mutate("deckDelete", json!({ "deckId": deck["id"] }), "")
            .await
            .refusal(),
        "DECK_NOT_FOUND at deckId"
    );
}

#[tokio::test]
async fn where_the_pitcher_bats_a_new_starter_takes_his_slot() {
    let server = Server::start().await;
    let fox = server.stranger().register("fox", "classic").await;
    let deck = read(&fox, &fox.deck).await.ok();
    let other = &deck["cards"]
        .list()
        .iter()
        .find(|card| {
            card["template"]["kind"] == "PITCHER" && card["id"] != deck["startingPitcher"]["id"]
        })
        .unwrap()["id"];
    let deck = save(
        &fox,
        "deckUpdate",
        json!({ "deckId": fox.deck, "startingPitcherId": other }),
    )
    .await
    .ok()["deck"]
        .take();
    assert_eq!(
        (
            &deck["startingPitcher"]["id"],
            &deck["lineup"][8]["card"]["id"]
        ),
        (other, other)
    );
}

#[tokio::test]
async fn every_fault_is_reported_at_once_and_nothing_is_saved() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let mut input = starter_input(&fox).await;
    let theirs = starter_input(&owl).await["cardIds"][0].take();
    let first = input["cardIds"][0].clone();
    let batter = input["lineup"][0]["cardId"].clone();
    input["cardIds"]
        .as_array_mut()
        .unwrap()
        .extend([theirs.clone(), json!("nonsense"), first]);
    input["lineup"][0]["position"] = json!("PITCHER");
    input["lineup"][1]["cardId"] = input["startingPitcherId"].clone();
    input["lineup"].as_array_mut().unwrap().pop();
    input["startingPitcherId"] = batter.clone();

    let before = server.snapshot().await;
    assert_eq!(
        save(&fox, "deckCreate", input.clone()).await.refusal(),
        "CARD_NOT_OWNED at cardIds.15, CARD_NOT_FOUND at cardIds.16, DUPLICATE_CARDS at cardIds.17, INVALID_LINEUP_SIZE at lineup, \
         INVALID_POSITION at lineup.0, PITCHER_IN_LINEUP at lineup.1, INVALID_STARTING_PITCHER at startingPitcherId"
    );
    let errors = save(&fox, "deckCreate", input.clone()).await.user_errors();
    assert_eq!(
        (&errors[0]["cardId"], &errors[4]["cardId"]),
        (&theirs, &batter)
    );
    assert!(
        errors[4]["validPositions"]
            .list()
            .contains(&json!("DESIGNATED_HITTER"))
    );

    input.as_object_mut().unwrap().remove("name");
    let query = "query ($input: DeckValidationInput!) { deckValidation(input: $input) { isValid errors { code } } }";
    let validation = fox.query(query, json!({ "input": input })).await.ok();
    assert_eq!(
        (&validation["isValid"], validation["errors"].each("/code")),
        (&json!(false), errors.each("/code"))
    );
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn the_points_cap_and_the_roster_limits_hold() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let stars = "INSERT INTO cards SELECT gen_random_uuid(), template.id, teams.id, rarity, 'starter_pack', true, now() FROM teams,
        (SELECT * FROM card_templates WHERE 'P' <> ALL (positions) AND id NOT IN (SELECT template_id FROM cards)
            AND set_id = (SELECT id FROM card_sets WHERE slug = 'season-2025-2') ORDER BY points DESC LIMIT 12) AS template";
    server.sql(stars).await.unwrap();
    let cards = fox.call("Home", json!({})).await.ok()["teams"][0]["cards"]["nodes"].each("/id");
    let create = async |cards: &[Value]| {
        save(
            &fox,
            "deckCreate",
            json!({ "teamId": fox.team, "name": "Stars", "cardIds": cards }),
        )
        .await
        .refusal()
    };
    assert!(
        create(&cards)
            .await
            .starts_with("POINTS_EXCEEDED at cardIds, TOO_MANY_CARDS at cardIds")
    );
    assert!(
        create(&[])
            .await
            .starts_with("INSUFFICIENT_PITCHERS at cardIds, INSUFFICIENT_HITTERS at cardIds")
    );
    assert_eq!(
        create(&vec![cards[0].clone(); 20_000]).await,
        "TOO_MANY_CARDS at cardIds"
    );
}

#[tokio::test]
async fn bad_names_and_other_teams_are_refused() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let before = server.snapshot().await;
    for name in [
        "a\0b".into(),
        "x".repeat(1 << 20),
        "  ".into(),
        "\u{202e}kced".to_owned(),
    ] {
        assert_eq!(
            save(
                &fox,
                "deckUpdate",
                json!({ "deckId": fox.deck, "name": name })
            )
            .await
            .refusal(),
            "INVALID_INPUT at name"
        );
    }
    assert_eq!(
        save(&owl, "deckCreate", starter_input(&fox).await)
            .await
            .refusal(),
        "TEAM_NOT_MANAGED at teamId"
    );
    assert_eq!(
        save(
            &owl,
            "deckUpdate",
            json!({ "deckId": fox.deck, "name": "Mine" })
        )
        .await
        .refusal(),
        "DECK_NOT_OWNED at deckId"
    );
    assert_eq!(
        owl.mutate("deckDelete", json!({ "deckId": fox.deck }), "")
            .await
            .refusal(),
        "DECK_NOT_OWNED at deckId"
    );
    assert_eq!(
        server
            .stranger()
            .mutate("deckDelete", json!({ "deckId": fox.deck }), "")
            .await
            .refusal(),
        "!UNAUTHENTICATED"
    );
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn an_idempotency_key_makes_one_deck_for_seven_days() {
    let server = Server::start().await;
    let mut fox = server.register("fox").await;
    let mut input = starter_input(&fox).await;
    input["idempotencyKey"] = json!("once");
    let replies = join_all((0..8).map(|_| save(&fox, "deckCreate", input.clone()))).await;
    let mut ids: Vec<_> = replies
        .into_iter()
        .map(|reply| reply.ok()["deck"]["id"].take())
        .collect();
    ids.dedup();
    assert_eq!(
        (
            ids.len(),
            server.rows("SELECT FROM decks").await.list().len()
        ),
        (1, 2)
    );

    input["name"] = json!("Another");
    assert_eq!(
        save(&fox, "deckCreate", input.clone()).await.refusal(),
        "IDEMPOTENCY_KEY_REUSED at idempotencyKey"
    );
    server.advance(TimeDelta::days(7)).await;
    fox.renew().await;
    assert_ne!(
        save(&fox, "deckCreate", input).await.ok()["deck"]["id"],
        ids[0]
    );
}

#[tokio::test]
async fn a_team_keeps_fifty_decks_however_fast_it_asks() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let input = starter_input(&fox).await;
    let refusals: Vec<_> = join_all((0..55).map(|_| fox.mutate("deckCreate", input.clone(), "")))
        .await
        .into_iter()
        .map(Reply::refusal)
        .filter(|refusal| !refusal.is_empty())
        .collect();
    assert_eq!(refusals, ["LIMIT_REACHED at teamId"; 6]);
    assert_eq!(
        fox.call("Home", json!({})).await.ok()["teams"][0]["decks"]
            .list()
            .len(),
        50
    );
}

#[tokio::test]
async fn a_deck_that_loses_a_card_says_so_and_its_game_goes_on() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let lost = read(&game.home, &game.home.deck).await.ok()["cards"][14]["id"].take();
    server
        .sql(&format!(
            "UPDATE cards SET team_id = NULL WHERE id = '{}'",
            lost.text().trim_start_matches("card_")
        ))
        .await
        .unwrap();

    let deck = read(&game.home, &game.home.deck).await.ok();
    assert_eq!(
        (&deck["isValid"], &deck["errors"]),
        (
            &json!(false),
            &json!([{ "code": "CARD_NOT_OWNED", "field": ["cardIds", "14"], "cardId": lost }])
        )
    );
    assert_eq!(
        game.home
            .call("PlayComputer", json!({ "deckId": game.home.deck }))
            .await
            .refusal(),
        "INVALID_DECK at deckId"
    );

    game.home
        .mutate("deckDelete", json!({ "deckId": game.home.deck }), "")
        .await
        .ok();
    assert_eq!(game.play_plainly(4).await["status"], "ACTIVE");
    assert_eq!(
        game.read("home { roster { cardId } }").await["home"]["roster"][14]["cardId"],
        lost
    );
}
