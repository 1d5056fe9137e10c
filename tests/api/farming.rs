//! Nothing comes from nothing: no way of playing mints XP or coins.

mod commissioners;
mod gauntlets;
mod selecting;

use chrono::{NaiveTime, TimeDelta};

use crate::support::*;

/// Starts a server with its queues running. It is early in the day, so that a test's games all fall
/// in one day.
async fn server() -> Server {
    let server = Server::start().await;
    let now = server.clock.now();
    let midnight = (now + TimeDelta::days(1))
        .with_time(NaiveTime::MIN)
        .unwrap();
    server.advance(midnight - now + TimeDelta::hours(1)).await;
    server.run(Workers::Queues).await;
    server
}

async fn rewards(server: &Server, game: &Match) -> Value {
    server.queue_rests().await;
    game.read("rewards { xp coins }").await["rewards"].take()
}

/// Checks that the manager has only a new account's XP, and the achievement for signing up.
async fn assert_has_earned_nothing(manager: &Manager) {
    assert_eq!(
        manager
            .query("{ viewer { xp level achievements { key } } }", json!({}))
            .await
            .ok(),
        json!({ "xp": 0, "level": 1, "achievements": [{ "key": "first_login" }] })
    );
}

async fn xp(manager: &Manager) -> i64 {
    manager.query("{ viewer { xp } }", json!({})).await.ok()["xp"].number()
}

/// Sets standing orders under which the coach plays the team's games against the computer at once.
async fn leave_it_to_the_coach(manager: &Manager) {
    let orders = json!({ "teamId": manager.team, "mode": "VS_AI", "standingOrders": "NEVER" });
    manager
        .mutate("teamStandingOrdersSet", orders, "")
        .await
        .ok();
}

fn against_computer(manager: &Manager, id: Value) -> Match {
    Match {
        home: manager.clone(),
        away: manager.clone(),
        id,
    }
}

#[tokio::test]
async fn a_ranked_concession_before_an_inning_is_played_moves_the_ratings_and_nothing_else() {
    let server = server().await;
    server
        .amend_league(
            "first_inning_that_counts = 5",
            "first_inning_that_counts = 0",
        )
        .await;
    let game = Match::challenge(&server.stranger(), json!({ "isRanked": true })).await;
    let game = game.started().await;
    game.play_plainly(2).await;
    game.concede().await;

    let nothing = json!({ "xp": 0, "coins": 0 });
    assert_eq!(rewards(&server, &game).await, json!([nothing, nothing]));
    let told = game.read("rewards { ratingChange note }").await["rewards"].take();
    assert_eq!(told.each("/ratingChange"), [16, -16]);
    assert_eq!(
        told[0]["note"],
        "No reward: the game ended before an inning was played."
    );
    assert_eq!(game.home.coins().await, 1000);
    assert_has_earned_nothing(&game.home).await;
    assert_eq!(server.rows("SELECT FROM feat_weeks").await, json!([]));
}
