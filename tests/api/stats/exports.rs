use std::{io::Cursor, path::Path};

use reqwest::StatusCode;
use tempfile::TempDir;

use super::Season;
use crate::{api_tokens::tool_of, support::*};

#[tokio::test]
async fn a_season_is_downloaded_whole_with_only_the_games_that_the_caller_may_see() {
    let Season {
        server,
        home,
        games,
        ..
    } = Season::play().await;
    // More than one batch.
    for _ in 0..9 {
        home.mutate(
            "gameCreate",
            json!({ "deckId": home.deck, "mode": "VS_AI", "standingOrders": "NEVER" }),
            "",
        )
        .await
        .ok();
    }
    server
        .sql("UPDATE games SET ended_at = '2031-05-06' WHERE ended_at IS NOT NULL")
        .await
        .unwrap();
    let (tool, _) = tool_of(&home).await;
    let stranger = server.stranger();
    let get = async |client: &Client, path: &str| {
        client
            .token
            .iter()
            .fold(
                client.route(&format!("/export/{path}")),
                |request, token| request.bearer_auth(token),
            )
            .send()
            .await
            .unwrap()
    };
    let season = get(&tool, "leagues/dynasty/2031/games.json").await;
    assert_eq!(season.headers()["transfer-encoding"], "chunked");
    let season = season.json::<Value>().await.unwrap()["games"].take();
    assert_eq!(
        (season.list().len(), &season.each("/game_id")[..4]),
        (13, games.as_slice())
    );
    // The private game takes no number among the day's others.
    assert_eq!(season[12]["retrosheet_id"], "A012031050611");
    assert_eq!(
        get(&stranger, "leagues/dynasty/2031/games.csv")
            .await
            .text()
            .await
            .unwrap()
            .lines()
            .count(),
        13
    );

    let dir = TempDir::new().unwrap();
    let zipped = get(&tool, "leagues/dynasty/2031/retrosheet.zip")
        .await
        .bytes()
        .await
        .unwrap();
    zip::ZipArchive::new(Cursor::new(zipped))
        .unwrap()
        .extract(dir.path())
        .unwrap();
    let cwbox = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/chadwick/bin/cwbox");
    let read = tokio::process::Command::new(cwbox)
        .args(["-Q", "-y", "2031", "2031DUG.EVN"])
        .current_dir(dir.path())
        .output()
        .await
        .unwrap();
    assert_eq!(
        (
            String::from_utf8_lossy(&read.stdout)
                .matches("Game of ")
                .count(),
            &*String::from_utf8_lossy(&read.stderr)
        ),
        (13, "")
    );

    let operator = async |arguments: &[&str]| {
        outcome(
            dugout(dir.path())
                .env("DATABASE_URL", server.database_url())
                .current_dir(dir.path())
                .arg("export")
                .args(arguments),
        )
        .await
    };
    operator(&[
        "--league",
        "dynasty",
        "--year",
        "2031",
        "--format",
        "retrosheet",
        "--out",
        "again",
    ])
    .await
    .unwrap();
    for file in ["2031DUG.EVN", "TEAM2031", "0002031.ROS"] {
        assert_eq!(
            std::fs::read(dir.path().join("again").join(file)).unwrap(),
            std::fs::read(dir.path().join(file)).unwrap()
        );
    }
    let private = format!("games/{}/plays.csv", games[2].text());
    assert_eq!(
        operator(&["--game", games[2].text(), "--format", "csv"])
            .await
            .unwrap(),
        get(&tool, &private).await.text().await.unwrap()
    );
    assert!(
        operator(&["--league", "nowhere"])
            .await
            .unwrap_err()
            .contains("there is no league `nowhere`")
    );

    let outsider = server.register("outsider").await.client;
    for (client, path, status) in [
        (&stranger, private.as_str(), StatusCode::UNAUTHORIZED),
        (&outsider, &private, StatusCode::FORBIDDEN),
        (
            &stranger.with_token(&json!("dugout_ro_x")),
            "leagues/dynasty/2031/games.csv",
            StatusCode::UNAUTHORIZED,
        ),
        (
            &tool,
            "leagues/dynasty/2031/games.xml",
            StatusCode::NOT_FOUND,
        ),
        (
            &tool,
            "leagues/dynasty/soon/games.csv",
            StatusCode::NOT_FOUND,
        ),
        (&tool, "leagues/%00/2031/games.csv", StatusCode::NOT_FOUND),
        (&tool, "games/none/games.csv", StatusCode::NOT_FOUND),
    ] {
        assert_eq!(get(client, path).await.status(), status, "{path}");
    }
}
