//! Whole games, and what can be read of them.

use hmac::{Hmac, KeyInit, Mac};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use sha2::{Digest, Sha256};

use crate::support::*;

/// Chooses options at random, but takes the default often enough that the game stays short.
fn at_random(seed: u64) -> impl FnMut(&Value) -> Option<Value> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    move |turn| {
        Some(if rng.random_ratio(1, 4) {
            turn["decision"]["options"].list().choose(&mut rng).unwrap()["id"].clone()
        } else {
            default_option(turn)
        })
    }
}

async fn play_with_a_spectator(league: &str) {
    let server = Server::start().await;
    server.run(Workers::All).await;
    let game = Match::challenge_in(league, &server.stranger(), json!({})).await;
    let events = tokio::spawn(
        server
            .stranger()
            .socket()
            .await
            .subscribe("Watch", json!({ "gameId": game.id }))
            .await
            .until_complete(),
    );
    let boards = tokio::spawn(
        server
            .stranger()
            .socket()
            .await
            .subscribe("Board", json!({ "gameId": game.id }))
            .await
            .until_complete(),
    );

    let game = game.started().await;
    let last = game.play(at_random(1)).await;
    assert_eq!(
        (&last["status"], &last["decision"]),
        (&json!("COMPLETED"), &Value::Null)
    );
    assert!(last["inning"].number() >= 9 && last["score"]["home"] != last["score"]["away"]);

    let events = events.await.unwrap();
    let boards = boards.await.unwrap();
    assert!(
        events
            .iter()
            .map(|event| event["sequence"].number())
            .eq(1..=last["sequence"].number())
    );
    assert_eq!(events, game.history().await);
    assert_eq!(events.last().unwrap()["__typename"], "GameEnded");
    assert!(boards.is_sorted_by(|a, b| a["sequence"].number() < b["sequence"].number()));
    assert_eq!(boards.last(), Some(&last));
    check_the_scoring(&game).await;
}

async fn check_the_scoring(game: &Match) {
    let lines = "{ batting { runs hits } pitching { runs credit } }";
    let state = game.read(&format!("score {{ home away }} result {{ winner }} lineScore {{ home away }} home {{ hits }} away {{ hits }} boxScore {{ home {lines} away {lines} }}")).await;
    let sum = |figures: Vec<Value>| json!(figures.iter().filter_map(Value::as_i64).sum::<i64>());
    for (side, other) in [("home", "away"), ("away", "home")] {
        let runs = &state["score"][side];
        let lines = &state["boxScore"][side];
        assert_eq!(
            [
                &sum(state["lineScore"].each(&format!("/{side}"))),
                &sum(lines["batting"].each("/runs")),
                &sum(state["boxScore"][other]["pitching"].each("/runs"))
            ],
            [runs; 3]
        );
        assert_eq!(sum(lines["batting"].each("/hits")), state[side]["hits"]);
        let has_won = runs.number() > state["score"][other].number();
        assert_eq!(state["result"]["winner"] == side.to_uppercase(), has_won);
        assert!(
            lines["pitching"]
                .each("/credit")
                .contains(&json!(if has_won { "WIN" } else { "LOSS" }))
        );
    }
}

#[tokio::test]
async fn two_managers_play_a_dynasty_game_while_a_spectator_watches() {
    play_with_a_spectator("dynasty").await;
}

#[tokio::test]
async fn two_managers_play_a_classic_game_while_a_spectator_watches() {
    play_with_a_spectator("classic").await;
}

