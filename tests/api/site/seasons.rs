//! A season's odds, leaders, and team and player pages.

use super::{Summer, assert_near, figure, sum};
use crate::{franchise::settings, support::*};

#[tokio::test]
async fn odds_add_up_to_the_places_and_follow_each_result() {
    let summer = Summer::opening_day().await;
    let odds = async || {
        summer.server.queue_rests().await;
        let season = summer
            .server
            .stranger()
            .call("Odds", json!({ "id": summer.season }))
            .await
            .ok();
        assert_near(
            sum(&season["standings"], "/odds/playoffs"),
            figure(&season["playoffTeams"]),
        );
        assert_near(sum(&season["standings"], "/odds/title"), 1.0);
        season["standings"].clone()
    };
    let at_first = odds().await;
    assert!(
        at_first
            .each("/odds/playoffs")
            .iter()
            .all(|chance| (0.02..0.98).contains(&figure(chance))),
        "{at_first}"
    );

    summer.play("WEEK").await;
    assert_ne!(odds().await.each("/odds"), at_first.each("/odds"));

    summer.play("PLAYOFFS").await;
    assert!(
        odds()
            .await
            .each("/odds/playoffs")
            .iter()
            .all(|chance| [0.0, 1.0].contains(&figure(chance)))
    );

    summer.play("END").await;
    let champion = summer.read_season("champion { id }").await["champion"].take();
    for line in odds().await.list() {
        assert_eq!(
            figure(&line["odds"]["title"]),
            f64::from(line["team"] == champion)
        );
    }
}

#[tokio::test]
async fn a_seasons_leaders_qualify_as_real_ones_do_and_leave_out_the_playoffs_unless_asked() {
    let summer = Summer::opening_day().await;
    summer.play("END").await;
    let leaders = async |arguments: &str| {
        let nodes = "nodes { playedFor { id } stats { games batting { plateAppearances } pitching { outs } } }";
        let field = format!(
            "leaderboard({arguments}, filter: {{ competitionId: {} }}, first: 100) {{ {nodes} }}",
            summer.season
        );
        summer.read_league(&field).await["leaderboard"]["nodes"].take()
    };
    let games = Summer::GAMES_A_TEAM as f64;

    let schedule = leaders("measure: RUNS, of: TEAM").await;
    assert_eq!(sum(&schedule, "/stats/games"), 4.0 * games);
    let playoffs = summer
        .read_season("fixtures(isPlayoff: true, hasResult: true) { totalCount }")
        .await;
    let with_playoffs = leaders("measure: RUNS, of: TEAM, withPlayoffs: true").await;
    assert_eq!(
        sum(&with_playoffs, "/stats/games"),
        4.0 * games + 2.0 * figure(&playoffs["fixtures"]["totalCount"])
    );

    // These games have a third of the innings, so a man needs a third as much.
    let mut left_out = 0;
    for (measure, count, needed) in [
        (
            "AVERAGE",
            "/stats/batting/plateAppearances",
            (3.1 * games / 3.0).round(),
        ),
        ("EARNED_RUN_AVERAGE", "/stats/pitching/outs", games),
    ] {
        let everyone = leaders(&format!("measure: {measure}, of: TEMPLATE, minimum: 1"))
            .await
            .each(count);
        let mut enough = everyone.clone();
        enough.retain(|count| figure(count) >= needed);
        assert!(!enough.is_empty(), "{measure}: {everyone:?}");
        left_out += everyone.len() - enough.len();
        assert_eq!(
            leaders(&format!("measure: {measure}, of: TEMPLATE"))
                .await
                .each(count),
            enough
        );
    }
    assert!(left_out > 0);

    let team = &summer.league.teams[1];
    let own = leaders(&format!("measure: HITS, of: TEMPLATE, forTeamId: {team}")).await;
    assert!(own.list().len() >= 9);
    assert!(
        own.each("/playedFor")
            .iter()
            .all(|teams| *teams == json!([{ "id": team }])),
        "{own}"
    );
}

