use chrono::{NaiveTime, TimeDelta};
use futures_util::future::join_all;

use crate::support::*;

const REWARDS: &str = "rewards { side xp coins isOverDailyLimit }";

async fn progress(manager: &Manager) -> Value {
    manager
        .query("{ viewer { xp level achievements { key } } }", json!({}))
        .await
        .ok()
}

/// Starts another game between the same teams, and plays it into its second inning.
async fn rematch(game: &Match) -> Match {
    let input = json!({ "deckId": game.home.deck, "opponentTeamId": game.away.team, "mode": "LIVE", "visibility": "PUBLIC" });
    let id = game.home.call("Challenge", input).await.ok()["game"]["id"].take();
    let game = Match {
        home: game.home.clone(),
        away: game.away.clone(),
        id,
    }
    .started()
    .await;
    game.play_an_inning().await;
    game
}

#[tokio::test]
async fn a_game_pays_xp_coins_careers_and_achievements_once() {
    let server = Server::start().await;
    server.amend_league("innings = 9", "innings = 2").await;
    server.run(Workers::Queues).await;
    let game = Match::live(&server.stranger()).await;
    let subscription = format!(
        "subscription {{ gameRewards(gameId: {}) {{ {REWARDS} }} }}",
        game.id
    );
    let announced = server.follow(&server.stranger(), &subscription).await;
    game.play_plainly(usize::MAX).await;
    let [announced] = &announced.until_complete().await[..] else {
        panic!("not announced once")
    };
    let late = server
        .stranger()
        .socket()
        .await
        .start(json!({ "query": subscription }))
        .await;
    assert_eq!(late.until_complete().await, std::slice::from_ref(announced));

    server.queue_rests().await;
    server
        .sql("UPDATE apalis.jobs SET status = 'Pending' WHERE job_type = 'reward_game'")
        .await
        .unwrap();
    server.queue_rests().await;

    let state = game.read(&format!("{REWARDS} result {{ winner }} boxScore {{ home {{ batting {{ atBats hits player {{ cardId }} }} }} }}")).await;
    assert_eq!(state["rewards"], announced["rewards"]);
    for (reward, manager) in state["rewards"].list().iter().zip([&game.home, &game.away]) {
        let has_won = reward["side"] == state["result"]["winner"];
        let progress = progress(manager).await;
        assert_eq!(
            (manager.coins().await, &progress["xp"]),
            (if has_won { 1100 } else { 1050 }, &reward["xp"])
        );
        assert!(reward["xp"].number() >= if has_won { 150 } else { 50 });
        let earned = |key: &str| progress["achievements"].each("/key").contains(&json!(key));
        assert_eq!([earned("games_1"), earned("wins_1")], [true, has_won]);
    }
    let leadoff = &state["boxScore"]["home"]["batting"][0];
    let career = game
        .home
        .read(
            &leadoff["player"]["cardId"],
            "Card",
            "career { games atBats hits }",
        )
        .await["career"]
        .take();
    assert_eq!(
        career,
        json!({ "games": 1, "atBats": leadoff["atBats"], "hits": leadoff["hits"] })
    );
    assert!(
        server
            .sql("INSERT INTO game_rewards SELECT * FROM game_rewards")
            .await
            .unwrap_err()
            .to_string()
            .contains("game_rewards_pkey")
    );
    server.audit_is_clean().await;
}

/// Plays a game until two are out in the last half, where any swing may end it. With some seeds it
/// ends sooner.
async fn one_out_from_the_end() -> (Server, Match, Value) {
    let is_there = |turn: &Value| {
        turn["half"] == "BOTTOM" && turn["outs"] == 2 && turn["decision"]["kind"] == "OFFENCE"
    };
    for seed in 1..20 {
        let server = Server::start_with(|setup| setup.service.seed = Some(seed)).await;
        server.amend_league("innings = 9", "innings = 1").await;
        let game = Match::live(&server.stranger()).await;
        let turn = game
            .play(|turn| (!is_there(turn)).then(|| default_option(turn)))
            .await;
        if is_there(&turn) {
            return (server, game, turn);
        }
    }
    panic!("no game gets that far");
}