#[tokio::test]
async fn a_game_against_the_computer_starts_at_once_and_its_dice_check_out() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let first = fox
        .call("PlayComputer", json!({ "deckId": fox.deck }))
        .await
        .ok()["game"]
        .take();
    assert_eq!(
        (&first["status"], &first["decision"]["deadline"]),
        (&json!("ACTIVE"), &Value::Null)
    );
    let game = Match {
        home: fox.clone(),
        away: fox.clone(),
        id: first["id"].clone(),
    };

    assert_eq!(
        fox.call("Ready", json!({ "gameId": game.id, "nonce": "my-nonce" }))
            .await
            .ok()["game"],
        first
    );
    let promised = game.read("dice { commitment seed }").await["dice"].take();
    assert_eq!(promised["seed"], Value::Null);
    game.play_plainly(1).await;
    assert_eq!(
        fox.call("Ready", json!({ "gameId": game.id, "nonce": "too-late" }))
            .await
            .refusal(),
        "NONCE_LOCKED at nonce"
    );

    let mut pick = at_random(2);
    let last = game.play(|turn| {
        assert_eq!(turn["decision"]["side"], "HOME");
        pick(turn)
    });
    assert_eq!(last.await["status"], "COMPLETED");
    check_the_scoring(&game).await;

    // As an outsider would, from the published formula alone.
    let dice = game.history_pages().await[0]["data"]["game"]["dice"].clone();
    let seed = hex::decode(dice["seed"].text()).unwrap();
    assert_eq!(
        [
            &json!(hex::encode(Sha256::digest(&seed))),
            &dice["homeNonce"],
            &dice["awayNonce"]
        ],
        [&promised["commitment"], &json!("my-nonce"), &json!("")]
    );
    let rolls: Vec<_> = game
        .history()
        .await
        .into_iter()
        .filter(|event| event["__typename"] == "DiceRolled")
        .collect();
    assert!(rolls.len() > 50);
    for (index, event) in rolls.iter().enumerate() {
        let digest = Hmac::<Sha256>::new_from_slice(&seed)
            .unwrap()
            .chain_update(format!("my-nonce::{index}"))
            .finalize()
            .into_bytes();
        assert_eq!(
            (&event["index"], &event["roll"]),
            (
                &json!(index),
                &json!(digest.iter().find(|&&byte| byte < 240).unwrap() % 20 + 1)
            )
        );
    }
}

#[tokio::test]
async fn the_state_shows_everyone_and_the_latest_plays() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let mut turn = game.turn().await;
    for _ in 0..2 {
        turn = game.decide(&turn, &option(&turn, "Walk")).await;
    }
    game.decide(&turn, &option(&turn, "Pitch with the outfield deep"))
        .await;

    let side = "{ name isComputer tiredness pitcher { name } lineup { isDueUp player { name } } bench { name } bullpen { name } }";
    let state = game
        .read(&format!(
            "viewerSide alignment lineScore {{ inning away home }} runners {{ base player {{ name }} }} batter {{ name }} pitcher {{ name }} home {side} away {side}
             recentPlays(last: 1) {{ kind commentary advances {{ from to isOut }} before {{ runners {{ base }} }} }}
             decision {{ options {{ kind runners {{ contest {{ rating target rollNeeded offenceChance }} }} substitutions {{ role replaces {{ name }} }} }} }}"
        ))
        .await;
    let batters = state["away"]["lineup"].each("/player");
    assert_eq!(
        [
            &state["viewerSide"],
            &state["alignment"],
            &state["home"]["name"]
        ],
        ["HOME", "OUTFIELD_DEEP", "home"]
    );
    assert_eq!(
        state["lineScore"],
        json!([{ "inning": 1, "away": 0, "home": null }])
    );
    assert_eq!(
        state["runners"],
        json!([{ "base": "SECOND", "player": batters[0] }, { "base": "FIRST", "player": batters[1] }])
    );
    assert_eq!(
        (
            &state["batter"],
            &state["away"]["lineup"][2]["isDueUp"],
            &state["pitcher"]
        ),
        (&batters[2], &json!(true), &state["home"]["pitcher"])
    );
    assert_eq!(
        [
            state["home"]["bench"].list().len(),
            state["home"]["bullpen"].list().len()
        ],
        [3, 2]
    );
    assert_eq!(
        state["recentPlays"],
        json!([{
            "kind": "INTENTIONAL_WALK",
            "commentary": format!("{} is walked intentionally. {} goes to second.", batters[1]["name"].text(), batters[0]["name"].text()),
            "advances": [{ "from": "FIRST", "to": "SECOND", "isOut": false }, { "from": null, "to": "FIRST", "isOut": false }],
            "before": { "runners": [{ "base": "FIRST" }] },
        }])
    );

    let double_steal = state["decision"]["options"]
        .list()
        .iter()
        .find(|option| option["runners"].list().len() == 2)
        .unwrap();
    for contest in double_steal["runners"].each("/contest") {
        let safe_faces = (1..=20)
            .filter(|roll| roll + contest["rating"].number() <= contest["target"].number())
            .count();
        assert_eq!(
            (&contest["rollNeeded"], &contest["offenceChance"]),
            (&json!(safe_faces + 1), &json!(safe_faces as f64 / 20.0))
        );
    }
    for pinch_hit in state["decision"]["options"]
        .list()
        .iter()
        .filter(|option| option["kind"] == "PINCH_HIT")
    {
        assert_eq!(
            pinch_hit["substitutions"],
            json!([{ "role": "PINCH_HITTER", "replaces": batters[2] }])
        );
    }
}

