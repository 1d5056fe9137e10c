//! Win probability, the computer's levels, and deck help.

use service::platform::rate_limits::{Limit, RateLimits};
use tempfile::TempDir;

use crate::support::*;

const ADVICE: &str = "winProbability { home away } recentPlays(last: 1) { winProbability { home } } decision { options { winProbability odds } }";

#[tokio::test]
async fn a_game_its_plays_and_its_options_have_a_win_probability() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let fields = "... on PlayMade { play { winProbability { home } } }";
    let watch = format!(
        "subscription {{ gameEvents(gameId: {}) {{ {fields} }} }}",
        game.id
    );
    let socket = server
        .stranger()
        .socket()
        .await
        .start(json!({ "query": watch }))
        .await;

    let turn = game
        .play(|turn| {
            (!turn["decision"]["options"].to_string().contains("Steal"))
                .then(|| default_option(turn))
        })
        .await;
    let now = game.read("decision { options { kind odds winProbability runners { contest { rollNeeded } } } } winProbability { home away }").await;
    let options = now["decision"]["options"].list();
    let steal = options
        .iter()
        .find(|option| option["kind"] == "STEAL")
        .unwrap();
    let roll = steal["runners"][0]["contest"]["rollNeeded"].number();
    let percent = (roll - 1) * 5;
    assert_eq!(
        steal["odds"],
        format!(
            "{percent}% chance to be safe (out on a roll of {roll}+), if he gets a jump on 12+"
        )
    );
    let calls = options
        .iter()
        .filter(|option| !option["kind"].text().starts_with("PINCH"));
    let best = calls
        .map(|option| option["winProbability"].as_f64().unwrap())
        .fold(0.0, f64::max);
    assert!(
        (now["winProbability"][turn["decision"]["side"].text().to_lowercase()]
            .as_f64()
            .unwrap()
            - best)
            .abs()
            < 1e-9,
        "{now}"
    );

    let (_, live) = tokio::join!(game.play_plainly(usize::MAX), socket.until_complete());
    let end = game.read(&format!("result {{ winner }} {ADVICE}")).await;
    let certainty = json!(if end["result"]["winner"] == "HOME" {
        1.0
    } else {
        0.0
    });
    assert_eq!(
        [
            &end["winProbability"]["home"],
            &end["recentPlays"][0]["winProbability"]["home"]
        ],
        [&certainty, &certainty]
    );
    assert!(
        live.iter()
            .filter(|event| event["play"]["winProbability"]["home"].is_f64())
            .count()
            > 50
    );
    let elsewhere = server
        .sibling(None)
        .await
        .stranger()
        .socket()
        .await
        .start(json!({ "query": watch }))
        .await;
    assert_eq!(elsewhere.until_complete().await, live);
}

#[tokio::test]
async fn a_league_may_hide_the_advice_until_a_ranked_game_is_over() {
    for is_ranked in [false, true] {
        let server = Server::start().await;
        server
            .amend_league("hide_advice = false", "hide_advice = true")
            .await;
        let game = Match::challenge(&server.stranger(), json!({ "isRanked": is_ranked }))
            .await
            .started()
            .await;
        game.play_plainly(3).await;
        let advice = game.read(ADVICE).await;
        for chance in [
            &advice["winProbability"],
            &advice["recentPlays"][0]["winProbability"],
            &advice["decision"]["options"][0]["winProbability"],
        ] {
            assert_eq!(chance.is_null(), is_ranked, "{advice}");
        }
        game.concede().await;
        assert!(game.read(ADVICE).await["recentPlays"][0]["winProbability"].is_object());
    }
}

#[tokio::test]
async fn each_level_of_the_computer_plays_a_whole_game_and_its_rematch() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    for level in ["EASY", "NORMAL", "HARD"] {
        let input = json!({ "deckId": fox.deck, "mode": "VS_AI", "computerLevel": level });
        let id = fox.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
        let game = Match {
            home: fox.clone(),
            away: fox.clone(),
            id,
        };
        assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");
        let rematch = fox
            .mutate(
                "gameRematch",
                json!({ "gameId": game.id }),
                "game { status computerLevel }",
            )
            .await
            .ok();
        assert_eq!(
            rematch["game"],
            json!({ "status": "ACTIVE", "computerLevel": level })
        );
    }
    let ranked = json!({ "deckId": fox.deck, "mode": "VS_AI", "isRanked": true });
    assert_eq!(
        fox.mutate("gameCreate", ranked, "").await.refusal(),
        "INVALID_INPUT at isRanked"
    );
}

