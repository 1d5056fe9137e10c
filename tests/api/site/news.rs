//! News, posts and the operator's notice.

use chrono::TimeDelta;

use super::{Summer, award, dynasty};
use crate::support::*;

#[tokio::test]
async fn a_seasons_news_is_true_to_its_record() {
    let summer = Summer::opening_day().await;
    summer.play("END").await;
    let news = async |kind: &str| {
        let field = format!(
            "news(kinds: [{kind}], first: 100) {{ nodes {{ headline gameId team {{ id }} }} }}"
        );
        summer.read_league(&field).await["news"]["nodes"].take()
    };
    let season = summer
        .read_season("champion { id name } standings { hasClinched team { id } }")
        .await;

    let title = news("TITLE").await;
    assert_eq!(title.each("/team/id"), [season["champion"]["id"].clone()]);
    assert!(
        title[0]["headline"]
            .text()
            .contains(season["champion"]["name"].text())
    );
    let clinches = news("CLINCH").await.each("/team");
    assert_eq!(clinches.len(), 2);
    for line in season["standings"].list() {
        assert_eq!(line["hasClinched"], clinches.contains(&line["team"]));
    }

    let results = summer
        .read_league("results(first: 100) { nodes { id result { ending } } }")
        .await;
    let walk_offs = results["results"]["nodes"]
        .list()
        .iter()
        .filter(|game| game["result"]["ending"] == "WALK_OFF");
    let walk_offs: Vec<_> = walk_offs.map(|game| game["id"].clone()).collect();
    let told = news("WALK_OFF NO_HITTER").await.each("/gameId");
    assert!(!walk_offs.is_empty() && walk_offs.iter().all(|game| told.contains(game)));
    assert!(
        news("WALK_OFF")
            .await
            .each("/gameId")
            .iter()
            .all(|game| walk_offs.contains(game))
    );
}

#[tokio::test]
async fn a_correction_makes_a_streak_news_and_takes_it_back() {
    let summer = Summer::opening_day().await;
    let boss = summer.league.boss();
    let team = &summer.league.teams[0];
    while summer.read_team(0, "summary { stats { games } }").await["summary"]["stats"]["games"]
        .number()
        < 5
    {
        summer.play("NEXT_GAME").await;
    }
    let fixtures = summer
        .read_team(0, "summary { fixtures { gameId homeTeam { id } } }")
        .await;
    let first_five = &fixtures["summary"]["fixtures"].list()[..5];
    let side = |fixture: &Value, is_own: bool| {
        if (fixture["homeTeam"]["id"] == *team) == is_own {
            "HOME"
        } else {
            "AWAY"
        }
    };
    let streaks = async || {
        summer.server.queue_rests().await;
        let news = summer
            .read_team(
                0,
                "news(kinds: [STREAK]) { nodes { headline team { id } } }",
            )
            .await;
        let own = news["news"]["nodes"]
            .list()
            .iter()
            .filter(|item| item["team"]["id"] == *team);
        own.map(|item| item["headline"].text().to_owned())
            .collect::<Vec<_>>()
    };

    for fixture in first_five {
        award(boss, &fixture["gameId"], side(fixture, true)).await;
    }
    let told = streaks().await;
    assert!(
        told.len() == 1 && told[0].starts_with("5 wins in a row for "),
        "{told:?}"
    );

    award(boss, &first_five[3]["gameId"], side(&first_five[3], false)).await;
    assert_eq!(streaks().await, [""; 0]);
}

#[tokio::test]
async fn a_commissioner_posts_edits_and_deletes_and_nobody_else_does() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let fan = server.register("fan").await;
    let news = async |arguments: &str| {
        let field = format!("news({arguments}) {{ nodes {{ kind headline text }} }}");
        dynasty(&server.stranger(), &field).await["news"]["nodes"].take()
    };
    let post = json!({ "leagueId": boss.league, "headline": "<i>Draft</i> night", "text": "Friday.\n\nBring snacks.", "idempotencyKey": "once" });
    assert_eq!(
        fan.mutate("newsPost", post.clone(), "").await.refusal(),
        "!FORBIDDEN"
    );
    assert_eq!(
        boss.mutate_league("newsPost", json!({ "headline": " " }), "")
            .await
            .refusal(),
        "INVALID_INPUT at headline"
    );

    boss.mutate_league("newsPost", post.clone(), "").await.ok();
    let id = boss
        .mutate_league("newsPost", post.clone(), "item { id }")
        .await
        .ok()["item"]["id"]
        .take();
    assert_eq!(
        news("first: 5").await,
        json!([{ "kind": "POST", "headline": post["headline"], "text": post["text"] }])
    );
    assert_eq!(news("isPinned: true").await, json!([]));

    let edit = json!({ "newsId": id, "headline": "Draft day", "isPinned": true });
    assert_eq!(
        fan.mutate("newsEdit", edit.clone(), "").await.refusal(),
        "!FORBIDDEN"
    );
    boss.user.mutate("newsEdit", edit, "").await.ok();
    assert_eq!(
        news("isPinned: true").await.each("/headline"),
        ["Draft day"]
    );

    let delete = async |client: &Client| {
        client
            .mutate("newsDelete", json!({ "newsId": id }), "")
            .await
    };
    assert_eq!(delete(&fan).await.refusal(), "!FORBIDDEN");
    delete(&boss.user).await.ok();
    assert_eq!(
        delete(&boss.user).await.refusal(),
        "NEWS_NOT_FOUND at newsId"
    );
    assert_eq!(news("first: 5").await, json!([]));
}

#[tokio::test]
async fn the_operators_notice_stands_until_it_expires_or_is_taken_down() {
    let server = Server::start().await;
    let admin = server.register("admin").await;
    let notice = async || {
        server
            .stranger()
            .query("{ serverInfo { notice { text } } }", json!({}))
            .await
            .ok()["notice"]["text"]
            .take()
    };
    let brief =
        json!({ "text": "Down at noon", "expiresAt": server.clock.now() + TimeDelta::minutes(1) });
    assert_eq!(
        admin.mutate("noticeSet", brief.clone(), "").await.refusal(),
        "!FORBIDDEN"
    );

    server.appoint("admin", None).await;
    admin.mutate("noticeSet", brief.clone(), "").await.ok();
    assert_eq!(notice().await, "Down at noon");
    server.clock.advance(TimeDelta::minutes(2));
    assert_eq!(notice().await, Value::Null);
    assert_eq!(
        admin.mutate("noticeSet", brief, "").await.refusal(),
        "INVALID_INPUT at expiresAt"
    );

    let folder = tempfile::TempDir::new().unwrap();
    let mut command = dugout(folder.path());
    outcome(command.env("DATABASE_URL", server.database_url()).args([
        "admin",
        "notice",
        "Back soon",
    ]))
    .await
    .unwrap();
    assert_eq!(notice().await, "Back soon");
    admin
        .mutate("noticeSet", json!({ "text": "" }), "")
        .await
        .ok();
    assert_eq!(notice().await, Value::Null);
}
