use chrono::Datelike;

use super::{Season, ask, sum};
use crate::support::*;

#[tokio::test]
async fn lines_add_up_to_the_box_scores_by_card_template_team_and_league() {
    let season = Season::play().await;
    let mut lines = Vec::new();
    for index in 0..4 {
        let game = season
            .game(
                index,
                "boxScore { home { batting { player { cardId } hits atBats runs } } }",
            )
            .await;
        lines.push(game["boxScore"]["home"]["batting"].clone());
    }
    let total = |games: &[usize], count| {
        games
            .iter()
            .map(|&index| sum(&lines[index], count))
            .sum::<i64>()
    };
    let of_team = async |client: &Client, filter: &str| {
        let fields = format!(
            "stats(filter: {{ {filter} }}) {{ games batting {{ hits average }} running {{ runs }} }} record(filter: {{ {filter} }}) {{ wins losses runsFor }}"
        );
        client.read(&season.home.team, "Team", &fields).await
    };
    let second_ended = season.game(1, "endedAt").await["endedAt"].take();
    let year = season.server.clock.now().year();
    let stranger = season.server.stranger();
    for (client, filter, games) in [
        (&season.home.client, String::new(), [0, 1, 2, 3].as_slice()),
        (&stranger, String::new(), &[0, 1, 3]),
        (&stranger, format!("from: {second_ended}"), &[1, 3]),
        (&stranger, format!("until: {second_ended}"), &[0]),
        (
            &season.home.client,
            format!("opponentTeamId: {}", season.away.team),
            &[0, 1, 2],
        ),
        (&stranger, format!("year: {}", year - 2), &[]),
    ] {
        let Value::Object(team) = of_team(client, &filter).await else {
            panic!()
        };
        let stats = &team["stats"];
        let record = &team["record"];
        let hits = total(games, "hits");
        let runs = total(games, "runs");
        assert_eq!(
            [
                &stats["games"],
                &stats["batting"]["hits"],
                &stats["running"]["runs"],
                &record["runsFor"]
            ],
            [games.len() as i64, hits, runs, runs],
            "{filter}"
        );
        assert_eq!(
            record["wins"].number() + record["losses"].number(),
            games.len() as i64
        );
        let average = stats["batting"]["average"].as_f64();
        assert!(average.map_or(games.is_empty(), |average| {
            (average - hits as f64 / total(games, "atBats") as f64).abs() < 1e-9
        }));
    }

    let card = &lines[0][0]["player"]["cardId"];
    let own: Value = lines
        .iter()
        .flat_map(Json::list)
        .filter(|line| line["player"]["cardId"] == *card)
        .cloned()
        .collect();
    let read = season.home.read(card, "Card", "stats { batting { atBats } } template { lahmanId playerKey stats { batting { atBats } } }").await;
    assert_eq!(read["stats"]["batting"]["atBats"], sum(&own, "atBats"));
    assert!(read["template"]["stats"]["batting"]["atBats"].number() >= sum(&own, "atBats"));
    assert_eq!(read["template"]["lahmanId"], read["template"]["playerKey"]);

    service::league_life::results::record_result(
        &season.server.app,
        season.games[0].text().parse().unwrap(),
    )
    .await
    .unwrap();
    let league = ask(&stranger, r#"{ league(slug: "dynasty") { stats { games batting { hits } pitching { hits wins starts } } } }"#).await["stats"].take();
    assert_eq!(
        [
            &league["games"],
            &league["pitching"]["wins"],
            &league["pitching"]["starts"]
        ],
        [3, 3, 6]
    );
    assert_eq!(league["batting"]["hits"], league["pitching"]["hits"]);
    assert_eq!(
        season
            .server
            .rows("SELECT FROM stat_lines WHERE template_id IS NULL")
            .await,
        json!([])
    );
}

#[tokio::test]
async fn leaders_are_ranked_by_the_figures_that_their_lines_show() {
    let season = Season::play().await;
    let leaders = async |arguments: &str| {
        let nodes = "rank value card { id } template { id } team { id } stats { batting { hits plateAppearances onBasePlusSlugging } pitching { earnedRunAverage } }";
        let query = format!(
            r#"{{ league(slug: "dynasty") {{ leaderboard({arguments}) {{ totalCount nodes {{ {nodes} }} pageInfo {{ endCursor }} }} }} }}"#
        );
        ask(&season.home, &query).await["leaderboard"].take()
    };
    for (arguments, figure, direction) in [
        ("measure: HITS", "/stats/batting/hits", 1.0),
        (
            "measure: ON_BASE_PLUS_SLUGGING, of: TEMPLATE, minimum: 5",
            "/stats/batting/onBasePlusSlugging",
            1.0,
        ),
        (
            "measure: EARNED_RUN_AVERAGE, minimum: 0",
            "/stats/pitching/earnedRunAverage",
            -1.0,
        ),
        ("measure: HITS, of: TEAM", "/stats/batting/hits", 1.0),
    ] {
        let board = leaders(&format!("{arguments}, first: 100")).await;
        let numbers = |pointer| {
            board["nodes"]
                .each(pointer)
                .iter()
                .map(|value| value.as_f64().unwrap())
                .collect::<Vec<_>>()
        };
        let values = numbers("/value");
        assert!(
            values.len() >= 2
                && board["totalCount"] == values.len()
                && values.is_sorted_by(|a, b| direction * (a - b) >= 0.0),
            "{board}"
        );
        assert!(
            values
                .iter()
                .zip(numbers(figure))
                .all(|(value, shown)| (value - shown).abs() < 1e-9)
        );
        let ranks: Vec<_> = values
            .iter()
            .map(|value| 1.0 + values.iter().position(|other| other == value).unwrap() as f64)
            .collect();
        assert_eq!(numbers("/rank"), ranks);
        // With a filter, the lines are added up afresh.
        assert_eq!(
            leaders(&format!(
                "{arguments}, first: 100, filter: {{ status: COMPLETED }}"
            ))
            .await,
            board
        );
        let first = leaders(&format!("{arguments}, first: 1")).await;
        assert_eq!(
            leaders(&format!(
                "{arguments}, first: 1, after: {}",
                first["pageInfo"]["endCursor"]
            ))
            .await["nodes"][0],
            board["nodes"][1]
        );
    }
    assert_eq!(leaders("measure: AVERAGE").await["totalCount"], 0);
}
