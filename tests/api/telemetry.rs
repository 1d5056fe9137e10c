use chrono::TimeDelta;

use crate::support::*;

async fn report(user: &Manager, events: Value) -> Reply {
    user.mutate(
        "clientEventsRecord",
        json!({ "events": events }),
        "recorded",
    )
    .await
}

#[tokio::test]
async fn events_are_bounded_forgotten_and_not_kept_after_an_opt_out() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let seen = json!({ "name": "screen_viewed", "detail": "Packs" });
    for (events, refusal) in [
        (json!(vec![&seen; 51]), "LIMIT_REACHED at events"),
        (
            json!([seen, { "name": "Screen viewed" }]),
            "INVALID_INPUT at events.1.name",
        ),
        (
            json!([{ "name": "a", "detail": "\0" }]),
            "INVALID_INPUT at events.0.detail",
        ),
    ] {
        assert_eq!(report(&fox, events).await.refusal(), refusal);
    }
    for user in [&fox, &owl] {
        assert_eq!(report(user, json!([seen, seen])).await.ok()["recorded"], 2);
    }
    owl.mutate("telemetrySet", json!({ "isShared": false }), "")
        .await
        .ok();
    assert_eq!(report(&owl, json!([seen])).await.ok()["recorded"], 0);
    for (days, kept) in [(29, 2), (1, 0)] {
        server.clock.advance(TimeDelta::days(days));
        service::operating::upkeep::clear_expired(&server.app)
            .await
            .unwrap();
        assert_eq!(
            server.rows("SELECT FROM client_events").await.list().len(),
            kept
        );
    }
}

#[tokio::test]
async fn an_admin_sees_the_users_games_and_coins_of_each_day() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let admin = server.stranger().register("admin", "classic").await;
    server.appoint("admin", None).await;
    let home = &game.home;
    game.concede().await;
    let lobby = home
        .mutate(
            "gameCreate",
            json!({ "deckId": home.deck, "mode": "LIVE" }),
            "game { id }",
        )
        .await
        .ok();
    home.mutate("gameCancel", json!({ "gameId": lobby["game"]["id"] }), "")
        .await
        .ok();
    home.call("BuyPack", json!({ "teamId": home.team }))
        .await
        .ok();
    report(
        home,
        json!([{ "name": "help_opened" }, { "name": "help_opened" }]),
    )
    .await
    .ok();

    let league = home.read_team("league { id }").await["league"]["id"].take();
    let fields = "days { activeUsers newUsers gamesCompleted gamesGivenUp gamesAbandoned coinsMade coinsSunk } events { name count users }";
    let activity = async |user: &Manager, arguments: &str| {
        user.query(
            &format!("{{ activity({arguments}) {{ {fields} }} }}"),
            json!({}),
        )
        .await
    };
    let day = |[active, new, completed, given_up, abandoned]: [u8; 5], made: f64, sunk: f64| json!({ "activeUsers": active, "newUsers": new, "gamesCompleted": completed, "gamesGivenUp": given_up, "gamesAbandoned": abandoned, "coinsMade": made, "coinsSunk": sunk });
    assert_eq!(
        activity(&admin, &format!("leagueId: {league}, days: 2"))
            .await
            .ok(),
        json!({ "days": [day([0; 5], 0.0, 0.0), day([1, 2, 1, 1, 1], 2000.0, 200.0)], "events": [{ "name": "help_opened", "count": 2, "users": 1 }] })
    );
    assert_eq!(
        activity(&admin, "days: 1").await.ok()["days"],
        json!([day([1, 3, 1, 1, 1], 3000.0, 200.0)])
    );
    assert_eq!(
        [
            activity(home, "days: 1").await.refusal(),
            activity(&admin, "days: 31").await.refusal()
        ],
        ["!FORBIDDEN", "!BAD_USER_INPUT"]
    );
}
