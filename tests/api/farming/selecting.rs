//! Games in which the managers say what each swing gave.

use super::*;

const RUNS: i64 = 30;

async fn server_with_image_cards() -> Server {
    let server = server().await;
    let to_images = r#"UPDATE card_templates SET card = card || '{"reading": "image"}';
        UPDATE card_sets SET revision = revision + 1"#;
    server.sql(to_images).await.unwrap();
    server.amend_league("innings = 9", "innings = 2").await;
    server
}

/// The home side hits home runs until it has enough, and every other batter strikes out.
async fn rig(game: &Match) {
    let end = game.play(|turn| {
        let wants_runs = turn["half"] == "BOTTOM" && turn["score"]["home"].number() < RUNS;
        Some(match turn["decision"]["kind"].text() {
            "SELECT_RESULT" if wants_runs => option(turn, "Home run"),
            "SELECT_RESULT" => option(turn, "Strikeout"),
            _ => default_option(turn),
        })
    });
    assert_eq!(end.await["score"]["home"], RUNS);
}

async fn home_run_leaders(server: &Server, filter: &str) -> Vec<Value> {
    let board = format!("leaderboard(measure: HOME_RUNS, of: TEAM, filter: {{ {filter} }})");
    let query = format!(r#"{{ league(slug: "dynasty") {{ {board} {{ nodes {{ value }} }} }} }}"#);
    server.stranger().query(&query, json!({})).await.ok()["leaderboard"]["nodes"].each("/value")
}

async fn assert_leaderboards_are_empty(server: &Server) {
    // The first is read from the running totals, and the second is added up from the lines.
    for filter in ["", "status: COMPLETED"] {
        assert_eq!(home_run_leaders(server, filter).await, [0.0; 0]);
    }
}

#[tokio::test]
async fn two_accounts_get_only_their_league_s_coins() {
    let server = server_with_image_cards().await;
    server
        .amend_league("games_required = 0", "games_required = 1")
        .await;
    server
        .amend_league("games_a_day = 5", "games_a_day = 1")
        .await;
    let game = Match::challenge(&server.stranger(), json!({ "isRanked": true })).await;
    let game = game.started().await;
    rig(&game).await;

    assert_eq!(
        rewards(&server, &game).await,
        json!([{ "xp": 0, "coins": 100 }, { "xp": 0, "coins": 50 }])
    );
    assert_has_earned_nothing(&game.home).await;
    assert_eq!(
        game.home
            .read_team("rating packs { totalCount } stats { games }")
            .await,
        json!({ "rating": 1200, "packs": { "totalCount": 0 }, "stats": { "games": 1 } })
    );
    for table in ["feat_weeks", "card_careers"] {
        assert_eq!(
            server.rows(&format!("SELECT FROM {table}")).await,
            json!([]),
            "{table}"
        );
    }
    assert_leaderboards_are_empty(&server).await;

    // It is still a paid game, for the market and for the daily limit.
    game.home
        .sell(&server.card(&game.home).await, 10)
        .await
        .ok();
    let input =
        json!({ "deckId": game.home.deck, "opponentTeamId": game.away.team, "mode": "LIVE" });
    let id = game
        .home
        .mutate("gameCreate", input, "game { id }")
        .await
        .ok()["game"]["id"]
        .take();
    let again = Match { id, ..game }.started().await;
    rig(&again).await;
    assert_eq!(rewards(&server, &again).await.each("/coins"), [0, 0]);
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_gauntlet_win_counts_and_pays_nothing() {
    let server = server_with_image_cards().await;
    let fox = server.register("fox").await;
    let orders = json!({ "teamId": fox.team, "mode": "VS_AI", "standingOrders": "ALWAYS" });
    fox.mutate("teamStandingOrdersSet", orders, "").await.ok();
    let run = crate::gauntlets::draft(&fox).await;
    let id = crate::gauntlets::play(&fox, &run).await.ok()["game"]["id"].take();
    let game = against_computer(&fox, id);
    rig(&game).await;

    assert_eq!(
        rewards(&server, &game).await,
        json!([{ "xp": 0, "coins": 0 }])
    );
    assert_eq!(fox.read(&run["id"], "Gauntlet", "wins").await["wins"], 1);
    assert_eq!(fox.coins().await, 900);
    assert_has_earned_nothing(&fox).await;
    assert_leaderboards_are_empty(&server).await;
}

#[tokio::test]
async fn a_scheduled_game_stays_on_its_league_s_leaderboards() {
    let server = server_with_image_cards().await;
    let boss = server.commissioner_of("dynasty").await;
    let home = server.register("home").await;
    let away = server.register("away").await;
    let cup = json!({ "name": "Cup", "teamIds": [home.team, away.team], "seeding": "AS_GIVEN", "terms": {} });
    boss.mutate_league("tournamentCreate", cup, "").await.ok();
    server.queue_rests().await;
    let games = home
        .query("{ viewer { games { nodes { id } } } }", json!({}))
        .await
        .ok();
    let game = Match {
        home,
        away,
        id: games["games"]["nodes"][0]["id"].clone(),
    };
    for manager in [&game.home, &game.away] {
        let orders = json!({ "gameId": game.id, "standingOrders": "ALWAYS" });
        manager
            .mutate("gameStandingOrdersSet", orders, "")
            .await
            .ok();
        manager
            .call("Ready", json!({ "gameId": game.id }))
            .await
            .ok();
    }
    rig(&game).await;

    assert_eq!(rewards(&server, &game).await.each("/xp"), [0, 0]);
    assert_eq!(home_run_leaders(&server, "").await, [RUNS as f64]);
}

#[tokio::test]
async fn an_upgrade_takes_earlier_ones_off_the_leaderboards_even_if_they_are_archived() {
    let server = server_with_image_cards().await;
    let game = Match::live(&server.stranger()).await;
    rig(&game).await;
    server.queue_rests().await;
    // That migration only ever meets games in format 1.
    store_in_format_1(&server).await;
    let as_it_was =
        "SELECT add_to_stat_totals(ARRAY(SELECT game_id FROM off_leaderboard_games), 1);
        DROP TABLE off_leaderboard_games, xp_games;
        ALTER TABLE pots DROP was_paid_by_box_score;
        ALTER TABLE game_rewards DROP gauntlet_coins, DROP shortfall, DROP is_paid_without_xp";

    for is_archived in [false, true] {
        if is_archived {
            archive_in_format_1(&server).await;
            assert_eq!(server.rows("SELECT FROM game_events").await, json!([]));
        }
        server.sql(as_it_was).await.unwrap();
        assert_eq!(home_run_leaders(&server, "").await, [RUNS as f64]);
        server
            .sql(include_str!("../../../migration/src/sql/0021_rewards.sql"))
            .await
            .unwrap();
        assert_leaderboards_are_empty(&server).await;
    }
}
