use super::*;

/// Adds up each team's wins, losses, runs for and runs against from the games themselves.
async fn records(field: &Field, teams: &[Value]) -> Vec<[i64; 4]> {
    let side = "{ team { id } }";
    let query = format!(
        "{{ games(first: 100, filter: {{ competitionId: {}, isPlayoff: false }}) {{ nodes {{ home {side} away {side} officialResult {{ winner score {{ home away }} }} }} }} }}",
        field.id
    );
    let games = field.server.stranger().query(&query, json!({})).await.ok()["nodes"].take();
    let record = |team: &Value| {
        let mut line = [0; 4];
        for (own, other) in [("home", "away"), ("away", "home")] {
            for result in games
                .list()
                .iter()
                .filter(|game| game[own]["team"]["id"] == *team)
                .map(|game| &game["officialResult"])
            {
                line[usize::from(result["winner"] != own.to_uppercase())] += 1;
                line[2] += result["score"][own].number();
                line[3] += result["score"][other].number();
            }
        }
        line
    };
    teams.iter().map(record).collect()
}

/// Gives the teams in their order.
async fn standings_equal_the_games(field: &Field) -> Vec<Value> {
    let table = field
        .read("standings { team { id } wins losses runsFor runsAgainst }")
        .await["standings"]
        .take();
    let lines: Vec<_> = table
        .list()
        .iter()
        .map(|line| {
            ["wins", "losses", "runsFor", "runsAgainst"].map(|figure| line[figure].number())
        })
        .collect();
    assert_eq!(lines, records(field, &table.each("/team/id")).await);
    assert!(
        lines.iter().all(|line| line[0] + line[1] == 7) && lines.is_sorted_by_key(|line| line[1]),
        "{lines:?}"
    );
    table.each("/team/id")
}

#[tokio::test]
async fn eight_teams_play_a_season_and_playoffs_to_a_champion() {
    let terms = json!({ "bestOf": 3, "finalBestOf": 5, "prizes": [5000, 2000, 500] });
    let field = Field::of(8)
        .await
        .enter(
            "seasonCreate",
            json!({ "meetings": 1, "playoffTeams": 4, "terms": terms }),
        )
        .await;
    assert_eq!(
        (field.fixtures().await.len(), field.open().await.len()),
        (28, 4)
    );
    while !field.open().await.is_empty() {
        for fixture in field.open().await {
            field.play(&fixture).await;
        }
    }

    let table = standings_equal_the_games(&field).await;
    let side = "{ seed wins hasWon team { id } }";
    let end = field
        .read(&format!(
            "status champion {{ id }} bracket {{ top {side} bottom {side} fixtures {{ winner }} }}"
        ))
        .await;
    let bracket = end["bracket"].list();
    let seeded: Vec<_> = bracket[..2]
        .iter()
        .flat_map(|series| ["top", "bottom"].map(|place| &series[place]["team"]["id"]))
        .collect();
    assert_eq!(seeded, [0, 3, 1, 2].map(|place| &table[place]));
    let (won, lost) = if bracket[2]["top"]["hasWon"] == true {
        ("top", "bottom")
    } else {
        ("bottom", "top")
    };
    let champion = &bracket[2][won];
    let runner_up = &bracket[2][lost];
    assert_eq!(
        (&end["status"], &end["champion"], &champion["wins"]),
        (&json!("COMPLETED"), &champion["team"], &json!(3))
    );
    assert_eq!(
        bracket[2]["fixtures"].list().len() as i64,
        3 + runner_up["wins"].number()
    );

    service::league_life::competitions::advance(
        &field.server.app,
        field.id.text().parse().unwrap(),
    )
    .await
    .unwrap();
    let prizes = "SELECT amount, 'team_' || replace(team_id::text, '-', '') AS team
        FROM ledger_transfers JOIN ledger_accounts AS won ON won.id = to_account_id WHERE reason = 'prize' ORDER BY amount DESC";
    let prizes = field.server.rows(prizes).await;
    assert_eq!(prizes.each("/amount"), [5000, 2000, 500]);
    assert_eq!(
        [&prizes[0]["team"], &prizes[1]["team"]],
        [&champion["team"]["id"], &runner_up["team"]["id"]]
    );

    let first = &field.fixtures().await[0];
    let overturn = json!({ "gameId": first["game"]["id"], "winner": if first["winner"] == "HOME" { "AWAY" } else { "HOME" }, "homeRuns": 20, "awayRuns": 20 });
    field
        .boss
        .mutate_with_reason("gameResultCorrect", overturn, "")
        .await
        .ok();
    standings_equal_the_games(&field).await;
    let leaders = format!(
        "leaderboard(measure: HITS, filter: {{ competitionId: {} }}) {{ nodes {{ value }} }}",
        field.id
    );
    assert!(
        field.boss.read_league(&leaders).await["leaderboard"]["nodes"][0]["value"]
            .as_f64()
            .unwrap()
            > 5.0
    );
    field.server.audit_is_clean().await;
}