#[tokio::test]
async fn a_league_gives_twelve_lists_of_leaders_and_refuses_more() {
    let summer = Summer::opening_day().await;
    let lists = |count| {
        let measures = vec!["HITS"; count].join(", ");
        format!("leaders(measures: [{measures}]) {{ measure }}")
    };
    let twelve = summer.read_league(&lists(12)).await;
    assert_eq!(twelve["leaders"].list().len(), 12);

    let league = &summer.league.id;
    let thirteen = format!(
        "{{ node(id: {league}) {{ ... on League {{ {} }} }} }}",
        lists(13)
    );
    let reply = summer.server.stranger().query(&thirteen, json!({})).await;
    assert_eq!(reply.refusal(), "!BAD_USER_INPUT");
}

#[tokio::test]
async fn a_traded_players_line_stays_with_the_team_that_he_played_for() {
    let summer = Summer::opening_day().await;
    let league = &summer.league;
    summer.play("WEEK").await;
    let catcher_of = async |team: usize| {
        let fields = "cards(filter: { position: CATCHER }) { nodes { id stats { games } template { id name } } }";
        let catchers = summer.read_team(team, fields).await;
        let catchers = catchers["cards"]["nodes"].list().iter();
        catchers
            .max_by_key(|card| card["stats"]["games"].number())
            .unwrap()
            .clone()
    };
    let given = catcher_of(0).await;
    let taken = catcher_of(1).await;
    let page = async || {
        let fields = format!(
            "player(id: {}) {{ copies {{ nodes {{ team {{ id }} }} }} seasons {{ team {{ id }} stats {{ games }} }}
                stats {{ games }} gameLog(first: 100) {{ nodes {{ team {{ id }} }} }} }}
             leaderboard(measure: AVERAGE, minimum: 1, of: TEMPLATE, filter: {{ competitionId: {} }}, first: 100) {{ nodes {{ template {{ id }} playedFor {{ id }} }} }}",
            given["template"]["id"], summer.season
        );
        summer.read_league(&fields).await
    };
    let before = page().await;
    assert!(before["player"]["stats"]["games"].number() > 0);

    let room_for_anyone = json!({ "settings": settings(&[("deck.points_cap", "9000")]) });
    league.run("leagueSettingsSet", room_for_anyone).await.ok();
    let offer = league
        .propose(
            0,
            1,
            json!({ "cardIds": [given["id"]] }),
            json!({ "cardIds": [taken["id"]] }),
        )
        .await
        .ok();
    let acceptance = json!({ "offerId": offer["offer"]["id"], "version": 1 });
    league.gms[1]
        .mutate("tradeAccept", acceptance, "")
        .await
        .ok();

    let after = page().await;
    assert_eq!(
        after["player"]["copies"]["nodes"].each("/team/id"),
        league.teams[1..2]
    );
    assert_eq!(
        after["player"]["seasons"].each("/team/id"),
        league.teams[..1]
    );
    assert_eq!(after["leaderboard"], before["leaderboard"]);
    let news = summer
        .read_team(1, "news(kinds: [TRADE]) { nodes { headline text } }")
        .await;
    assert!(
        news.to_string().contains(given["template"]["name"].text()),
        "{news}"
    );

    summer.server.clock.advance(chrono::TimeDelta::minutes(1));
    summer.play("PLAYOFFS").await;
    let at_the_end = page().await;
    let player = &at_the_end["player"];
    assert_eq!(player["seasons"].each("/team/id"), league.teams[..2]);
    assert_eq!(player["seasons"][0], before["player"]["seasons"][0]);
    assert_eq!(
        sum(&player["seasons"], "/stats/games") as usize,
        player["gameLog"]["nodes"].list().len()
    );
    let mut leaders = at_the_end["leaderboard"]["nodes"].list().iter();
    let his = leaders
        .find(|leader| leader["template"]["id"] == given["template"]["id"])
        .unwrap();
    assert_eq!(his["playedFor"].list().len(), 2);
}

