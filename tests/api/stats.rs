//! Stat lines, leaders, search, the feed and exports, over games that are played through the API.

use std::{io::Cursor, path::Path};

use chrono::{Datelike, TimeDelta};
use reqwest::StatusCode;
use tempfile::TempDir;

use crate::{api_tokens::tool_of, support::*};

struct Season {
    server: Server,
    home: Manager,
    away: Manager,
    /// Two public, one private and one against the computer, a minute apart.
    games: Vec<Value>,
}

impl Season {
    async fn play() -> Self {
        let server = Server::start().await;
        server.run(Workers::Queues).await;
        let (home, away, mut games) =
            (server.register("home").await, server.register("away").await, Vec::new());
        for (mode, visibility) in
            [("ASYNC", "PUBLIC"), ("ASYNC", "PUBLIC"), ("ASYNC", "PRIVATE"), ("VS_AI", "PUBLIC")]
        {
            let opponent = Some(&away.team).filter(|_| mode == "ASYNC");
            let input = json!({ "deckId": home.deck, "opponentTeamId": opponent, "mode": mode, "visibility": visibility, "standingOrders": "NEVER" });
            let id =
                home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
            if opponent.is_some() {
                away.mutate(
                    "gameAccept",
                    json!({ "gameId": id, "deckId": away.deck, "standingOrders": "NEVER" }),
                    "",
                )
                .await
                .ok();
            }
            games.push(id);
            server.queue_rests().await;
            server.advance(TimeDelta::minutes(1)).await;
        }
        Self { server, home, away, games }
    }

    async fn game(&self, index: usize, fields: &str) -> Value {
        self.home.read(&self.games[index], "Game", fields).await
    }
}

async fn ask(client: &Client, query: &str) -> Value {
    client.query(query, json!({})).await.ok()
}

fn sum(lines: &Value, count: &str) -> i64 {
    lines.each(&format!("/{count}")).iter().map(Json::number).sum()
}

