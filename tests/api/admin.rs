use crate::support::*;

async fn start() -> (Server, Manager, Match) {
    let server = Server::start().await;
    let admin = server.register("admin").await;
    let game = Match::live(&server.stranger()).await;
    server.appoint("admin", None).await;
    (server, admin, game)
}

async fn user_id(manager: &Manager) -> Value {
    manager.query("{ viewer { id } }", json!({})).await.ok()["id"].take()
}

/// Lists the log's entries since the admin was appointed, oldest first.
async fn log(admin: &Manager) -> Vec<String> {
    let query = "{ adminLog { nodes { actor { username } action summary reason } } }";
    let entries = admin.query(query, json!({})).await.ok()["nodes"].take();
    let (first, rest) = entries.list().split_last().unwrap();
    assert_eq!(
        *first,
        json!({ "actor": null, "action": "GRANT_ROLE", "summary": "admin is now an admin.", "reason": null })
    );
    let line = |entry: &Value| {
        format!(
            "{}: {} ({})",
            entry["actor"]["username"].text(),
            entry["summary"].text(),
            entry["reason"].text()
        )
    };
    rest.iter().rev().map(line).collect()
}

#[tokio::test]
async fn a_ban_closes_sockets_on_every_node_and_lasts_until_it_is_lifted() {
    let (server, admin, game) = start().await;
    let far = server.sibling(None).await;
    let mut socket = game.away.at(&far.stranger().url).socket().await;
    let input = json!({ "userId": user_id(&game.away).await, "reason": "Spam" });
    assert_eq!(
        game.home
            .mutate("userBan", input.clone(), "user { id }")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    for _ in 0..2 {
        assert_eq!(
            admin
                .mutate("userBan", input.clone(), "user { isBanned }")
                .await
                .ok()["user"]["isBanned"],
            true
        );
    }

    assert_eq!(socket.receive().await, json!({ "closed": 4403 }));
    assert_eq!(
        game.away.call("Home", json!({})).await.refusal(),
        "!UNAUTHENTICATED"
    );
    let refresh = game.away.mutate(
        "sessionRefresh",
        json!({ "refreshToken": game.away.refresh_token }),
        "",
    );
    assert_eq!(
        refresh.await.refusal(),
        "INVALID_REFRESH_TOKEN at refreshToken"
    );
    let sign_in = async || {
        game.away
            .mutate(
                "accountSignIn",
                json!({ "login": "away", "password": PASSWORD }),
                "",
            )
            .await
    };
    assert_eq!(sign_in().await.refusal(), "ACCOUNT_BANNED");

    admin.mutate("userUnban", input, "").await.ok();
    sign_in().await.ok();
    assert_eq!(
        log(&admin).await,
        ["admin: Banned away. (Spam)", "admin: Unbanned away. (Spam)"]
    );
    server.sql("DELETE FROM admin_log").await.unwrap_err();
}

#[tokio::test]
async fn an_abandoned_game_stops_for_everyone_and_pays_nothing() {
    let (server, admin, game) = start().await;
    server.run(Workers::All).await;
    let turn = game.play_plainly(7).await;
    let watching = server
        .stranger()
        .socket()
        .await
        .subscribe("Watch", json!({ "gameId": game.id }))
        .await;
    let input = json!({ "gameId": game.id, "reason": "A wrong deck" });
    let ended = admin.mutate(
        "gameAbandon",
        input.clone(),
        "game { status decision { id } batter { name } result { winner } }",
    );
    assert_eq!(
        ended.await.ok()["game"],
        json!({ "status": "ABANDONED", "decision": null, "batter": null, "result": null })
    );
    assert_eq!(
        watching.until_complete().await.last().unwrap()["__typename"],
        "GameAbandoned"
    );

    for reply in [
        game.decide_as(game.to_decide(&turn), &turn, &default_option(&turn))
            .await,
        game.home
            .mutate("gameConcede", json!({ "gameId": game.id }), "")
            .await,
        admin.mutate("gameAbandon", input, "").await,
    ] {
        assert_eq!(reply.refusal(), "GAME_NOT_ACTIVE at gameId");
    }
    server.advance(chrono::TimeDelta::minutes(5)).await;
    server.queue_rests().await;
    assert_eq!(
        game.read("status rewards { xp }").await,
        json!({ "status": "ABANDONED", "rewards": [] })
    );
    assert_eq!(
        log(&admin).await,
        ["admin: Abandoned the game away at home. (A wrong deck)"]
    );
}

#[tokio::test]
async fn grants_go_through_the_ledger_once() {
    let (server, admin, Match { home, .. }) = start().await;
    let coins =
        json!({ "teamId": home.team, "amount": 250, "reason": "A prize", "idempotencyKey": "k" });
    let packs = json!({ "teamId": home.team, "kind": "PREMIUM", "count": 2, "reason": "A prize", "idempotencyKey": "k" });
    for (name, input) in [("coinsGrant", coins), ("packsGrant", packs)] {
        assert_eq!(
            home.mutate(name, input.clone(), "").await.refusal(),
            "!FORBIDDEN"
        );
        let grant = || admin.mutate(name, input.clone(), "team { id }");
        let (first, second) = tokio::join!(grant(), grant());
        assert_eq!(first.ok(), second.ok());
    }
    let team = home
        .read_team("coins ledger(first: 1) { nodes { reason } } packs { nodes { kind origin } }")
        .await;
    assert_eq!(
        [&team["coins"], &team["ledger"]["nodes"][0]["reason"]],
        [&json!(1250), &json!("GRANT")]
    );
    assert_eq!(
        team["packs"]["nodes"].list(),
        vec![json!({ "kind": "PREMIUM", "origin": "GRANT" }); 2]
    );
    assert_eq!(
        log(&admin).await,
        [
            "admin: Gave home 250 coins. (A prize)",
            "admin: Gave home 2 premium packs. (A prize)"
        ]
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_refused_act_changes_nothing_and_is_not_logged() {
    let (server, admin, game) = start().await;
    let before = server.snapshot().await;
    let team = &game.home.team;
    for (name, input, refusal) in [
        (
            "userBan",
            json!({ "userId": user_id(&admin).await, "reason": "x" }),
            "INVALID_INPUT at userId",
        ),
        (
            "userBan",
            json!({ "userId": "nobody", "reason": "x" }),
            "USER_NOT_FOUND at userId",
        ),
        (
            "gameAbandon",
            json!({ "gameId": game.id, "reason": " " }),
            "INVALID_INPUT at reason",
        ),
        (
            "coinsGrant",
            json!({ "teamId": team, "amount": -5, "reason": "x" }),
            "INVALID_INPUT at amount",
        ),
        (
            "coinsGrant",
            json!({ "teamId": "none", "amount": 5, "reason": "x" }),
            "TEAM_NOT_FOUND at teamId",
        ),
        (
            "packsGrant",
            json!({ "teamId": team, "kind": "STANDARD", "count": 101, "reason": "x" }),
            "INVALID_INPUT at count",
        ),
    ] {
        assert_eq!(admin.mutate(name, input, "").await.refusal(), refusal);
    }
    assert_eq!(
        (server.snapshot().await, log(&admin).await),
        (before, vec![])
    );
    assert_eq!(
        game.home
            .query("{ adminLog { totalCount } }", json!({}))
            .await
            .refusal(),
        "!FORBIDDEN"
    );
}
