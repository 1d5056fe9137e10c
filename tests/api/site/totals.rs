//! Totals that are kept as games end, against the games themselves.

use chrono::TimeDelta;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{award, coached_game, dynasty, sum};
use crate::support::*;

const COUNTS: &str = "batting { plateAppearances atBats hits homeRuns runsBattedIn walks } running { runs stolenBases }
    pitching { outs runs earnedRuns strikeouts } fielding { putouts errors }";
/// A filter that every game meets, but that only the games' own lines can answer.
const FROM_THE_LINES: &str = r#"from: "2000-01-01T00:00:00Z""#;

/// Three managers after public and private games, corrections and a new year, in an order drawn from `seed`.
async fn random_history(seed: u64) -> (Server, Vec<Manager>) {
    let mut rng = StdRng::seed_from_u64(seed);
    let server = Server::start().await;
    server.amend_league("innings = 9", "innings = 3").await;
    server.run(Workers::Queues).await;
    let mut managers = Vec::new();
    for name in ["ann", "bo", "cy"] {
        managers.push(server.register(&format!("{name}_gm")).await);
    }
    server.appoint("ann_gm", Some("dynasty")).await;

    let mut public_games = Vec::new();
    for number in 0..8 {
        let home = rng.random_range(0..3);
        let away = (home + rng.random_range(1..3)) % 3;
        let is_private = number > 0 && rng.random_ratio(1, 3);
        let visibility = if is_private { "PRIVATE" } else { "PUBLIC" };
        let game = coached_game(&server, [&managers[home], &managers[away]], visibility).await;
        public_games.extend((!is_private).then_some(game));
        if rng.random() {
            let winner = ["HOME", "AWAY"].choose(&mut rng).unwrap();
            award(&managers[0], public_games.choose(&mut rng).unwrap(), winner).await;
        }
        if number == 4 {
            // A session lasts less than a year, so the year turns in steps.
            for _ in 0..19 {
                server.clock.advance(TimeDelta::days(20));
                for manager in &mut managers {
                    manager.client.token = None;
                    manager.renew().await;
                }
            }
        }
    }
    server.queue_rests().await;
    (server, managers)
}

/// Checks that `field`, with `FILTER` and without, gives `viewer` the same from the kept totals as from the lines.
async fn assert_kept_is_true(viewer: &Client, node: (&Value, &str), filter: &str, field: &str) {
    let with = |filter: &str| field.replace("FILTER", &format!("filter: {{ {filter} }}"));
    let fields = format!(
        "kept: {} added: {}",
        with(filter),
        with(&format!("{filter} {FROM_THE_LINES}"))
    );
    let both = viewer.read(node.0, node.1, &fields).await;
    assert_eq!(both["kept"], both["added"], "{filter} {field}");
}

