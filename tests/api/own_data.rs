//! A user exports their data, and deletes their account.

use reqwest::StatusCode;

use crate::support::*;

async fn export(client: &Client) -> reqwest::Response {
    let request = client.route("/export/account.json");
    client
        .token
        .iter()
        .fold(request, |request, token| request.bearer_auth(token))
        .send()
        .await
        .unwrap()
}

#[tokio::test]
async fn an_export_holds_all_of_a_users_own_and_nothing_of_anothers() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    server.copies(&game.home, 0, 985).await;
    for (manager, text) in [(&game.home, "Good \"luck\""), (&game.away, "You too")] {
        manager
            .mutate(
                "chatMessageSend",
                json!({ "gameId": game.id, "text": text }),
                "",
            )
            .await
            .ok();
    }
    let events = "INSERT INTO client_events SELECT id, 'screen_viewed', n, now() FROM users, generate_series(1, 1001) AS n";
    server.sql(events).await.unwrap();
    let data: Value = export(&game.home).await.json().await.unwrap();
    assert_eq!(
        [
            data["account"].each("/email"),
            data["chat_messages"].each("/text")
        ],
        [["home@example.com"], ["Good \"luck\""]]
    );
    let counts = [
        "cards",
        "decks",
        "ledger",
        "games",
        "stakes",
        "client_events",
    ]
    .map(|section| data[section].list().len());
    assert_eq!(counts, [1000, 1, 1, 1, 0, 1001]);
    let seed = server.rows("SELECT encode(seed, 'hex') FROM games").await[0]["encode"].take();
    for secret in [
        "away@example.com",
        "$argon2",
        seed.text(),
        uuid(&game.away.deck),
    ] {
        assert!(
            !data.to_string().replace('-', "").contains(secret),
            "{secret}"
        );
    }

    let token = game
        .home
        .mutate(
            "apiTokenCreate",
            json!({ "name": "Tool" }),
            "created { secret }",
        )
        .await
        .ok()["created"]["secret"]
        .take();
    let refused = [
        export(&server.stranger()).await.status(),
        export(&game.home.with_token(&token)).await.status(),
    ];
    assert_eq!(refused, [StatusCode::UNAUTHORIZED, StatusCode::FORBIDDEN]);
}

#[tokio::test]
async fn a_deleted_account_leaves_no_trace_but_its_games_stay_whole() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = Match::live(&server.stranger()).await;
    let leaver = &game.away;
    let stayer = &game.home;
    leaver
        .mutate(
            "chatMessageSend",
            json!({ "gameId": game.id, "text": "I live at number 9" }),
            "",
        )
        .await
        .ok();
    let listing = leaver.listing(&server.card(leaver).await, 10).await;
    game.play_plainly(12).await;
    game.concede().await;
    server.queue_rests().await;
    let history = game.history().await;
    let id = leaver.query("{ viewer { id } }", json!({})).await.ok()["id"].take();

    let delete = async |password| {
        leaver
            .mutate(
                "accountDelete",
                json!({ "password": password }),
                "isDeleted",
            )
            .await
    };
    assert_eq!(
        delete("a guess").await.refusal(),
        "INVALID_CREDENTIALS at password"
    );
    assert_eq!(delete(PASSWORD).await.ok()["isDeleted"], true);
    assert_eq!(delete(PASSWORD).await.refusal(), "!UNAUTHENTICATED");

    assert_eq!(game.history().await, history);
    server.record_is_sound(&game.id).await;
    server.audit_is_clean().await;
    let seen = game
        .read("away { team { name managers { id } } } chat { nodes { text author { isDeleted } } }")
        .await;
    assert_eq!(
        seen,
        json!({ "away": { "team": { "name": "Retired team", "managers": [] } }, "chat": { "nodes": [{ "text": "[deleted]", "author": { "isDeleted": true } }] } })
    );
    assert_eq!(
        stayer.read(&listing, "Listing", "status").await["status"],
        "CANCELLED"
    );

    let kept = [
        "admin_log",
        "chat_messages",
        "demo_clubs",
        "match_tickets",
        "teams",
    ];
    let pointers = "SELECT conrelid::regclass::text AS table, attname FROM pg_constraint
        JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1] WHERE confrelid = 'users'::regclass";
    for pointer in server
        .rows(pointers)
        .await
        .list()
        .iter()
        .filter(|pointer| !kept.contains(&pointer["table"].text()))
    {
        let left = format!(
            "SELECT FROM {} WHERE {} = '{}'",
            pointer["table"].text(),
            pointer["attname"].text(),
            uuid(&id)
        );
        assert_eq!(server.rows(&left).await, json!([]), "{pointer}");
    }
    assert_eq!(
        server
            .rows("SELECT FROM users WHERE users::text LIKE '%away%'")
            .await,
        json!([])
    );
    server.register("away").await;
}

#[tokio::test]
async fn a_game_that_ends_after_a_deletion_gives_the_blank_account_nothing() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    game.play_plainly(usize::MAX).await;
    game.away
        .mutate("accountDelete", json!({ "password": PASSWORD }), "")
        .await
        .ok();
    service::league_life::progression::reward_game(&server.app, game.id.text().parse().unwrap())
        .await
        .unwrap();
    let earners =
        "SELECT username FROM users WHERE xp > 0 OR id IN (SELECT user_id FROM user_counters)";
    assert_eq!(server.rows(earners).await.each("/username"), ["home"]);
}
