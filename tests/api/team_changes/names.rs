use super::*;

#[tokio::test]
async fn teams_of_one_name_are_found_and_told_apart() {
    let river = River::imported().await;
    river.join("first", "Herons").await;
    river.join("second", "hérons").await;
    let leaver = river.join("third", "Otters").await;
    leaver
        .mutate("leagueLeave", json!({ "leagueId": river.boss.league }), "")
        .await
        .ok();
    let elsewhere = json!({ "league": "dynasty", "name": "Pikes" });
    river.boss.mutate("teamCreate", elsewhere, "").await.ok();

    let mut names = river.team_names().await;
    names.sort_by_key(Value::to_string);
    let expected = [
        "Herons (first)",
        "Herons (no manager)",
        "Otters (no manager)",
        "Otters (no manager, imported)",
        "Pikes",
        "Voles",
        "hérons (second)",
    ];
    assert_eq!(names, expected);

    let query =
        r#"query ($name: String!) { league(slug: "river") { teamsNamed(name: $name) { name } } }"#;
    for (name, found) in [(" HERONS ", 3), ("Heron", 0), ("%", 0), ("", 0)] {
        let league = river
            .server
            .stranger()
            .query(query, json!({ "name": name }))
            .await
            .ok();
        assert_eq!(league["teamsNamed"].list().len(), found, "{name}");
    }
}

#[tokio::test]
async fn a_commissioner_renames_a_team_though_it_has_played() {
    let river = River::imported().await;
    let friend = river.join("friend", "Herons").await;
    play_the_computer(&friend).await;
    let rename = |name: &str| json!({ "teamId": friend.team, "name": name, "reason": "Asked" });
    assert_eq!(
        friend
            .mutate("teamRename", rename("Egrets"), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    assert_eq!(
        river
            .boss
            .mutate("teamRename", rename(" "), "")
            .await
            .refusal(),
        "INVALID_INPUT at name"
    );

    for _ in 0..2 {
        river
            .boss
            .mutate("teamRename", rename(" Egrets "), "")
            .await
            .ok();
    }
    assert_eq!(
        river.team_names().await,
        ["Egrets", "Herons", "Otters", "Pikes", "Voles"]
    );
    assert_eq!(
        river.news_of_team(&friend).await,
        ["A commissioner renamed Herons to Egrets."]
    );
    assert_eq!(
        river.last_logged().await,
        json!({ "action": "RENAME_TEAM", "summary": "Renamed Herons to Egrets." })
    );
}

#[tokio::test]
async fn a_renamed_team_is_still_the_one_that_its_sheets_name() {
    let river = River::imported().await;
    let rename = json!({ "teamId": river.team("Herons").await, "name": "Egrets" });
    river
        .boss
        .mutate_with_reason("teamRename", rename, "")
        .await
        .ok();
    let report = river.import(&[TEAMS, ROSTERS]).await;
    assert_eq!([&report["teamsAdded"], &report["cardsAdded"]], [0, 0]);
    assert_eq!(
        river.team_names().await,
        ["Egrets", "Otters", "Pikes", "Voles"]
    );
}