#[tokio::test]
async fn a_suggestion_can_be_saved_as_it_is_and_is_for_the_teams_managers() {
    let server = Server::start().await;
    let fox = server.stranger().register("fox", "classic").await;
    let owl = server.register("owl").await;
    let before = server.snapshot().await;
    let fields = "{ cards { id } lineup { card { id } position } startingPitcher { id } points expectedRuns }";
    let queries = [
        format!("{{ bestLineup(deckId: {}) {fields} }}", fox.deck),
        format!("{{ bestDeck(teamId: {}) {fields} }}", fox.team),
    ];
    let mut suggestions = Vec::new();
    for query in &queries {
        assert_eq!(
            owl.query(query, json!({})).await.refusal(),
            "!BAD_USER_INPUT"
        );
        suggestions.push(fox.query(query, json!({})).await.ok());
    }
    assert_eq!(server.snapshot().await, before);
    for best in suggestions {
        let lineup: Vec<_> = best["lineup"]
            .list()
            .iter()
            .map(|entry| json!({ "cardId": entry["card"]["id"], "position": entry["position"] }))
            .collect();
        let input = json!({ "teamId": fox.team, "name": "Best", "cardIds": best["cards"].each("/id"), "lineup": lineup, "startingPitcherId": best["startingPitcher"]["id"] });
        assert_eq!(
            fox.mutate("deckCreate", input, "deck { points }")
                .await
                .ok()["deck"]["points"],
            best["points"]
        );
        assert!(
            (2.0..8.0).contains(&best["expectedRuns"].as_f64().unwrap()),
            "{best}"
        );
    }
}

#[tokio::test]
async fn a_matchup_is_seeded_bounded_and_counted_against_a_rate_limit() {
    let server = Server::start_with(|setup| setup.service.rate_limits = RateLimits::On).await;
    let game = Match::live(&server.stranger()).await;
    let simulate = async |mut input: Value| {
        input["deckId"] = game.home.deck.clone();
        let query = "query ($input: DeckMatchupInput!) { deckMatchup(input: $input) { games wins winRate winRateLow winRateHigh runsFor } }";
        game.home.query(query, json!({ "input": input })).await
    };
    let against_team = json!({ "opponentTeamId": game.away.team, "games": 20 });
    for wrong in [
        json!({}),
        against_team.clone(),
        json!({ "opponentDeckId": game.away.deck }),
        json!({ "opponentDeckId": game.home.deck, "games": 501 }),
    ] {
        assert_eq!(simulate(wrong).await.refusal(), "!BAD_USER_INPUT");
    }
    game.concede().await;
    let result = simulate(against_team.clone()).await.ok();
    assert_eq!(
        (&result["games"], &simulate(against_team.clone()).await.ok()),
        (&json!(20), &result)
    );
    assert!(
        ["winRateLow", "winRate", "winRateHigh"]
            .map(|key| result[key].as_f64())
            .is_sorted()
    );

    let user = game.home.query("{ viewer { id } }", json!({})).await.ok()["id"].take();
    let nearly_all = Limit::SimulatedGamesByUser.allowance().0 - 40 - 19;
    service::platform::rate_limits::spend(
        &server.app,
        Limit::SimulatedGamesByUser,
        user.text(),
        nearly_all,
    )
    .await
    .unwrap();
    assert_eq!(simulate(against_team).await.refusal(), "!RATE_LIMITED");
}

#[tokio::test]
async fn sim_gives_the_same_figures_on_any_number_of_cores() {
    let dir = TempDir::new().unwrap();
    let sim = async |words: &str, threads: &str| {
        let printed = outcome(
            dugout(dir.path())
                .env("RAYON_NUM_THREADS", threads)
                .arg("sim")
                .args(words.split(' ')),
        )
        .await;
        serde_json::from_str::<Value>(&printed.unwrap()).unwrap()
    };
    let duel = "managers hard plain --games 200 --seed 4 --json";
    let one = sim(duel, "1").await;
    let three = sim(duel, "3").await;
    assert_eq!(
        [&one["winRate"], &one["runsFor"]],
        [&three["winRate"], &three["runsFor"]]
    );
    assert!(
        one["confidenceInterval"][0].as_f64().unwrap() > 0.55,
        "{one}"
    );
    assert_eq!(
        sim("calibration --games 50 --json", "2").await["bands"]
            .list()
            .len(),
        10
    );
    assert!(
        sim("orders --games 20 --league classic --json", "2").await["questions"]["ALWAYS"]
            .as_f64()
            .unwrap()
            > 60.0
    );
    assert_eq!(std::fs::read_dir(dir.path()).unwrap().count(), 0);
}
