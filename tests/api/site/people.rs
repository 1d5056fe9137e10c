//! Display names, and what an achievement gives.

use super::coached_game;
use crate::support::*;

#[tokio::test]
async fn a_display_name_is_shown_to_anyone_and_a_blank_one_is_the_username() {
    let server = Server::start().await;
    let fan = server.register("fan").await;
    let shown = async || {
        let team = server
            .stranger()
            .read(&fan.team, "Team", "managers { displayName }")
            .await;
        team["managers"][0]["displayName"].clone()
    };
    let set = async |name: &str| {
        fan.mutate("displayNameSet", json!({ "displayName": name }), "")
            .await
    };
    assert_eq!(shown().await, "fan");

    set(" Zoë of the Bleachers ").await.ok();
    assert_eq!(shown().await, "Zoë of the Bleachers");
    for bad in ["two\nlines", &"long".repeat(30)] {
        assert_eq!(set(bad).await.refusal(), "INVALID_INPUT at displayName");
    }
    set("").await.ok();
    assert_eq!(shown().await, "fan");
}

#[tokio::test]
async fn an_achievement_gives_its_xp_once_to_whoever_earned_it() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let home = server.register("home").await;
    let away = server.register("away").await;
    let claim = async |key: &str, team: &Value| {
        home.mutate(
            "achievementClaim",
            json!({ "key": key, "teamId": team }),
            "",
        )
        .await
    };
    let xp = async || home.query("{ viewer { xp } }", json!({})).await.ok()["xp"].number();
    assert_eq!(
        claim("games_1", &home.team).await.refusal(),
        "ACHIEVEMENT_NOT_EARNED at key"
    );

    coached_game(&server, [&home, &away], "PUBLIC").await;
    let before = xp().await;
    assert_eq!(
        claim("games_1", &away.team).await.refusal(),
        "TEAM_NOT_MANAGED at teamId"
    );
    let (first, second) = tokio::join!(claim("games_1", &home.team), claim("games_1", &home.team));
    first.ok();
    second.ok();

    assert_eq!(xp().await - before, 50);
    server.queue_rests().await;
    server.audit_is_clean().await;
}
