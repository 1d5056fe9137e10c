//! Exports by season, and tables as CSV.

use std::collections::HashMap;

use reqwest::StatusCode;

use super::{Summer, assert_near, coached_game, figure};
use crate::support::*;

type Row = HashMap<String, String>;

async fn rows(client: &Client, path: &str) -> Vec<Row> {
    let response = client
        .route(&format!("/export/{path}"))
        .send()
        .await
        .unwrap();
    assert_eq!(response.status(), StatusCode::OK, "{path}");
    let text = response.text().await.unwrap();
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn total<'a>(rows: impl IntoIterator<Item = &'a Row>, column: &str) -> f64 {
    rows.into_iter()
        .map(|row| row[column].parse::<f64>().unwrap())
        .sum()
}

#[tokio::test]
async fn a_season_is_exported_with_its_name_its_playoffs_and_win_probability() {
    let summer = Summer::opening_day().await;
    summer.play("END").await;
    let client = summer.server.stranger();
    let season = summer.read_season("name league { slug }").await;
    let league = format!("leagues/{}", season["league"]["slug"].text());
    let of_season = async |file: &str, search: &str| {
        rows(
            &client,
            &format!(
                "{league}/{file}?competition={}{search}",
                summer.season.text()
            ),
        )
        .await
    };

    let games = of_season("games.csv", "").await;
    let schedule = of_season("games.csv", "&playoffs=false").await;
    let playoffs = of_season("games.csv", "&playoffs=true").await;
    assert_eq!(schedule.len() as i64, 2 * Summer::GAMES_A_TEAM);
    assert_eq!(games.len(), schedule.len() + playoffs.len());
    assert!(playoffs.len() >= 2 && playoffs.iter().all(|game| game["is_playoff"] == "true"));
    assert!(
        games
            .iter()
            .all(|game| game["competition"] == season["name"].text())
    );

    let plays = of_season("plays.csv", "&playoffs=true").await;
    for game in &playoffs {
        let result = f64::from(total([game], "home_runs") > total([game], "away_runs"));
        let parts = [
            "opening_win_probability",
            "dice",
            "home_decisions",
            "away_decisions",
        ];
        assert_near(parts.map(|part| total([game], part)).iter().sum(), result);
        let last_play = plays
            .iter()
            .rfind(|play| play["game_id"] == game["game_id"]);
        assert_near(total(last_play, "home_win_probability"), result);
    }

    let team = &summer.league.teams[0];
    let batting = of_season(
        "batting.csv",
        &format!("&playoffs=false&for_team={}", team.text()),
    )
    .await;
    let stats = summer
        .read_team(0, "summary { stats { batting { hits } } }")
        .await;
    assert_eq!(
        total(&batting, "hits"),
        figure(&stats["summary"]["stats"]["batting"]["hits"])
    );
    let pitching = of_season("pitching.csv", "&playoffs=false&of=TEAMS").await;
    assert_eq!(
        (pitching.len(), total(&pitching, "wins")),
        (4, schedule.len() as f64)
    );

    let mistaken = client
        .route(&format!("/export/{league}/games.csv?playoffs=maybe"))
        .send()
        .await
        .unwrap();
    assert_eq!(mistaken.status(), StatusCode::BAD_REQUEST);
    assert!(
        mistaken
            .text()
            .await
            .unwrap()
            .contains("`playoffs` must be true or false")
    );
}

#[tokio::test]
async fn a_retrosheet_id_does_not_count_private_games() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let home = server.register("home").await;
    let away = server.register("away").await;
    for visibility in ["PUBLIC", "PRIVATE", "PUBLIC"] {
        coached_game(&server, [&home, &away], visibility).await;
    }
    let games = rows(&server.stranger(), "leagues/dynasty/games.csv").await;
    let numbers: Vec<_> = games
        .iter()
        .map(|game| &game["retrosheet_id"][11..])
        .collect();
    assert_eq!(numbers, ["0", "1"]);
}
