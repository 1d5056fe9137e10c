//! A draft's clock: expiry, quiet hours, outages and pauses.

use chrono::{TimeDelta, Timelike};

use super::Franchise;
use crate::support::{Json, Server, Value, json};

/// Does what the timer does each second, and waits for it.
async fn check_the_clock(server: &Server, league: &Franchise) {
    let id = league.id.text().parse().unwrap();
    service::league_life::drafts::advance(&server.app, id)
        .await
        .unwrap();
}

#[tokio::test]
async fn when_time_runs_out_the_queue_picks_and_then_the_computer() {
    let (server, mut league) = Franchise::start(2, 2, &[]).await;
    let stars = league.begin().await;
    league.gms[1]
        .for_team(
            "draftQueueSet",
            json!({ "templateIds": [stars[0], stars[9]] }),
        )
        .await
        .ok();
    let spied = league
        .boss()
        .read(&league.teams[1], "Team", "roster { draftQueue { id } }")
        .await;
    assert_eq!(spied["roster"]["draftQueue"], Value::Null);
    league.pick(league.boss(), 1, &stars[0]).await.ok();

    league.wait(&server, TimeDelta::seconds(599)).await;
    check_the_clock(&server, &league).await;
    let turn = league.turn(2).await;
    assert_eq!(
        turn["deadline"].time() - server.clock.now(),
        TimeDelta::seconds(1)
    );
    league.wait(&server, TimeDelta::seconds(1)).await;
    league.turn(3).await;
    league.wait(&server, TimeDelta::minutes(10)).await;
    league.turn(4).await;

    // A job that runs again finds nothing more to do.
    check_the_clock(&server, &league).await;
    let picks = league.picks().await;
    assert_eq!(
        picks.each("/outcome")[..4],
        *json!(["MANAGER", "QUEUE", "COMPUTER", null]).list()
    );
    assert_eq!(picks[1]["template"]["id"], stars[9]);
}

#[tokio::test]
async fn the_clock_stands_still_in_quiet_hours() {
    let (server, mut league) = Franchise::start(
        2,
        2,
        &[("draft.quiet_from", "22"), ("draft.quiet_until", "8")],
    )
    .await;
    let now = server.clock.now();
    let tomorrow = (now + TimeDelta::days(1)).date_naive();
    let five_to_ten = tomorrow.and_hms_opt(21, 55, 0).unwrap().and_utc();
    league.wait(&server, five_to_ten - now).await;
    league.begin().await;
    let deadline = league.turn(1).await["deadline"].time();
    assert_eq!((deadline.hour(), deadline.minute()), (8, 5));
}

#[tokio::test]
async fn an_outage_is_charged_to_nobody() {
    let server = Server::start().await;
    let mut league = Franchise::found(vec![server.register("gm0").await], 2, &[]).await;
    league.begin().await;
    let deadline = league.turn(1).await["deadline"].time();

    league.wait(&server, TimeDelta::hours(1)).await;
    server
        .sql("UPDATE heartbeat SET beat_at = now() - interval '1 hour'")
        .await
        .unwrap();
    check_the_clock(&server, &league).await;
    let given_back = league.turn(1).await["deadline"].time() - deadline;
    assert!(given_back >= TimeDelta::hours(1), "{given_back}");
}

#[tokio::test]
async fn a_pause_keeps_the_time_that_was_left() {
    let (server, mut league) = Franchise::start(2, 2, &[]).await;
    let stars = league.begin().await;
    league.wait(&server, TimeDelta::minutes(4)).await;
    league.run_draft("draftPause").await.ok();
    assert_eq!(
        league.pick(league.boss(), 1, &stars[0]).await.refusal(),
        "DRAFT_CLOSED at draftId"
    );

    league.wait(&server, TimeDelta::days(2)).await;
    check_the_clock(&server, &league).await;
    league.run_draft("draftResume").await.ok();
    assert_eq!(
        league.turn(1).await["deadline"].time() - server.clock.now(),
        TimeDelta::minutes(6)
    );
}