#[tokio::test]
async fn every_kept_total_is_the_sum_of_its_games_after_any_corrections() {
    for seed in 0..3 {
        let (server, managers) = random_history(seed).await;
        let stranger = server.stranger();
        let league = dynasty(&stranger, "id").await["id"].take();
        let years = server
            .rows("SELECT DISTINCT year FROM stat_parts")
            .await
            .each("/year");
        assert!(years.len() > 1);
        let filters = years
            .iter()
            .map(|year| format!("year: {year}"))
            .chain([String::new()]);

        let stats = format!("{{ games {COUNTS} battingImpact {{ winProbabilityAdded }} }}");
        let best = dynasty(
            &stranger,
            "leaderboard(measure: HITS, first: 1) { nodes { card { id template { id } } } }",
        )
        .await;
        let card = &best["leaderboard"]["nodes"][0]["card"];
        for filter in filters {
            for viewer in [&stranger, &managers[1].client] {
                for manager in &managers {
                    let team = (&manager.team, "Team");
                    assert_kept_is_true(viewer, team, &filter, &format!("stats(FILTER) {stats}"))
                        .await;
                    assert_kept_is_true(
                        viewer,
                        team,
                        &filter,
                        &format!("stats(FILTER, split: SCORING_POSITION) {stats}"),
                    )
                    .await;
                }
                let league = (&league, "League");
                assert_kept_is_true(viewer, league, &filter, &format!("stats(FILTER) {stats}"))
                    .await;
                for player in [&card["id"], &card["template"]["id"]] {
                    let field = format!(
                        "player(id: {player}) {{ stats(FILTER) {stats} splits(FILTER) {{ split stats {stats} }} }}"
                    );
                    assert_kept_is_true(viewer, league, &filter, &field).await;
                }
            }
            for of in ["CARD", "TEMPLATE", "TEAM"] {
                let field = format!(
                    "leaderboard(measure: HITS, of: {of}, FILTER, first: 100) {{ nodes {{ rank stats {stats} }} }}"
                );
                assert_kept_is_true(&stranger, (&league, "League"), &filter, &field).await;
            }
        }

        for manager in &managers {
            let fields = format!(
                "summary {{ record {{ wins }} headToHead {{ record {{ wins }} }} stats {{ batting {{ hits }} }} players {{ stats {{ batting {{ hits }} }} }} }}
                 league {{ results(filter: {{ teamId: {} }}) {{ nodes {{ officialResult {{ winner }} home {{ team {{ id }} }} }} }} }}",
                manager.team
            );
            for viewer in [&stranger, &manager.client] {
                let team = viewer.read(&manager.team, "Team", &fields).await;
                let is_won = |game: &&Value| {
                    (game["officialResult"]["winner"] == "HOME")
                        == (game["home"]["team"]["id"] == manager.team)
                };
                let wins = team["league"]["results"]["nodes"]
                    .list()
                    .iter()
                    .filter(is_won)
                    .count();
                let summary = &team["summary"];
                assert_eq!(summary["record"]["wins"], wins);
                assert_eq!(sum(&summary["headToHead"], "/record/wins"), wins as f64);
                assert_eq!(
                    sum(&summary["players"], "/stats/batting/hits") as i64,
                    summary["stats"]["batting"]["hits"]
                );
            }
        }
    }
}

#[tokio::test]
async fn every_split_of_a_team_adds_up_to_its_whole() {
    let (server, managers) = random_history(7).await;
    let groups: [fn(&str) -> bool; 4] = [
        |split| split.starts_with("VS_"),
        |split| ["HOME", "AWAY"].contains(&split),
        |split| ["BASES_EMPTY", "ONLY_FIRST", "SCORING_POSITION"].contains(&split),
        |split| split.starts_with("INNING_"),
    ];
    for manager in &managers {
        let fields =
            format!("summary {{ stats {{ {COUNTS} }} splits {{ split stats {{ {COUNTS} }} }} }}");
        let summary = manager.read_team(&fields).await["summary"].take();
        assert!(summary["stats"]["batting"]["plateAppearances"].number() > 0);
        for is_in_group in groups {
            let parts = summary["splits"]
                .list()
                .iter()
                .filter(|part| is_in_group(part["split"].text()));
            let parts: Value = parts.cloned().collect();
            for (role, counts) in summary["stats"].as_object().unwrap() {
                for (count, whole) in counts.as_object().unwrap() {
                    assert_eq!(
                        sum(&parts, &format!("/stats/{role}/{count}")) as i64,
                        *whole,
                        "{count} of {parts}"
                    );
                }
            }
        }
    }

    let split = server
        .stranger()
        .call("Splits", json!({ "teamId": managers[0].team }))
        .await
        .ok();
    let hits = |part: &str| split[part]["batting"]["hits"].number();
    assert_eq!(hits("left") + hits("right"), hits("all"));
}

#[tokio::test]
async fn a_private_game_shows_in_no_career_log_or_total_of_a_stranger() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let home = server.register("home").await;
    let away = server.register("away").await;
    let public = coached_game(&server, [&home, &away], "PUBLIC").await;
    let stranger = server.stranger();
    let best = dynasty(
        &stranger,
        "leaderboard(measure: HITS, first: 1) { nodes { card { id } } }",
    )
    .await;
    let card = &best["leaderboard"]["nodes"][0]["card"]["id"];
    let fields = format!(
        "player(id: {card}) {{ card {{ career {{ games atBats }} }} stats {{ games }} seasons {{ stats {{ games }} }}
            gameLog {{ totalCount nodes {{ gameId }} }} bestGames {{ gameId }} }} results {{ totalCount }} news {{ totalCount }}"
    );
    let before = dynasty(&stranger, &fields).await;
    assert_eq!(before["player"]["card"]["career"]["games"], 1);
    assert_eq!(
        before["player"]["gameLog"]["nodes"].each("/gameId"),
        [public]
    );

    server.advance(TimeDelta::minutes(1)).await;
    let private = coached_game(&server, [&home, &away], "PRIVATE").await;

    assert_eq!(dynasty(&stranger, &fields).await, before);
    let own = dynasty(&home, &fields).await;
    assert_eq!(own["player"]["stats"]["games"], 2);
    assert_eq!(own["player"]["gameLog"]["nodes"][0]["gameId"], private);
}

