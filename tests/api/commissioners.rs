//! A commissioner's powers over teams and games.

use chrono::TimeDelta;

use crate::support::*;

#[tokio::test]
async fn every_power_is_logged_and_ends_at_the_league_s_border() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let outsider = server.commissioner_of("classic").await;
    let game = Match::live(&server.stranger()).await;
    let heir = server.register("heir").await;
    let card = server.card(&game.home).await;
    let in_game = json!({ "gameId": game.id });
    let listing = game.home.listing(&card, 10).await;
    for (power, input) in [
        (
            "coinsGrant",
            json!({ "teamId": game.home.team, "amount": 5 }),
        ),
        (
            "packsGrant",
            json!({ "teamId": game.home.team, "kind": "STANDARD", "count": 1 }),
        ),
        (
            "cardsMove",
            json!({ "teamId": game.away.team, "cardIds": [card] }),
        ),
        ("gamePause", in_game.clone()),
        ("gameResume", in_game.clone()),
        ("gameAbandon", in_game.clone()),
        (
            "teamManagersReplace",
            json!({ "teamId": game.home.team, "usernames": ["heir"] }),
        ),
    ] {
        let before = server.snapshot().await;
        assert_eq!(
            outsider
                .mutate_with_reason(power, input.clone(), "")
                .await
                .refusal(),
            "!FORBIDDEN",
            "{power}"
        );
        assert_eq!(server.snapshot().await, before);
        boss.mutate_with_reason(power, input, "").await.ok();
    }
    assert!(game.away.owns(&card).await);
    assert_eq!(
        heir.read(&listing, "Listing", "status").await["status"],
        "CANCELLED"
    );
    assert_eq!(
        heir.read(&game.home.team, "Team", "coins").await["coins"],
        1005
    );
    assert!(game.home.read_team("coins").await["coins"].is_null());
    let log = async |of: &Commissioner| {
        of.read_league("log { nodes { action } }").await["log"]["nodes"].each("/action")
    };
    assert_eq!(
        log(&boss).await,
        [
            "REPLACE_MANAGERS",
            "ABANDON_GAME",
            "RESUME_GAME",
            "PAUSE_GAME",
            "MOVE_CARDS",
            "GRANT_PACKS",
            "GRANT_COINS",
            "GRANT_ROLE"
        ]
    );
    assert_eq!(log(&outsider).await, ["GRANT_ROLE"]);

    let move_to = async |team: &Value, card: &Value| {
        boss.mutate_with_reason(
            "cardsMove",
            json!({ "teamId": team, "cardIds": [card] }),
            "",
        )
        .await
        .refusal()
    };
    assert_eq!(
        move_to(&heir.team, &server.card(&outsider).await).await,
        "WRONG_LEAGUE at cardIds"
    );
    let starter = heir
        .read(&heir.deck, "Deck", "startingPitcher { id }")
        .await["startingPitcher"]["id"]
        .take();
    assert_eq!(
        move_to(&game.away.team, &starter).await,
        "CARD_NOT_TRADEABLE at cardIds"
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_paused_game_takes_no_answer_and_its_clock_stands() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let game = Match::live(&server.stranger()).await;
    server.run(Workers::All).await;
    let turn = game.play_plainly(1).await;
    let input = json!({ "gameId": game.id });
    server.advance(TimeDelta::seconds(35)).await;
    boss.mutate_with_reason("gamePause", input.clone(), "")
        .await
        .ok();
    let sequence = game.read("sequence").await;
    assert_eq!(
        game.decide_as(game.to_decide(&turn), &turn, &default_option(&turn))
            .await
            .refusal(),
        "GAME_PAUSED at gameId"
    );
    assert_eq!(
        game.home
            .mutate("gameUndo", input.clone(), "")
            .await
            .refusal(),
        "GAME_PAUSED at gameId"
    );
    let delegate = async |orders| {
        game.away
            .mutate(
                "gameStandingOrdersSet",
                json!({ "gameId": game.id, "standingOrders": orders }),
                "",
            )
            .await
            .ok()
    };
    delegate("NEVER").await;
    server.advance(TimeDelta::minutes(10)).await;
    server.update_presence().await;
    server.queue_rests().await;
    assert_eq!(game.read("sequence").await, sequence);

    delegate("ALWAYS").await;
    let resumed = boss
        .mutate_with_reason(
            "gameResume",
            input,
            "game { isPaused decision { deadline } }",
        )
        .await
        .ok()["game"]
        .take();
    assert_eq!(resumed["isPaused"], false);
    // Its 15 s, and the bank less the 20 s that it had used.
    assert_eq!(
        (resumed["decision"]["deadline"].time() - server.clock.now()).num_seconds(),
        115
    );
    assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");
    server.record_is_sound(&game.id).await;
}
