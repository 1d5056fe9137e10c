use futures_util::future::join_all;

use crate::support::*;

#[tokio::test]
async fn a_wrong_answer_is_refused_and_changes_nothing() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let spectator = server.register("spectator").await;
    let past = game.turn().await;
    let turn = game.play_plainly(1).await;
    let before = server.snapshot().await;
    let swing = default_option(&turn);

    assert_eq!(
        game.decide_as(&game.home, &turn, &swing).await.refusal(),
        "NOT_YOUR_TURN at decisionId"
    );
    assert_eq!(
        game.decide_as(&spectator, &turn, &swing).await.refusal(),
        "!FORBIDDEN"
    );
    assert_eq!(
        game.decide_as(&server.stranger(), &turn, &swing)
            .await
            .refusal(),
        "!UNAUTHENTICATED"
    );
    assert_eq!(
        game.decide_as(&game.home, &past, &option(&past, "Walk"))
            .await
            .refusal(),
        "STALE_DECISION at decisionId"
    );
    assert_eq!(
        game.decide_as(&game.away, &past, &default_option(&past))
            .await
            .refusal(),
        "STALE_DECISION at decisionId"
    );
    for made_up in [
        json!(""),
        json!("\0"),
        json!("x".repeat(1 << 20)),
        json!(format!("{}:99999999999", game.id.text())),
        default_option(&past),
    ] {
        assert_eq!(
            game.decide_as(&game.away, &turn, &made_up).await.refusal(),
            "INVALID_OPTION at optionId"
        );
        assert_eq!(
            game.decide_as(
                &game.away,
                &json!({ "decision": { "id": made_up } }),
                &swing
            )
            .await
            .refusal(),
            "STALE_DECISION at decisionId"
        );
        let elsewhere =
            json!({ "gameId": made_up, "decisionId": turn["decision"]["id"], "optionId": swing });
        assert_eq!(
            game.away.call("Decide", elsewhere).await.refusal(),
            "GAME_NOT_FOUND at gameId"
        );
    }
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn a_repeated_answer_gives_the_game_and_plays_nothing() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let first = game.turn().await;
    let latest = game.play_plainly(5).await;
    assert_eq!(game.decide(&first, &default_option(&first)).await, latest);

    game.concede().await;
    assert_eq!(
        game.decide(&first, &default_option(&first)).await,
        game.turn().await
    );
}

#[tokio::test]
async fn of_twenty_parallel_answers_on_two_nodes_exactly_one_is_played() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let sibling = server.sibling(None).await;
    for _ in 0..3 {
        let turn = game.turn().await;
        let nodes = [
            game.home.client.clone(),
            sibling.stranger().with_token(&json!(game.home.token)),
        ];
        let options = [option(&turn, "Walk"), default_option(&turn)];
        let replies = join_all(
            (0..20).map(|number| game.decide_as(&nodes[number / 10], &turn, &options[number % 2])),
        )
        .await;

        let after = &turn["sequence"];
        let events = game
            .read(&format!(
                "events(after: \"{after}\") {{ nodes {{ ... on DecisionMade {{ label }} }} }}"
            ))
            .await["events"]["nodes"]
            .take();
        let [played] = &events
            .list()
            .iter()
            .filter_map(|event| event["label"].as_str())
            .collect::<Vec<_>>()[..]
        else {
            panic!("{events}")
        };
        for (number, reply) in replies.into_iter().enumerate() {
            let is_the_one = options[number % 2] == option(&turn, played);
            assert_eq!(
                reply.refusal(),
                if is_the_one {
                    ""
                } else {
                    "STALE_DECISION at decisionId"
                }
            );
        }
        if game
            .play(|turn| (turn["decision"]["kind"] != "DEFENCE").then(|| default_option(turn)))
            .await["half"]
            != "TOP"
        {
            break;
        }
    }
}