#[tokio::test]
async fn a_starter_rests_after_his_start() {
    let field = Field::of(2).await;
    field
        .server
        .amend_league("rule = \"workload\"", "rule = \"starts\"")
        .await;
    // A second and a third starter, so that there is a rotation.
    let starters = "UPDATE card_templates SET card = card || '{\"role\": \"starter\"}' WHERE card ->> 'kind' = 'pitcher'";
    field.server.sql(starters).await.unwrap();
    let field = field
        .enter("seasonCreate", json!({ "meetings": 4, "terms": {} }))
        .await;
    let manager = &field.managers[0];
    let mut starts = Vec::new();
    while let [fixture] = &*field.open().await {
        let game = &fixture["game"]["id"];
        let resting =
            manager.read(game, "Game", "restingCards { id }").await["restingCards"].each("/id");
        assert_eq!(resting.len(), starts.len().min(2));
        for card in resting {
            let tired = manager
                .mutate(
                    "gameLineupSet",
                    json!({ "gameId": game, "startingPitcherId": card }),
                    "",
                )
                .await;
            assert_eq!(tired.refusal(), "PITCHER_RESTING at startingPitcherId");
        }
        field.play(fixture).await;
        let side = if fixture["homeTeam"]["id"] == manager.team {
            "home"
        } else {
            "away"
        };
        let score = manager
            .read(
                game,
                "Game",
                &format!("boxScore {{ {side} {{ pitching {{ player {{ name }} }} }} }}"),
            )
            .await;
        let pitchers = score["boxScore"][side]["pitching"].each("/player/name");
        assert!(
            starts
                .iter()
                .rev()
                .take(2)
                .all(|rested| !pitchers.contains(rested)),
            "{starts:?} {pitchers:?}"
        );
        starts.push(pitchers[0].clone());
    }
    assert_eq!((starts.len(), &starts[3]), (4, &starts[0]));
}

#[tokio::test]
async fn by_workload_a_pitcher_rests_a_game_for_each_inning_that_he_pitched() {
    let field = Field::of(2).await;
    let field = field
        .enter("seasonCreate", json!({ "meetings": 2, "terms": {} }))
        .await;
    let manager = &field.managers[0];
    let pitchers_of = async |fixture: &Value| {
        let is_home = fixture["homeTeam"]["id"] == manager.team;
        let side = if is_home { "home" } else { "away" };
        let fields = format!("boxScore {{ {side} {{ pitching {{ outs player {{ name }} }} }} }}");
        let mut game = manager.read(&fixture["game"]["id"], "Game", &fields).await;
        game["boxScore"][side]["pitching"].take()
    };
    let first = field.open().await.remove(0);
    field.play(&first).await;
    let worked = pitchers_of(&first).await;
    assert!(worked[0]["outs"].number() > 3, "{worked}");

    let second = field.open().await.remove(0);
    let fields = "restingCards { template { name } }";
    let game = manager.read(&second["game"]["id"], "Game", fields).await;
    let resting = game["restingCards"].each("/template/name");
    assert!(resting.contains(&worked[0]["player"]["name"]), "{game}");
    field.play(&second).await;
    let next = pitchers_of(&second).await.each("/player/name");
    assert!(!next.contains(&worked[0]["player"]["name"]), "{next:?}");
}

#[tokio::test]
async fn a_season_that_cannot_be_played_is_refused() {
    let field = Field::of(3).await;
    let team = &field.managers[0].team;
    for (input, expected) in [
        (
            json!({ "terms": {}, "teamIds": [team] }),
            "INVALID_INPUT at teamIds",
        ),
        (
            json!({ "terms": {}, "teamIds": [team, team] }),
            "INVALID_INPUT at teamIds",
        ),
        (
            json!({ "terms": {}, "teamIds": [team, field.boss.team] }),
            "TEAM_NOT_FOUND at teamIds.1",
        ),
        (
            json!({ "terms": {}, "meetings": 0 }),
            "INVALID_INPUT at meetings",
        ),
        (
            json!({ "terms": {}, "playoffTeams": 4 }),
            "INVALID_INPUT at playoffTeams",
        ),
        (
            json!({ "terms": { "bestOf": 2 } }),
            "INVALID_INPUT at terms.bestOf",
        ),
        (
            json!({ "terms": { "hoursPerGame": -1 } }),
            "INVALID_INPUT at terms.hoursPerGame",
        ),
        (
            json!({ "terms": { "prizes": [-1] } }),
            "INVALID_INPUT at terms.prizes",
        ),
        (
            json!({ "terms": { "mode": "VS_AI" } }),
            "INVALID_INPUT at terms.mode",
        ),
        (
            json!({ "terms": { "startsAt": "9999-01-01T00:00:00Z" } }),
            "INVALID_INPUT at terms.startsAt",
        ),
    ] {
        assert_eq!(
            field.try_enter("seasonCreate", input).await.refusal(),
            expected
        );
    }
    assert_eq!(
        field.server.rows("SELECT FROM competitions").await,
        json!([])
    );
}

#[tokio::test]
async fn nobody_comes_to_manage_two_teams_of_a_season() {
    let field = Field::of(4)
        .await
        .enter("seasonCreate", json!({ "terms": {} }))
        .await;
    for other in &field.managers[1..] {
        let replaced = field
            .boss
            .mutate_with_reason(
                "teamManagersReplace",
                json!({ "teamId": other.team, "usernames": ["team1"] }),
                "",
            )
            .await;
        assert_eq!(replaced.refusal(), "INVALID_OPPONENT at teamId");
    }
}