#[tokio::test]
async fn a_plate_appearance_is_recorded_die_by_die() {
    let server = Server::start().await;
    server
        .amend_league("misplays = true", "misplays = false")
        .await;
    let game = Match::live(&server.stranger()).await;
    let start = game.turn().await["sequence"].take();
    game.play_plainly(2).await;
    let fields = "__typename commentary ... on DecisionMade { optionKind decidedBy } ... on DiceRolled { roll side } ... on SwingTaken { roll advantage }
        ... on PitchThrown { roll advantage contest { rating target } pitcher { card { pitcher { control } } } batter { card { hitter { onBase } } } }";
    let events = game
        .read(&format!(
            "events(first: 7, after: \"{start}\") {{ nodes {{ {fields} }} }}"
        ))
        .await["events"]["nodes"]
        .take();
    assert_eq!(
        events.each("/__typename"),
        [
            "DecisionMade",
            "DecisionMade",
            "DiceRolled",
            "PitchThrown",
            "DiceRolled",
            "SwingTaken",
            "PlayMade"
        ]
    );
    assert_eq!(
        [
            &events[0]["commentary"],
            &events[1]["optionKind"],
            &events[1]["decidedBy"],
            &events[2]["side"],
            &events[4]["side"]
        ],
        ["home: Pitch.", "SWING_AWAY", "MANAGER", "HOME", "AWAY"]
    );

    let pitch = &events[3];
    let swing = &events[5];
    assert_eq!(
        (&pitch["roll"], &swing["roll"]),
        (&events[2]["roll"], &events[4]["roll"])
    );
    assert_eq!(
        pitch["contest"],
        json!({ "rating": pitch["pitcher"]["card"]["pitcher"]["control"], "target": pitch["batter"]["card"]["hitter"]["onBase"] })
    );
    let winner = if pitch["roll"].number() + pitch["contest"]["rating"].number()
        > pitch["contest"]["target"].number()
    {
        "PITCHER"
    } else {
        "BATTER"
    };
    assert_eq!([&pitch["advantage"], &swing["advantage"]], [winner; 2]);
}

#[tokio::test]
async fn a_replay_finds_a_changed_event_a_missing_one_and_a_changed_state() {
    use service::games::ReplayFault;

    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    game.play_plainly(12).await;
    game.concede().await;
    let replay = async || {
        service::games::replay(&server.app, game.id.text().parse().unwrap())
            .await
            .unwrap()
    };
    assert_eq!(replay().await, Ok(()));

    // Only in format 1 can SQL change one event or one field.
    store_in_format_1(&server).await;
    assert_eq!(replay().await, Ok(()));
    let plays = server
        .rows("SELECT sequence FROM game_events WHERE kind = 'played' ORDER BY 1")
        .await;
    let [first, second] = [0, 1].map(|index| plays[index]["sequence"].number() as i32);
    server
        .sql("ALTER TABLE game_events DISABLE TRIGGER USER")
        .await
        .unwrap();
    for (change, fault) in [
        (
            "UPDATE games SET state = jsonb_set(state::jsonb, '{inning}', '7')".into(),
            ReplayFault::State,
        ),
        (
            format!(
                "UPDATE game_events SET event = (SELECT event FROM game_events WHERE sequence = {first}) WHERE sequence = {second}"
            ),
            ReplayFault::Event(second),
        ),
        (
            format!("DELETE FROM game_events WHERE sequence = {first}"),
            ReplayFault::Missing(first),
        ),
    ] {
        server.sql(&change).await.unwrap();
        assert_eq!(replay().await, Err(fault));
    }
}