#[tokio::test]
async fn lines_add_up_to_the_box_scores_by_card_template_team_and_league() {
    let season = Season::play().await;
    let mut lines = Vec::new();
    for index in 0..4 {
        let game = season
            .game(index, "boxScore { home { batting { player { cardId } hits atBats runs } } }")
            .await;
        lines.push(game["boxScore"]["home"]["batting"].clone());
    }
    let total =
        |games: &[usize], count| games.iter().map(|&index| sum(&lines[index], count)).sum::<i64>();
    let of_team = async |client: &Client, filter: &str| {
        let fields = format!(
            "stats(filter: {{ {filter} }}) {{ games batting {{ hits average }} running {{ runs }} }} record(filter: {{ {filter} }}) {{ wins losses runsFor }}"
        );
        client.read(&season.home.team, "Team", &fields).await
    };
    let (second_ended, year) =
        (season.game(1, "endedAt").await["endedAt"].take(), season.server.clock.now().year());
    let stranger = season.server.stranger();
    for (client, filter, games) in [
        (&season.home.client, String::new(), [0, 1, 2, 3].as_slice()),
        (&stranger, String::new(), &[0, 1, 3]),
        (&stranger, format!("from: {second_ended}"), &[1, 3]),
        (&stranger, format!("until: {second_ended}"), &[0]),
        (&season.home.client, format!("opponentTeamId: {}", season.away.team), &[0, 1, 2]),
        (&stranger, format!("year: {}", year - 2), &[]),
    ] {
        let Value::Object(team) = of_team(client, &filter).await else { panic!() };
        let (stats, record, hits, runs) =
            (&team["stats"], &team["record"], total(games, "hits"), total(games, "runs"));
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
        assert_eq!(record["wins"].number() + record["losses"].number(), games.len() as i64);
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

    service::stats::record_result(&season.server.app, season.games[0].text().parse().unwrap())
        .await
        .unwrap();
    let league = ask(&stranger, r#"{ league(slug: "dynasty") { stats { games batting { hits } pitching { hits wins starts } } } }"#).await["stats"].take();
    assert_eq!(
        [&league["games"], &league["pitching"]["wins"], &league["pitching"]["starts"]],
        [3, 3, 6]
    );
    assert_eq!(league["batting"]["hits"], league["pitching"]["hits"]);
    assert_eq!(
        season.server.rows("SELECT FROM stat_lines WHERE template_id IS NULL").await,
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
        ("measure: EARNED_RUN_AVERAGE, minimum: 0", "/stats/pitching/earnedRunAverage", -1.0),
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
            values.iter().zip(numbers(figure)).all(|(value, shown)| (value - shown).abs() < 1e-9)
        );
        let ranks: Vec<_> = values
            .iter()
            .map(|value| 1.0 + values.iter().position(|other| other == value).unwrap() as f64)
            .collect();
        assert_eq!(numbers("/rank"), ranks);
        let first = leaders(&format!("{arguments}, first: 1")).await;
        assert_eq!(
            leaders(&format!("{arguments}, first: 1, after: {}", first["pageInfo"]["endCursor"]))
                .await["nodes"][0],
            board["nodes"][1]
        );
    }
    assert_eq!(leaders("measure: AVERAGE").await["totalCount"], 0);
}

#[tokio::test]
async fn games_are_found_by_team_mode_rank_and_forfeit() {
    let Season { server, home, away, games } = Season::play().await;
    server.amend_league("on_expiry = \"bench_coach\"", "on_expiry = \"forfeit\"").await;
    let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE", "isRanked": true });
    let id = home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
    let forfeited = Match { home: home.clone(), away: away.clone(), id }.started().await.id;
    server.advance(TimeDelta::seconds(140)).await;
    server.queue_rests().await;
    for (filter, expected) in [
        ("isForfeit: true".into(), vec![&forfeited]),
        ("isRanked: true".into(), vec![&forfeited]),
        ("mode: VS_AI".into(), vec![&games[3]]),
        (
            format!("teamId: {}, opponentTeamId: {}, isForfeit: false", home.team, away.team),
            vec![&games[1], &games[0]],
        ),
        ("visibility: PRIVATE".into(), vec![]),
        (r#"from: "-9999-01-01T00:00:00Z", until: "0001-01-01T00:00:00Z""#.into(), vec![]),
    ] {
        let found = ask(
            &server.stranger(),
            &format!("{{ games(filter: {{ {filter} }}) {{ nodes {{ id }} }} }}"),
        )
        .await["nodes"]
            .each("/id");
        assert_eq!(found.iter().collect::<Vec<_>>(), expected, "{filter}");
    }
    assert_eq!(
        home.query("{ games(filter: { year: 2147483647 }) { totalCount } }", json!({}))
            .await
            .refusal(),
        "!BAD_USER_INPUT"
    );
    let by_rating =
        ask(&home, r#"{ league(slug: "dynasty") { teamsByRating { nodes { id } } } }"#).await;
    assert_eq!(by_rating["teamsByRating"]["nodes"].each("/id"), [away.team, home.team]);
}

#[tokio::test]
async fn play_by_play_has_every_play_with_its_dice_and_decisions() {
    let season = Season::play().await;
    let (mut plays, mut after) = (Vec::new(), Value::Null);
    loop {
        let fields = "nodes { play { runs before { outs } after { outs } } dice { index } decisions { side } } pageInfo { hasNextPage endCursor }";
        let page = season
            .game(0, &format!("playByPlay(first: 30, after: {after}) {{ {fields} }}"))
            .await["playByPlay"]
            .take();
        plays.extend_from_slice(page["nodes"].list());
        after = page["pageInfo"]["endCursor"].clone();
        if page["pageInfo"]["hasNextPage"] == false {
            break;
        }
    }
    let dice: Vec<_> = plays.iter().flat_map(|play| play["dice"].each("/index")).collect();
    assert!(dice.len() > 100 && dice.iter().zip(0..).all(|(index, expected)| *index == expected));
    assert_eq!(plays[0]["decisions"][0]["side"], "HOME");
    let game = season.game(0, "score { home away } playByPlay { totalCount }").await;
    assert_eq!(game["playByPlay"]["totalCount"], plays.len());
    assert_eq!(
        sum(&plays.into(), "play/runs"),
        game["score"]["home"].number() + game["score"]["away"].number()
    );
}

#[tokio::test]
async fn the_feed_resumes_where_it_stopped_and_carries_corrections() {
    let season = Season::play().await;
    let Season { server, home, away, games } = &season;
    let (tool, _) = tool_of(home).await;
    let feed = async |client: &Client, arguments: &str| {
        ask(client, &format!("{{ gameFeed({arguments}) {{ nodes {{ kind game {{ id officialResult {{ winner }} }} }} pageInfo {{ endCursor }} }} }}")).await
    };
    let first = feed(&tool, "first: 1").await;
    let rest = feed(&tool, &format!("after: {}", first["pageInfo"]["endCursor"])).await;
    assert_eq!(&[first["nodes"].each("/game/id"), rest["nodes"].each("/game/id")].concat(), games);
    assert_eq!(feed(&server.stranger(), "first: 9").await["nodes"].list().len(), 3);

    let loser = if first["nodes"][0]["game"]["officialResult"]["winner"] == "HOME" {
        "AWAY"
    } else {
        "HOME"
    };
    let input = json!({ "gameId": games[0], "winner": loser, "homeRuns": 0, "awayRuns": 0, "reason": "An ineligible card" });
    assert_eq!(away.mutate("gameResultCorrect", input.clone(), "").await.refusal(), "!FORBIDDEN");
    server.appoint("away", Some("dynasty")).await;
    let wins = async || home.read_team("record { wins }").await["record"]["wins"].number();
    let before = wins().await;
    for _ in 0..2 {
        assert_eq!(
            away.mutate("gameResultCorrect", input.clone(), "officialResult { corrections }")
                .await
                .ok()["officialResult"]["corrections"],
            1
        );
    }
    assert_eq!(wins().await - before, if loser == "HOME" { 1 } else { -1 });
    let news = feed(&tool, &format!("after: {}", rest["pageInfo"]["endCursor"])).await;
    assert_eq!(
        news["nodes"],
        json!([{ "kind": "CORRECTED", "game": { "id": games[0], "officialResult": { "winner": loser } } }])
    );
    let exported: Value = home
        .route(&format!("/export/games/{}/games.json", games[0].text()))
        .send()
        .await
        .unwrap()
        .json()
        .await
        .unwrap();
    assert_eq!(
        (&exported["games"][0]["winner"], &exported["games"][0]["is_corrected"]),
        (&json!(loser.to_lowercase()), &json!(true))
    );
}

#[tokio::test]
async fn a_season_is_downloaded_whole_with_only_the_games_that_the_caller_may_see() {
    let Season { server, home, games, .. } = Season::play().await;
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
    let ((tool, _), stranger) = (tool_of(&home).await, server.stranger());
    let get = async |client: &Client, path: &str| {
        client
            .token
            .iter()
            .fold(client.route(&format!("/export/{path}")), |request, token| {
                request.bearer_auth(token)
            })
            .send()
            .await
            .unwrap()
    };
    let season = get(&tool, "leagues/dynasty/2031/games.json").await;
    assert_eq!(season.headers()["transfer-encoding"], "chunked");
    let season = season.json::<Value>().await.unwrap()["games"].take();
    assert_eq!((season.list().len(), &season.each("/game_id")[..4]), (13, games.as_slice()));
    assert_eq!(season[12]["retrosheet_id"], "A012031050612");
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

    let (dir, zipped) = (
        TempDir::new().unwrap(),
        get(&tool, "leagues/dynasty/2031/retrosheet.zip").await.bytes().await.unwrap(),
    );
    zip::ZipArchive::new(Cursor::new(zipped)).unwrap().extract(dir.path()).unwrap();
    let cwbox = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/chadwick/bin/cwbox");
    let read = tokio::process::Command::new(cwbox)
        .args(["-Q", "-y", "2031", "2031DUG.EVN"])
        .current_dir(dir.path())
        .output()
        .await
        .unwrap();
    assert_eq!(
        (
            String::from_utf8_lossy(&read.stdout).matches("Game of ").count(),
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
        operator(&["--game", games[2].text(), "--format", "csv"]).await.unwrap(),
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
        (&tool, "leagues/dynasty/2031/games.xml", StatusCode::NOT_FOUND),
        (&tool, "leagues/dynasty/soon/games.csv", StatusCode::NOT_FOUND),
        (&tool, "leagues/%00/2031/games.csv", StatusCode::NOT_FOUND),
        (&tool, "games/none/games.csv", StatusCode::NOT_FOUND),
    ] {
        assert_eq!(get(client, path).await.status(), status, "{path}");
    }
}