#[tokio::test]
async fn a_teams_page_agrees_with_the_standings_and_its_luck_adds_up() {
    let summer = Summer::opening_day().await;
    summer.play("END").await;
    let fields = "pastSeasons { wins } summary {
        competition { id } standing { wins losses } record { wins losses } fixtures { isPlayoff gameId }
        headToHead { record { wins } } players { status template { realSeason { atBats average } } }
        stats { battingImpact { winProbabilityAdded } pitchingImpact { winProbabilityAdded } }
        luck { games opening dice ownDecisions opponentsDecisions winsWithAverageDice } }";
    let team = summer.read_team(0, fields).await;
    let summary = &team["summary"];
    let wins = figure(&summary["record"]["wins"]);

    assert_eq!(summary["competition"]["id"], summer.season);
    assert_eq!(summary["record"], summary["standing"]);
    assert_eq!(sum(&team["pastSeasons"], "/wins"), wins);
    assert_eq!(sum(&summary["headToHead"], "/record/wins"), wins);
    let scheduled = summary["fixtures"]
        .list()
        .iter()
        .filter(|fixture| fixture["isPlayoff"] == false && fixture["gameId"].is_string());
    assert_eq!(scheduled.count() as i64, Summer::GAMES_A_TEAM);
    assert_eq!(
        summary["players"].list().len(),
        summer.league.players(&summer.league.teams[0]).await.len()
    );
    assert!((0.1..0.4).contains(&figure(
        &summary["players"][0]["template"]["realSeason"]["average"]
    )));

    let luck = |part: &str| figure(&summary["luck"][part]);
    assert_eq!(summary["luck"]["games"], Summer::GAMES_A_TEAM);
    assert_near(
        luck("opening") + luck("dice") + luck("ownDecisions") + luck("opponentsDecisions"),
        wins,
    );
    assert_near(luck("winsWithAverageDice"), wins - luck("dice"));
    let added = |role: &str| figure(&summary["stats"][role]["winProbabilityAdded"]);
    assert_near(
        added("battingImpact") + added("pitchingImpact"),
        wins - luck("games") / 2.0,
    );
}

#[tokio::test]
async fn a_table_sorts_by_any_column_either_way_and_the_league_is_its_own_average() {
    let summer = Summer::opening_day().await;
    summer.play("WEEK").await;
    let columns = summer
        .server
        .stranger()
        .query(
            r#"{ __type(name: "StatColumn") { enumValues { name } } }"#,
            json!({}),
        )
        .await
        .ok();
    let season = format!("filter: {{ competitionId: {} }}", summer.season);
    for column in columns["enumValues"].each("/name") {
        let sorted = |direction| {
            format!(
                "statTable(table: BATTING, of: TEAM, sortBy: {}, direction: {direction}, minimum: 0, {season}) {{ nodes {{ value }} }}",
                column.text()
            )
        };
        let both = summer
            .read_league(&format!(
                "up: {} down: {}",
                sorted("ASCENDING"),
                sorted("DESCENDING")
            ))
            .await;
        let mut values = both["up"]["nodes"].each("/value");
        assert!(
            values.is_sorted_by(|one, next| figure(one) <= figure(next)),
            "{column}"
        );
        values.reverse();
        assert_eq!(values, both["down"]["nodes"].each("/value"), "{column}");
    }

    let league = summer
        .read_league(&format!(
            "stats({season}) {{ onBasePlusSluggingPlus earnedRunAveragePlus }}"
        ))
        .await;
    assert_near(figure(&league["stats"]["onBasePlusSluggingPlus"]), 100.0);
    assert_near(figure(&league["stats"]["earnedRunAveragePlus"]), 100.0);
}