#[tokio::test]
async fn a_concession_a_timeout_and_the_last_play_race_to_one_result() {
    let (server, game, turn) = one_out_from_the_end().await;
    let id = game.id.text().parse().unwrap();
    server.clock.advance(TimeDelta::seconds(135));
    let concede = async |manager: &Manager| {
        manager
            .mutate("gameConcede", json!({ "gameId": game.id }), "")
            .await
            .user_errors()
    };
    let swing = async {
        game.decide_as(&game.home, &turn, &default_option(&turn))
            .await
            .user_errors()
    };
    let (.., timeout) = tokio::join!(
        swing,
        concede(&game.home),
        concede(&game.away),
        service::games::check_deadline(&server.app, id)
    );
    timeout.unwrap();

    let endings = game
        .history()
        .await
        .into_iter()
        .filter(|event| event["__typename"] == "GameEnded")
        .count();
    assert_eq!(
        (
            endings,
            server
                .rows("SELECT FROM apalis.jobs WHERE job_type = 'reward_game'")
                .await
                .list()
                .len()
        ),
        (1, 1)
    );
    join_all((0..4).map(|_| service::league_life::progression::reward_game(&server.app, id)))
        .await
        .into_iter()
        .for_each(Result::unwrap);
    let paid: i64 = game.read(REWARDS).await["rewards"]
        .each("/coins")
        .iter()
        .map(Json::number)
        .sum();
    assert_eq!(
        game.home.coins().await + game.away.coins().await,
        2000 + paid
    );
    // A tie takes the game into a second inning, in which a concession pays the winner.
    let end = game.read("inning result { ending }").await;
    let is_played_out = ["LAST_OUT", "WALK_OFF"].contains(&end["result"]["ending"].text());
    assert_eq!(paid > 0, is_played_out || end["inning"] != 1, "{end}");
}

#[tokio::test]
async fn games_that_end_together_all_count_up_to_five_a_day() {
    let server = Server::start().await;
    // To a minute past midnight, so that the games fall in one day.
    let now = server.clock.now();
    server
        .advance(
            (now + TimeDelta::days(1))
                .with_time(NaiveTime::MIN)
                .unwrap()
                - now
                + TimeDelta::minutes(1),
        )
        .await;
    let mut first = Match::challenge(&server.stranger(), json!({})).await;
    let mut games = Vec::new();
    for _ in 0..6 {
        games.push(rematch(&first).await);
    }
    join_all(games.iter().map(Match::concede)).await;
    server.run(Workers::Queues).await;
    server.queue_rests().await;

    // The visitors gave up early each time: nothing for them, and the base amounts for the home side.
    assert_eq!(
        [first.home.coins().await, first.away.coins().await],
        [1250, 1000]
    );
    assert_eq!(
        [
            &progress(&first.home).await["xp"],
            &progress(&first.away).await["xp"]
        ],
        [250, 0]
    );
    assert_eq!(
        server
            .rows("SELECT FROM game_rewards WHERE is_over_daily_limit")
            .await
            .list()
            .len(),
        1
    );

    server.advance(TimeDelta::days(1)).await;
    for manager in [&mut first.home, &mut first.away] {
        manager.renew().await;
    }
    rematch(&first).await.concede().await;
    server.queue_rests().await;
    assert_eq!(first.home.coins().await, 1300);
}

#[tokio::test]
async fn one_games_xp_across_two_levels_gives_two_packs() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = rematch(&Match::challenge(&server.stranger(), json!({})).await).await;
    server
        .sql("UPDATE users SET level = 3, xp = 4990")
        .await
        .unwrap();
    game.concede().await;
    server.queue_rests().await;
    assert_eq!(progress(&game.home).await["level"], 5);
    let packs =
        game.home.read_team("packs { nodes { kind origin } }").await["packs"]["nodes"].take();
    assert_eq!(
        packs,
        json!([{ "kind": "PREMIUM", "origin": "LEVEL_UP" }, { "kind": "STANDARD", "origin": "LEVEL_UP" }])
    );
}

#[tokio::test]
async fn a_career_is_the_sum_of_its_card_s_games() {
    let server = Server::start().await;
    server.amend_league("innings = 9", "innings = 3").await;
    server.run(Workers::Queues).await;
    let first = Match::live(&server.stranger()).await;
    first.play_plainly(usize::MAX).await;
    rematch(&first).await.play_plainly(usize::MAX).await;
    server.queue_rests().await;

    let cards = "SELECT 'card_' || replace(card_id::text, '-', '') AS id,
            count(*) AS games, sum(at_bats) AS \"atBats\", sum(hits) AS hits, sum(wins) AS wins
        FROM stat_lines GROUP BY card_id";
    let cards = server.rows(cards).await;
    assert!(cards.each("/games").contains(&json!(2)));
    for card in cards.list() {
        let fields = "id career { games atBats hits wins }";
        let read = first.home.read(&card["id"], "Card", fields).await;
        let mut career = read["career"].clone();
        career["id"] = read["id"].clone();
        assert_eq!(&career, card);
    }
}