#[tokio::test]
async fn a_lineup_change_is_checked_as_a_whole() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let decision = game.turn().await["decision"]["id"].take();
    let home = game.read("home { lineup { battingSlot position player { rosterSlot name } } bench { rosterSlot } bullpen { rosterSlot } }").await["home"].take();
    let first_base = home["lineup"]
        .list()
        .iter()
        .find(|spot| spot["position"] == "FIRST_BASE")
        .unwrap();
    let bench = &home["bench"][0]["rosterSlot"];
    let reliever = &home["bullpen"][0]["rosterSlot"];
    let at_first = |player: &Value| json!([{ "battingSlot": first_base["battingSlot"], "rosterSlot": player, "position": "FIRST_BASE" }]);
    let substitute = async |client: &Client, decision: &Value, spots: Value, pitcher: &Value| {
        let input = json!({ "gameId": game.id, "decisionId": decision, "spots": spots, "pitcher": pitcher });
        client
            .mutate(
                "gameSubstitute",
                input,
                "game { decision { id side } home { bench { rosterSlot } } }",
            )
            .await
    };
    let before = server.snapshot().await;
    let none = &Value::Null;

    assert_eq!(
        substitute(&game.away, &decision, at_first(bench), none)
            .await
            .refusal(),
        "NOT_YOUR_TURN at decisionId"
    );
    // The new first baseman is legal, but the starter may not leave yet.
    assert_eq!(
        substitute(&game.home, &decision, at_first(bench), reliever)
            .await
            .refusal(),
        "ILLEGAL_CHANGE"
    );
    for nobody in [json!(-1), json!(60), json!(i32::MAX)] {
        assert_eq!(
            substitute(&game.home, &decision, at_first(&nobody), none)
                .await
                .refusal(),
            "ILLEGAL_CHANGE"
        );
    }
    let tenth = json!([{ "battingSlot": 10, "rosterSlot": bench, "position": "FIRST_BASE" }]);
    assert_eq!(
        substitute(&game.home, &decision, tenth, none)
            .await
            .refusal(),
        "INVALID_INPUT at spots.0.battingSlot"
    );
    let error = substitute(&game.home, &decision, at_first(reliever), none)
        .await
        .user_errors()[0]
        .take();
    assert_eq!(
        [
            &error["code"],
            &error["rosterSlot"],
            &error["validPositions"]
        ],
        [&json!("INVALID_POSITION"), reliever, &json!(["PITCHER"])]
    );
    assert_eq!(server.snapshot().await, before);

    let changed = substitute(&game.home, &decision, at_first(bench), none)
        .await
        .ok()["game"]
        .take();
    assert_eq!(
        (
            &changed["decision"]["side"],
            changed["home"]["bench"].list()
        ),
        (&json!("HOME"), &home["bench"].list()[1..])
    );
    assert_eq!(
        substitute(&game.home, &decision, at_first(bench), none)
            .await
            .ok()["game"],
        changed
    );
    let comeback = substitute(
        &game.home,
        &changed["decision"]["id"],
        at_first(&first_base["player"]["rosterSlot"]),
        none,
    )
    .await;
    assert_eq!(
        comeback.user_errors()[0]["message"],
        format!(
            "{} has left the game, and cannot return.",
            first_base["player"]["name"].text()
        )
    );
}

#[tokio::test]
async fn either_side_may_concede_at_any_time() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let turn = game.turn().await;
    assert_eq!(game.concede().await["status"], "COMPLETED");

    let state = game
        .read("result { winner ending } decision { id } batter { name } dice { seed }")
        .await;
    assert_eq!(
        [&state["result"], &state["decision"], &state["batter"]],
        [
            &json!({ "winner": "HOME", "ending": "CONCESSION" }),
            &Value::Null,
            &Value::Null
        ]
    );
    assert_eq!(state["dice"]["seed"].text().len(), 64);
    assert_eq!(
        game.decide_as(&game.home, &turn, &default_option(&turn))
            .await
            .refusal(),
        "GAME_NOT_ACTIVE at gameId"
    );
    assert_eq!(
        game.home
            .mutate("gameConcede", json!({ "gameId": game.id }), "")
            .await
            .refusal(),
        "GAME_NOT_ACTIVE at gameId"
    );
}
