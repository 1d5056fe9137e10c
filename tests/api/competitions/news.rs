//! What a competition's teams are told, and what its commissioner is asked.

use super::{deadlines::one_game, *};
use crate::fair_play::news;

#[tokio::test]
async fn a_deadline_goes_into_the_past_only_when_that_is_allowed() {
    let (field, fixture) = one_game("ASYNC").await;
    let past = fixture["deadline"].time() - TimeDelta::days(2);
    let mut input = json!({ "fixtureId": fixture["id"], "deadline": past });
    let refused = field
        .boss
        .mutate_with_reason("fixtureReschedule", input.clone(), "")
        .await;
    assert_eq!(refused.refusal(), "DEADLINE_IN_PAST at deadline");
    assert_eq!(field.open().await[0]["deadline"], fixture["deadline"]);

    input["allowPast"] = true.into();
    field
        .boss
        .mutate_with_reason("fixtureReschedule", input, "")
        .await
        .ok();
    field
        .until(&fixture, "it is played", |now| now["winner"].is_string())
        .await;
    let told = news(&field.server, &field.managers[0], "SCHEDULED").await;
    let moved = "A commissioner moved the deadline of your game against team2 to ";
    assert!(
        told.iter().any(|message| message.starts_with(moved)),
        "{told:?}"
    );
}

#[tokio::test]
async fn teams_hear_of_a_set_result_a_title_and_a_prize() {
    let season = json!({ "meetings": 1, "terms": { "prizes": [500, 0] } });
    let field = Field::of(2).await.enter("seasonCreate", season).await;
    let fixture = field.open().await.remove(0);
    let [home, away] = field.sides(&fixture);
    let host = home.read_team("name").await["name"].text().to_owned();
    let guest = away.read_team("name").await["name"].text().to_owned();
    let forfeit = json!({
        "fixtureId": fixture["id"], "winner": "HOME", "homeRuns": 9, "awayRuns": 0, "isForfeit": true,
    });
    let set = field
        .boss
        .mutate_with_reason("fixtureResultSet", forfeit, "fixture { isForfeit }")
        .await
        .ok();
    assert_eq!(set["fixture"]["isForfeit"], true);

    let server = &field.server;
    let result = format!("{guest} 0 at {host} 9, a win for {host} by forfeit");
    assert_eq!(
        news(server, away, "RESULT_CORRECTED").await,
        [format!("A commissioner set a result in The Cup: {result}.")]
    );
    assert_eq!(
        news(server, home, "TITLE").await,
        [format!("Your team {host} won The Cup.")]
    );
    assert_eq!(
        news(server, home, "PRIZE").await,
        [format!(
            "{host} finished in place 1 of 2 in The Cup, and won 500 coins."
        )]
    );
    assert!(news(server, away, "PRIZE").await.is_empty());
    assert_eq!(
        home.read_team("record { runsFor }").await["record"]["runsFor"],
        9
    );

    field.award(&fixture, "AWAY").await.ok();
    assert_eq!(
        field
            .boss
            .read(&fixture["id"], "Fixture", "isForfeit")
            .await["isForfeit"],
        false
    );
    assert_eq!(news(server, away, "TITLE").await.len(), 1);
    let lost = format!("After a corrected result, the title in The Cup goes to {guest}.");
    assert!(news(server, home, "RESULT_CORRECTED").await.contains(&lost));
}
