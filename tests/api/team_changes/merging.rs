use super::*;

#[tokio::test]
async fn a_friends_team_gets_all_that_its_imported_twin_had_in_a_season_under_way() {
    let river = River::imported().await;
    let twin = river.team("Herons").await;
    let friend = river.join("friend", "Herons").await;
    play_the_computer(&friend).await;
    river.start_season().await;
    let pack = json!({ "teamId": twin, "kind": "STANDARD", "count": 1 });
    river
        .boss
        .mutate_with_reason("packsGrant", pack, "")
        .await
        .ok();
    let cards = card_count(&friend, &twin).await + card_count(&friend, &friend.team).await;

    assert_eq!(
        river.merge(&twin, &friend.team).await.ok()["team"]["id"],
        friend.team
    );
    assert_eq!(
        river.team_names().await,
        ["Herons", "Otters", "Pikes", "Voles"]
    );
    assert_eq!(card_count(&friend, &friend.team).await, cards);
    let team = friend
        .read_team("coins decks { name isValid } packs { totalCount }")
        .await;
    assert_eq!(team["coins"], 1000 + 1250);
    assert_eq!(team["packs"]["totalCount"], 1);
    assert_eq!(team["decks"].each("/isValid"), [true, true]);
    assert_eq!(
        friend
            .read(
                &twin,
                "Team",
                "distinctName mergedInto { id } cards { totalCount }"
            )
            .await,
        json!({ "distinctName": "Herons (merged)", "mergedInto": { "id": friend.team }, "cards": { "totalCount": 0 } })
    );
    let merged = "Herons (no manager) into Herons (friend).";
    assert_eq!(
        river.news_of_team(&friend).await,
        [format!("A commissioner merged {merged}")]
    );
    assert_eq!(
        river.last_logged().await["summary"],
        format!("Merged {merged}")
    );

    let table = river.read_season("standings { wins team { id } }").await["standings"].take();
    let line = table
        .list()
        .iter()
        .find(|line| line["team"]["id"] == friend.team)
        .unwrap();
    assert_eq!(line["wins"], 1);
    // A lobby that is closed lapses at the next sweep.
    river.server.advance(chrono::TimeDelta::seconds(1)).await;
    let waiting = "games(status: PENDING) { nodes { id away { team { id } } } }";
    let lobby = eventually("the lobby is the friend's", async || {
        let of_twin = friend.read(&twin, "Team", waiting).await;
        let own = friend.read_team(waiting).await["games"]["nodes"][0].clone();
        (of_twin["games"]["nodes"] == json!([]) && !own.is_null()).then_some(own)
    })
    .await;
    assert_eq!(lobby["away"]["team"]["id"], friend.team);
    friend
        .call("Ready", json!({ "gameId": lobby["id"] }))
        .await
        .ok();

    let (_, teams) = river
        .discord
        .sign_in(&river.server.stranger(), HERONS_GM)
        .await;
    assert_eq!(teams.each("/id"), std::slice::from_ref(&friend.team));
    river.server.audit_is_clean().await;
}

#[tokio::test]
async fn an_import_after_a_merge_gives_nothing_twice_and_takes_nothing() {
    for sheet_coins in [1250, 300] {
        let teams = TEAMS.replace("1250", &sheet_coins.to_string());
        let river = River::with_teams_sheet(&teams).await;
        let friend = river.join("friend", "Herons").await;
        let (gm, _) = river
            .discord
            .sign_in(&river.server.stranger(), HERONS_GM)
            .await;
        gm.mutate(
            "packBuy",
            json!({ "teamId": gm.team, "kind": "STANDARD" }),
            "",
        )
        .await
        .ok();
        let cards = gm.read_team("cards { nodes { id } }").await["cards"]["nodes"].each("/id");
        gm.mutate("deckDelete", json!({ "deckId": gm.deck }), "")
            .await
            .ok();
        gm.quick_sell(&cards[..1]).await.ok();
        for (card, team) in [
            (&cards[1], &friend.team),
            (&cards[2], &river.team("Voles").await),
        ] {
            let input = json!({ "cardIds": [card], "teamId": team });
            river
                .boss
                .mutate_with_reason("cardsMove", input, "")
                .await
                .ok();
        }
        gm.listing(&cards[3], 10).await;
        let coins = gm.coins().await + friend.coins().await;
        let held = card_count(&gm, &gm.team).await + card_count(&gm, &friend.team).await;

        river.merge(&gm.team, &friend.team).await.ok();
        let report = river.import(&[&teams, ROSTERS, SCHEDULE]).await;
        assert_eq!([&report["teamsAdded"], &report["cardsAdded"]], [0, 0]);
        assert_eq!(friend.coins().await, coins, "{sheet_coins}");
        assert_eq!(card_count(&friend, &friend.team).await, held);
        assert_eq!(
            friend.read_team("managers { id }").await["managers"]
                .list()
                .len(),
            2
        );
        let season = river
            .read_season("teams { id } fixtures { totalCount }")
            .await;
        assert_eq!(season["fixtures"]["totalCount"], 6);
        assert!(season["teams"].each("/id").contains(&friend.team));
        assert!(!season["teams"].each("/id").contains(&gm.team));

        let richer = TEAMS.replace("1250", &(sheet_coins + 50).to_string());
        river.import(&[&richer]).await;
        assert_eq!(friend.coins().await, coins + 50);
        river.server.audit_is_clean().await;
    }
}

