use super::*;

pub(super) async fn one_game(mode: &str) -> (Field, Value) {
    let terms = json!({ "hoursPerGame": 10, "mode": mode });
    let field = Field::of(2)
        .await
        .enter("seasonCreate", json!({ "meetings": 1, "terms": terms }))
        .await;
    let fixture = field.open().await.remove(0);
    (field, fixture)
}

#[tokio::test]
async fn at_the_deadline_the_ai_plays_for_the_absent_side_and_after_a_grace_for_both() {
    let (mut field, fixture) = one_game("LIVE").await;
    let game = json!({ "gameId": fixture["game"]["id"] });
    let [home, away] = field.sides(&fixture);
    home.mutate(
        "teamStandingOrdersSet",
        json!({ "teamId": home.team, "mode": "ASYNC", "standingOrders": "ALWAYS" }),
        "",
    )
    .await
    .ok();
    assert_eq!(
        away.mutate("gameDecline", game.clone(), "").await.refusal(),
        "GAME_IS_SCHEDULED at gameId"
    );
    home.call(
        "Accept",
        json!({ "gameId": game["gameId"], "deckId": home.deck }),
    )
    .await
    .ok();
    home.call("Ready", game.clone()).await.ok();

    field
        .wait(TimeDelta::hours(10) - TimeDelta::seconds(1))
        .await;
    service::league_life::competitions::advance(
        &field.server.app,
        field.id.text().parse().unwrap(),
    )
    .await
    .unwrap();
    assert_eq!(field.open().await.len(), 1);
    field.wait(TimeDelta::seconds(1)).await;
    let late = field
        .until(&fixture, "it is overdue", |now| now["isOverdue"] == true)
        .await;
    assert_eq!(
        [&late["game"]["status"], &late["game"]["mode"]],
        ["ACTIVE", "ASYNC"]
    );
    let [home, away] = field.sides(&fixture).map(Clone::clone);
    let game = Match {
        home,
        away,
        id: game["gameId"].clone(),
    };
    assert_eq!(game.play_plainly(20).await["decision"]["side"], "HOME");

    field.wait(TimeDelta::hours(5)).await;
    field
        .until(&fixture, "it has a result", |now| now["winner"].is_string())
        .await;
    field.server.queue_rests().await;
    assert_eq!(field.read("status").await["status"], "COMPLETED");
}

#[tokio::test]
async fn a_side_with_no_valid_deck_loses_at_the_deadline() {
    let (mut field, fixture) = one_game("ASYNC").await;
    let [home, _] = field.sides(&fixture);
    home.mutate("deckDelete", json!({ "deckId": home.deck }), "")
        .await
        .ok();
    field.wait(TimeDelta::hours(10)).await;
    let end = field
        .until(&fixture, "it is awarded", |now| now["winner"].is_string())
        .await;
    assert_eq!(
        (&end["winner"], &end["game"]),
        (&json!("AWAY"), &Value::Null)
    );
}

#[tokio::test]
async fn a_commissioner_moves_a_deadline_has_a_game_replayed_and_calls_a_season_off() {
    let (mut field, fixture) = one_game("ASYNC").await;
    let later = json!({ "fixtureId": fixture["id"], "deadline": fixture["deadline"].time() + TimeDelta::days(1) });
    field
        .boss
        .mutate_with_reason("fixtureReschedule", later, "")
        .await
        .ok();
    field.wait(TimeDelta::hours(20)).await;
    field
        .boss
        .mutate_with_reason(
            "gameAbandon",
            json!({ "gameId": fixture["game"]["id"] }),
            "",
        )
        .await
        .ok();
    let again = field.open().await.remove(0);
    assert!(again["id"] == fixture["id"] && again["game"]["id"] != fixture["game"]["id"]);

    field
        .boss
        .mutate_with_reason(
            "competitionCancel",
            json!({ "competitionId": field.id }),
            "",
        )
        .await
        .ok();
    field.wait(TimeDelta::seconds(1)).await;
    field
        .until(&fixture, "its lobby closes", |now| {
            now["game"]["status"] == "ABANDONED"
        })
        .await;
    assert_eq!(
        field.award(&fixture, "HOME").await.refusal(),
        "COMPETITION_CLOSED"
    );
}

#[tokio::test]
async fn a_live_fixture_is_live_only_if_both_sides_have_just_said_that_they_are_ready() {
    for (says_it_again, mode) in [(false, "ASYNC"), (true, "LIVE")] {
        let (mut field, fixture) = one_game("LIVE").await;
        let game = json!({ "gameId": fixture["game"]["id"] });
        field.sides(&fixture)[0]
            .call("Ready", game.clone())
            .await
            .ok();
        field.wait(TimeDelta::minutes(11)).await;
        for side in &field.sides(&fixture)[usize::from(!says_it_again)..] {
            side.call("Ready", game.clone()).await.ok();
        }
        let started = field
            .until(&fixture, "it starts", |now| {
                now["game"]["status"] != "PENDING"
            })
            .await;
        assert_eq!(started["game"]["mode"], mode);
    }
}

#[tokio::test]
async fn a_side_cannot_keep_the_other_from_being_ready_or_start_a_game_that_has_been_awarded() {
    let (field, fixture) = one_game("ASYNC").await;
    let [home, away] = field.sides(&fixture);
    let game = json!({ "gameId": fixture["game"]["id"] });
    home.call("Ready", game.clone()).await.ok();
    home.mutate("deckDelete", json!({ "deckId": home.deck }), "")
        .await
        .ok();
    away.call("Ready", game.clone()).await.ok();
    field.award(&fixture, "AWAY").await.ok();
    assert_eq!(
        away.mutate("gameReady", game, "").await.refusal(),
        "GAME_NOT_PENDING at gameId"
    );
}

#[tokio::test]
async fn time_when_the_server_was_down_is_added_to_a_deadline() {
    let (field, fixture) = one_game("ASYNC").await;
    field
        .server
        .sql("UPDATE heartbeat SET beat_at = now() - interval '2 hours'")
        .await
        .unwrap();
    let later = field
        .until(&fixture, "it moves", |now| {
            now["deadline"] != fixture["deadline"]
        })
        .await;
    assert_eq!(
        (later["deadline"].time() - fixture["deadline"].time()).num_hours(),
        2
    );
}

#[tokio::test]
async fn an_awarded_games_lobby_closes_at_once_on_a_server_that_has_had_an_outage() {
    let (field, fixture) = one_game("ASYNC").await;
    field
        .server
        .sql("UPDATE heartbeat SET beat_at = now() - interval '2 hours'")
        .await
        .unwrap();
    field
        .until(&fixture, "it moves", |now| {
            now["deadline"] != fixture["deadline"]
        })
        .await;

    field.award(&fixture, "AWAY").await.ok();

    field.server.clock.advance(TimeDelta::seconds(1));
    eventually("the lobby lapses", async || {
        let game = field
            .boss
            .read(&fixture["game"]["id"], "Game", "status")
            .await;
        (game["status"] == "ABANDONED").then_some(())
    })
    .await;
}
