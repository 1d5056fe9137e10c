//! A game that was begun elsewhere.

use crate::support::*;

#[tokio::test]
async fn a_game_starts_from_the_given_situation_and_plays_to_its_end() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let home = server.register("home").await;
    let away = server.register("away").await;
    for side in [&home, &away] {
        side.mutate(
            "teamStandingOrdersSet",
            json!({ "teamId": side.team, "mode": "ASYNC", "standingOrders": "ALWAYS" }),
            "",
        )
        .await
        .ok();
    }
    let deck = away
        .read(
            &away.deck,
            "Deck",
            "startingPitcher { id } cards { id template { name kind } }",
        )
        .await;
    let starter = &deck["startingPitcher"]["id"];
    let reliever = deck["cards"]
        .list()
        .iter()
        .find(|card| card["template"]["kind"] == "PITCHER" && card["id"] != *starter)
        .unwrap();
    let situation = json!({
        "inning": 8, "half": "BOTTOM", "outs": 2, "runners": [{ "base": "SECOND", "battingSlot": 3 }], "idempotencyKey": "one",
        "home": { "teamId": home.team, "runs": 3, "hits": 7, "dueUp": 5 },
        "away": { "teamId": away.team, "runs": 4, "pitcherId": reliever["id"], "pitcherSince": 8, "usedCardIds": [starter] },
    });
    for (pointer, value, expected) in [
        ("/outs", json!(3), "INVALID_SITUATION at outs"),
        (
            "/runners/0/battingSlot",
            json!(5),
            "INVALID_SITUATION at runners",
        ),
        ("/home/dueUp", json!(10), "INVALID_SITUATION at home.dueUp"),
        (
            "/away/usedCardIds/0",
            reliever["id"].clone(),
            "INVALID_SITUATION at away.usedCardIds",
        ),
        (
            "/away/pitcherId",
            json!("none"),
            "INVALID_STARTING_PITCHER at away.startingPitcherId",
        ),
    ] {
        let mut wrong = situation.clone();
        *wrong.pointer_mut(pointer).unwrap() = value;
        assert_eq!(
            boss.mutate("gameCarryOver", wrong, "").await.refusal(),
            expected
        );
    }
    assert_eq!(
        home.mutate("gameCarryOver", situation.clone(), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );

    let carry = async || {
        boss.mutate("gameCarryOver", situation.clone(), "game { id }")
            .await
            .ok()["game"]["id"]
            .take()
    };
    let game = Match {
        id: carry().await,
        home,
        away,
    };
    assert_eq!(carry().await, game.id);
    assert_eq!(
        game.read(
            "isCarriedOver inning half outs score { home away } runners { base } pitcher { name }"
        )
        .await,
        json!({
            "isCarriedOver": true, "inning": 8, "half": "BOTTOM", "outs": 2, "score": { "home": 3, "away": 4 },
            "runners": [{ "base": "SECOND" }], "pitcher": { "name": reliever["template"]["name"] },
        })
    );
    server.run(Workers::Queues).await;
    let end = game.play_plainly(usize::MAX).await;
    server.queue_rests().await;
    assert_eq!(
        game.read("officialResult { score { home away } }").await["officialResult"]["score"],
        end["score"]
    );
    server.record_is_sound(&game.id).await;
}
