use chrono::TimeDelta;

use super::{Season, ask, sum};
use crate::{api_tokens::tool_of, support::*};

#[tokio::test]
async fn games_are_found_by_team_mode_rank_and_forfeit() {
    let Season {
        server,
        home,
        away,
        games,
    } = Season::play().await;
    server
        .amend_league("on_expiry = \"bench_coach\"", "on_expiry = \"forfeit\"")
        .await;
    let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE", "isRanked": true });
    let id = home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
    let forfeited = Match {
        home: home.clone(),
        away: away.clone(),
        id,
    }
    .started()
    .await
    .id;
    server.advance(TimeDelta::seconds(140)).await;
    server.queue_rests().await;
    for (filter, expected) in [
        ("isForfeit: true".into(), vec![&forfeited]),
        ("isRanked: true".into(), vec![&forfeited]),
        ("mode: VS_AI".into(), vec![&games[3]]),
        (
            format!(
                "teamId: {}, opponentTeamId: {}, isForfeit: false",
                home.team, away.team
            ),
            vec![&games[1], &games[0]],
        ),
        ("visibility: PRIVATE".into(), vec![]),
        (
            r#"from: "-9999-01-01T00:00:00Z", until: "0001-01-01T00:00:00Z""#.into(),
            vec![],
        ),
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
        home.query(
            "{ games(filter: { year: 2147483647 }) { totalCount } }",
            json!({})
        )
        .await
        .refusal(),
        "!BAD_USER_INPUT"
    );
    let by_rating = ask(
        &home,
        r#"{ league(slug: "dynasty") { teamsByRating { nodes { id } } } }"#,
    )
    .await;
    assert_eq!(
        by_rating["teamsByRating"]["nodes"].each("/id"),
        [away.team, home.team]
    );
}

#[tokio::test]
async fn play_by_play_has_every_play_with_its_dice_and_decisions() {
    let season = Season::play().await;
    let mut plays = Vec::new();
    let mut after = Value::Null;
    loop {
        let fields = "nodes { play { runs before { outs } after { outs } } dice { index } decisions { side } } pageInfo { hasNextPage endCursor }";
        let page = season
            .game(
                0,
                &format!("playByPlay(first: 30, after: {after}) {{ {fields} }}"),
            )
            .await["playByPlay"]
            .take();
        plays.extend_from_slice(page["nodes"].list());
        after = page["pageInfo"]["endCursor"].clone();
        if page["pageInfo"]["hasNextPage"] == false {
            break;
        }
    }
    let dice: Vec<_> = plays
        .iter()
        .flat_map(|play| play["dice"].each("/index"))
        .collect();
    assert!(
        dice.len() > 100
            && dice
                .iter()
                .zip(0..)
                .all(|(index, expected)| *index == expected)
    );
    assert_eq!(plays[0]["decisions"][0]["side"], "HOME");
    let game = season
        .game(0, "score { home away } playByPlay { totalCount }")
        .await;
    assert_eq!(game["playByPlay"]["totalCount"], plays.len());
    assert_eq!(
        sum(&plays.into(), "play/runs"),
        game["score"]["home"].number() + game["score"]["away"].number()
    );
}

#[tokio::test]
async fn the_feed_resumes_where_it_stopped_and_carries_corrections() {
    let season = Season::play().await;
    let Season {
        server,
        home,
        away,
        games,
    } = &season;
    let (tool, _) = tool_of(home).await;
    let feed = async |client: &Client, arguments: &str| {
        ask(client, &format!("{{ gameFeed({arguments}) {{ nodes {{ kind game {{ id officialResult {{ winner }} }} }} pageInfo {{ endCursor }} }} }}")).await
    };
    let first = feed(&tool, "first: 1").await;
    let rest = feed(&tool, &format!("after: {}", first["pageInfo"]["endCursor"])).await;
    assert_eq!(
        &[
            first["nodes"].each("/game/id"),
            rest["nodes"].each("/game/id")
        ]
        .concat(),
        games
    );
    assert_eq!(
        feed(&server.stranger(), "first: 9").await["nodes"]
            .list()
            .len(),
        3
    );

    let loser = if first["nodes"][0]["game"]["officialResult"]["winner"] == "HOME" {
        "AWAY"
    } else {
        "HOME"
    };
    let input = json!({ "gameId": games[0], "winner": loser, "homeRuns": 0, "awayRuns": 0, "reason": "An ineligible card" });
    assert_eq!(
        away.mutate("gameResultCorrect", input.clone(), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    server.appoint("away", Some("dynasty")).await;
    let wins = async || home.read_team("record { wins }").await["record"]["wins"].number();
    let before = wins().await;
    for _ in 0..2 {
        assert_eq!(
            away.mutate(
                "gameResultCorrect",
                input.clone(),
                "officialResult { corrections }"
            )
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
        (
            &exported["games"][0]["winner"],
            &exported["games"][0]["is_corrected"]
        ),
        (&json!(loser.to_lowercase()), &json!(true))
    );
}