#[tokio::test]
async fn a_game_from_before_reviews_is_filled_in_by_the_job_once() {
    let (server, _) = random_history(11).await;
    let kept = async || {
        let parts = "SELECT to_jsonb(part) - 'splits' AS part, ARRAY(SELECT unnest(splits) ORDER BY 1)::text AS splits FROM stat_parts AS part ORDER BY id";
        [
            server.rows(parts).await,
            server
                .rows("SELECT * FROM stat_totals ORDER BY subject, year")
                .await,
        ]
    };
    let whole = kept().await;
    let no_impacts = "batting_chance_added = 0, batting_leverage = 0, pitching_chance_added = 0, pitching_leverage = 0";
    let as_an_upgrade_leaves_them = format!(
        "DELETE FROM game_reviews; UPDATE stat_lines SET splits = NULL, {no_impacts};
         UPDATE stat_parts SET splits = '{{}}', {no_impacts}; UPDATE stat_totals SET {no_impacts}"
    );
    server.sql(&as_an_upgrade_leaves_them).await.unwrap();
    assert_ne!(kept().await, whole);

    let games = server
        .rows("SELECT 'game_' || replace(game_id::text, '-', '') AS id FROM game_results")
        .await;
    let games: Vec<_> = games
        .each("/id")
        .iter()
        .map(|id| id.text().parse().unwrap())
        .collect();
    let fill_in = || service::league_life::stats::reviews::store(&server.app, &games);
    tokio::try_join!(fill_in(), fill_in()).unwrap();
    assert_eq!(kept().await, whole);
}

#[tokio::test]
async fn a_template_that_many_teams_hold_names_the_latest_five() {
    let server = Server::start().await;
    let mut last_teams = Vec::new();
    for number in 0..4 {
        let home = server.register(&format!("home{number}")).await;
        let away = server.register(&format!("away{number}")).await;
        let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE" });
        let id = home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
        last_teams = vec![home.team.clone(), away.team.clone()];
        let game = Match { home, away, id }.started().await;
        game.play_an_inning().await;
        server.clock.advance(chrono::TimeDelta::seconds(1));
        game.concede().await;
        let id = game.id.text().parse().unwrap();
        service::league_life::results::record_result(&server.app, id)
            .await
            .unwrap();
    }
    let give_every_team_the_same_starter = "
        SELECT add_to_stat_totals(array_agg(id), -1), add_to_stat_parts(array_agg(id), -1, -1, -1) FROM games;
        UPDATE stat_lines SET template_id = (SELECT id FROM card_templates ORDER BY key LIMIT 1) WHERE games_started > 0;
        SELECT add_to_stat_totals(array_agg(id), 1), add_to_stat_parts(array_agg(id), 1, 1, 1) FROM games";
    server.sql(give_every_team_the_same_starter).await.unwrap();
    let played_for = async |filter: &str| {
        let board = format!("leaderboard(measure: OUTS_PITCHED, of: TEMPLATE, filter: {filter})");
        let query = format!(
            r#"{{ league(slug: "dynasty") {{ {board} {{ nodes {{ playedFor {{ id }} }} }} }} }}"#
        );
        let league = server.stranger().query(&query, json!({})).await.ok();
        league["leaderboard"]["nodes"][0]["playedFor"].each("/id")
    };

    let of_all_time = played_for("{}").await;

    assert_eq!(of_all_time.len(), 5);
    assert!(
        last_teams
            .iter()
            .all(|team| of_all_time[3..].contains(team))
    );
    assert_eq!(
        of_all_time,
        played_for(r#"{ from: "2000-01-01T00:00:00Z" }"#).await
    );
}
