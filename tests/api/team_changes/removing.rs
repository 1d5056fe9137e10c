use super::*;

#[tokio::test]
async fn a_removed_teams_founder_gets_it_back_and_no_second_start() {
    let river = River::imported().await;
    let friend = river.join("friend", "Foxes").await;
    friend
        .mutate(
            "packBuy",
            json!({ "teamId": friend.team, "kind": "STANDARD" }),
            "",
        )
        .await
        .ok();
    let holdings =
        "coins packs { totalCount } cards(first: 100) { nodes { id } } decks { id isValid }";
    let before = friend.read_team(holdings).await;

    assert_eq!(
        river.remove(&friend.team).await.ok()["team"]["isRemoved"],
        true
    );
    assert_eq!(
        river.team_names().await,
        ["Herons", "Otters", "Pikes", "Voles"]
    );
    assert_eq!(
        friend
            .query("{ viewer { teams { id } } }", json!({}))
            .await
            .ok()["teams"],
        json!([])
    );
    assert_eq!(
        river.news_of_team(&friend).await,
        ["A commissioner removed Foxes from River League."]
    );
    for (power, mut input) in [
        ("coinsGrant", json!({ "amount": 5 })),
        ("teamManagersReplace", json!({ "usernames": ["friend"] })),
        ("teamRename", json!({ "name": "Owls" })),
        ("teamRemove", json!({})),
    ] {
        input["teamId"] = friend.team.clone();
        assert_eq!(
            river
                .boss
                .mutate_with_reason(power, input, "")
                .await
                .refusal(),
            "TEAM_REMOVED at teamId"
        );
    }

    let join = json!({ "leagueId": river.boss.league, "teamName": "Owls" });
    assert_eq!(
        friend
            .mutate("leagueJoin", join, "team { id name isRemoved }")
            .await
            .ok()["team"],
        json!({ "id": friend.team, "name": "Owls", "isRemoved": false })
    );
    assert_eq!(friend.read_team(holdings).await, before);
    play_the_computer(&friend).await;
    assert_eq!(
        river.remove(&friend.team).await.refusal(),
        "TEAM_HAS_PLAYED at teamId"
    );
    river.server.audit_is_clean().await;
}

#[tokio::test]
async fn a_season_goes_on_without_a_removed_team_while_it_has_two_left() {
    let river = River::imported().await;
    let herons = river.team("Herons").await;
    river.start_season().await;
    river.remove(&herons).await.ok();
    assert_eq!(
        river.last_logged().await["summary"],
        "Removed Herons, and its 3 fixtures."
    );
    assert_eq!(card_count(&river.boss, &herons).await, 0);

    let season = "playoffTeams standings { team { name } } fixtures { nodes { game { status } } }";
    let season = eventually("the next lobby opens", async || {
        let season = river.read_season(season).await;
        (season["fixtures"]["nodes"][2]["game"]["status"] == "PENDING").then_some(season)
    })
    .await;
    assert_eq!(
        season["standings"].each("/team/name"),
        ["Voles", "Pikes", "Otters"]
    );
    assert_eq!(season["playoffTeams"], 3);
    let (_, teams) = river
        .discord
        .sign_in(&river.server.stranger(), HERONS_GM)
        .await;
    assert!(!teams.each("/id").contains(&herons));

    river.remove(&river.team("Pikes").await).await.ok();
    let refusal = river.remove(&river.team("Voles").await).await.refusal();
    assert_eq!(refusal, "TEAM_IN_COMPETITION at teamId");
    river.server.audit_is_clean().await;
}

#[tokio::test]
async fn sheets_that_name_a_removed_team_make_it_anew() {
    let river = River::imported().await;
    let herons = river.team("Herons").await;
    let roster = card_count(&river.boss, &herons).await;
    river.remove(&herons).await.ok();
    let report = river.import(&[TEAMS, ROSTERS]).await;
    assert_eq!([&report["teamsAdded"], &report["cardsAdded"]], [1, roster]);
    assert_eq!(
        river.team_names().await,
        ["Herons", "Otters", "Pikes", "Voles"]
    );
    assert_eq!(card_count(&river.boss, &herons).await, 0);
    river.server.audit_is_clean().await;
}