#[tokio::test]
async fn a_friend_can_be_merged_into_the_imported_team_and_founds_no_other() {
    let river = River::imported().await;
    let twin = river.team("Herons").await;
    let friend = river.join("friend", "Herons").await;
    let rival = river.join("rival", "Foxes").await;
    let offer = rival
        .offer(
            &friend,
            json!({ "coins": 1 }),
            json!({ "coins": 2, "cardIds": [river.server.card(&friend).await] }),
        )
        .await;
    let challenge = json!({ "deckId": rival.deck, "opponentTeamId": friend.team, "mode": "ASYNC" });
    let game = rival
        .mutate("gameCreate", challenge.clone(), "game { id }")
        .await
        .ok();
    friend
        .mutate("gauntletStart", json!({ "teamId": friend.team }), "")
        .await
        .ok();

    river.merge(&friend.team, &twin).await.ok();
    let query = "{ viewer { teams { id coins gauntlets { totalCount } } } }";
    let teams = json!([{ "id": twin, "coins": 1250 + 900, "gauntlets": { "totalCount": 1 } }]);
    assert_eq!(friend.query(query, json!({})).await.ok()["teams"], teams);
    river.import(&[TEAMS, ROSTERS]).await;
    assert_eq!(friend.query(query, json!({})).await.ok()["teams"], teams);

    river.server.queue_rests().await;
    assert_eq!(
        rival.read(&offer, "TradeOffer", "status").await["status"],
        "CANCELLED"
    );
    assert_eq!(
        rival.read(&game["game"]["id"], "Game", "status").await["status"],
        "ABANDONED"
    );
    assert_eq!(
        rival.mutate("gameCreate", challenge, "").await.refusal(),
        "TEAM_REMOVED at opponentTeamId"
    );
    let again = json!({ "league": "river", "name": "More" });
    assert_eq!(
        friend.mutate("teamCreate", again, "").await.refusal(),
        "TEAM_EXISTS at league"
    );
    river.server.audit_is_clean().await;
}

#[tokio::test]
async fn a_merge_that_cannot_be_made_says_why_and_changes_nothing() {
    let river = River::imported().await;
    let herons = river.team("Herons").await;
    let otters = river.team("Otters").await;
    let veteran = river.join("veteran", "Foxes").await;
    play_the_computer(&veteran).await;
    let crowded = river.join("crowded", "Owls").await;
    river.server.register("second").await;
    let two = json!({ "teamId": crowded.team, "usernames": ["crowded", "second"] });
    river
        .boss
        .mutate_with_reason("teamManagersReplace", two, "")
        .await
        .ok();
    let names = river.team_names().await;

    for (team, into, refusal) in [
        (&herons, &herons, "INVALID_INPUT at intoTeamId"),
        (&herons, &json!("nothing"), "TEAM_NOT_FOUND at intoTeamId"),
        (&herons, &river.boss.team, "WRONG_LEAGUE at intoTeamId"),
        (&herons, &otters, "TEAM_IN_COMPETITION at intoTeamId"),
        (&veteran.team, &herons, "TEAM_HAS_PLAYED at teamId"),
        (&crowded.team, &veteran.team, "LIMIT_REACHED at intoTeamId"),
        (&river.boss.team, &herons, "!FORBIDDEN"),
    ] {
        assert_eq!(river.merge(team, into).await.refusal(), refusal);
    }
    assert_eq!(river.team_names().await, names);

    river.merge(&herons, &veteran.team).await.ok();
    assert_eq!(
        river.merge(&herons, &veteran.team).await.refusal(),
        "TEAM_REMOVED at teamId"
    );
    assert_eq!(
        river.merge(&otters, &herons).await.refusal(),
        "TEAM_REMOVED at intoTeamId"
    );
}
