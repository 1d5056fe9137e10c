//! The plays that a league's own service is sent, and the scouting that is kept of its players.

use crate::{support::*, upstream::Birds};

async fn scouting_of(gm: &Manager, name: &str) -> Value {
    let fields = format!(
        r#"cards(filter: {{ search: "{name}" }}) {{ nodes {{ template {{ scouting {{ section path text number }} }} }} }}"#
    );
    gm.read_team(&fields).await["cards"]["nodes"][0]["template"]["scouting"].take()
}

#[tokio::test]
async fn a_submission_carries_every_play() {
    let birds = Birds::start().await;
    let game = birds.game("1", "2").await;
    birds.server.run(Workers::All).await;
    game.play_plainly(usize::MAX).await;
    let sent = eventually("the result is sent", async || {
        birds.service.results().await.list().first().cloned()
    })
    .await;

    let plays = &sent["plays"];
    let history = json!(game.history().await).each("/__typename");
    let played = history.iter().filter(|kind| *kind == "PlayMade").count();
    assert_eq!(plays.list().len(), played);
    assert!(plays.each("/text").starts_with(&game.first_plays().await));
    assert_eq!(
        plays[0]["before"],
        json!({ "outs": 0, "bases": "---", "homeRuns": 0, "awayRuns": 0 })
    );
    assert_eq!(plays[0]["pitcherId"], "1-SP");
    assert!(plays[0]["batterId"].text().starts_with("2-"));
    let runs: i64 = plays.each("/runs").iter().map(Json::number).sum();
    assert_eq!(
        runs,
        sent["home"]["runs"].number() + sent["away"]["runs"].number()
    );
}

#[tokio::test]
async fn scouting_of_any_shape_is_kept_within_bounds_and_follows_the_service() {
    let birds = Birds::start().await;
    let gm = birds.gm("1").await;
    let entries = scouting_of(&gm, "Owls SS").await;
    for expected in [
        json!({ "section": "SCOUTING_DATA", "path": ["tools", "2"], "text": "glove", "number": null }),
        json!({ "section": "RATINGS", "path": ["vs_left", "contact"], "text": "62", "number": 62.0 }),
        json!({ "section": "PROBABILITIES", "path": ["walk"], "text": "0.15", "number": 0.15 }),
    ] {
        assert!(
            entries.list().contains(&expected),
            "no {expected} in {entries}"
        );
    }
    assert_eq!(entries.list().len(), 9);
    assert_eq!(scouting_of(&gm, "Owls SP").await, json!([]));

    let card = json!({
        "chart": "SO 1-10, 1B 11-20",
        "scoutingData": format!("a\0b{}", "c".repeat(9000)),
        "ratings": Vec::from_iter(0..5000),
        "probabilities": {},
    });
    birds
        .service
        .suffer("/cards/1-SS", Mishap::Answers(200, card.to_string()));
    birds.sync(&birds.boss, "1").await.ok();
    let entries = scouting_of(&gm, "Owls SS").await;
    assert_eq!(entries.list().len(), 201);
    assert_eq!(entries[0]["text"], format!("a b{}", "c".repeat(497)));
}
