//! The commands that only show something, which anyone in the server may use.

use super::Guild;
use crate::support::*;

#[tokio::test]
async fn a_season_s_pages_say_what_the_site_says() {
    let guild = Guild::untied().await;
    let league = guild.found_franchise(&[]).await;
    league.draft_by_computer().await;
    let name = json!({ "name": "```Night owls of the far north" });
    league.gms[1].for_team("teamUpdate", name).await.ok();
    let visitor = guild.stranger();
    visitor
        .run("schedule", json!({}))
        .await
        .says("has had no season yet");
    let season = league.open_season(6, 0).await;
    let schedule = visitor.run("schedule", json!({ "team": "night" })).await;
    assert_eq!(
        schedule.text().matches("\nRound ").count(),
        6,
        "{schedule:?}"
    );
    league.simulate(&season, "END").await;

    let site = league
        .boss()
        .read(
            &season,
            "Competition",
            "standings { team { id name } wins losses }",
        )
        .await;
    let leader = &site["standings"][0];
    let table = visitor
        .run("standings", json!({}))
        .await
        .says("'''Night owls o…");
    assert!(!table.is_ephemeral);
    let text = table.text();
    let first_row: Vec<_> = text
        .lines()
        .nth(3)
        .unwrap()
        .split_whitespace()
        .rev()
        .take(3)
        .collect();
    assert_eq!(
        first_row,
        [
            "-".into(),
            leader["losses"].to_string(),
            leader["wins"].to_string()
        ]
    );
    assert_eq!(
        visitor
            .run("scores", json!({}))
            .await
            .text()
            .matches("· Final")
            .count(),
        6
    );
    let record = format!("{}–{},", leader["wins"], leader["losses"]);
    visitor
        .run("team", json!({ "team": leader["team"]["id"] }))
        .await
        .says(&record)
        .says("**Pitchers:** ");

    let fields = "leaders(measures: [HITS]) { leaders { value template { id name } } }";
    let best = league.read(fields).await["leaders"][0]["leaders"][0].take();
    let line = format!(
        "1. {}, {:.0}",
        best["template"]["name"].text(),
        best["value"].as_f64().unwrap()
    );
    visitor
        .run("leaders", json!({ "stat": "Hits" }))
        .await
        .says(&line);
    visitor
        .run("leaders", json!({}))
        .await
        .says("**Batting average**")
        .says("**ERA**");
    visitor
        .run("player", json!({ "player": best["template"]["id"] }))
        .await
        .says(" RBI, ");
}

#[tokio::test]
async fn a_player_is_found_by_a_typed_name_and_shown_with_his_card_s_picture() {
    let guild = Guild::start().await;
    let visitor = guild.stranger();
    let judge = visitor.suggestions("player", "player", "aaron judge").await[0].take();
    visitor
        .run("player", json!({ "player": "aaron" }))
        .await
        .says("Choose one from the list");
    visitor
        .run("player", json!({ "player": "Nobody Atall" }))
        .await
        .says("No player is named");
    let shown = visitor
        .run("player", json!({ "player": "JUDGE" }))
        .await
        .says("**Aaron Judge**");
    assert_eq!(
        shown.message["flags"],
        Value::Null,
        "the picture must not be suppressed"
    );

    let url = shown.message["embeds"][0]["image"]["url"].text();
    let template = guild
        .server
        .stranger()
        .read(&judge["value"], "CardTemplate", "pictureUrl")
        .await;
    assert_eq!(template["pictureUrl"], url);
    let picture = Client::new(url)
        .request(reqwest::Method::GET, "")
        .send()
        .await
        .unwrap();
    assert_eq!(picture.headers()["content-type"], "image/png");
    assert!(picture.bytes().await.unwrap().starts_with(b"\x89PNG"));
    let unknown = guild
        .server
        .stranger()
        .route("/export/cards/none/card.png")
        .send()
        .await
        .unwrap();
    assert_eq!(unknown.status(), 404);
}

#[tokio::test]
async fn a_collectors_league_shows_its_ratings_and_no_private_game_or_deck() {
    let guild = Guild::start().await;
    guild.game("LIVE", "PRIVATE").await;
    let fox = guild.fox.discord.in_direct_message();
    fox.run("standings", json!({}))
        .await
        .says("these are its ratings")
        .says("owl");
    fox.run("scores", json!({}))
        .await
        .says("No game has been played");
    assert_eq!(
        fox.run("team", json!({}))
            .await
            .says("Managed by fox")
            .text()
            .lines()
            .count(),
        3
    );
    fox.run("claim", json!({})).await.says("no free agents");
    fox.run("draft status", json!({})).await.says("no draft");
}
