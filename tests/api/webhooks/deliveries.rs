//! What becomes of an event whose receiver is down, slow or gone.

use chrono::TimeDelta;

use super::{ALL_EVENTS, deliveries, ping, server_for};
use crate::support::*;

/// Starts a server whose league sends every event to one receiver. The last value is the webhook's id.
async fn league_with_a_webhook() -> (Server, Receiver, Commissioner, Value) {
    let receiver = Receiver::start().await;
    let server = server_for(&[&receiver]).await;
    let boss = server.commissioner_of("dynasty").await;
    let webhook = receiver
        .register(&boss, &boss.league, json!(ALL_EVENTS))
        .await;
    (server, receiver, boss, webhook)
}

/// Waits until nothing is due or being sent.
async fn sending_rests(server: &Server) {
    let now = server.clock.now().to_rfc3339();
    let busy = format!(
        "SELECT FROM webhooks WHERE busy_until > '{now}' OR NOT is_paused
            AND EXISTS (SELECT FROM webhook_deliveries WHERE webhook_id = webhooks.id AND next_try_at <= '{now}')"
    );
    eventually("sending rests", async || {
        server.rows(&busy).await.list().is_empty().then_some(())
    })
    .await;
}

async fn let_pass(server: &Server, boss: &mut Commissioner, time: TimeDelta) {
    server.renew_heartbeat().await;
    server.advance(time).await;
    boss.user.client.token = None;
    boss.user.renew().await;
    sending_rests(server).await;
}

#[tokio::test]
async fn a_receiver_that_is_down_for_a_day_gets_every_event_afterwards() {
    let (server, receiver, mut boss, webhook) = league_with_a_webhook().await;
    receiver.seen().state = ReceiverState::Answers(503);
    let games = Match::several(&server.stranger(), 3).await;
    for game in &games {
        game.concede().await;
    }
    server.queue_rests().await;
    sending_rests(&server).await;
    for _ in 0..4 {
        ping(&boss, &webhook).await;
        let_pass(&server, &mut boss, TimeDelta::hours(6)).await;
    }
    let waiting = deliveries(&boss).await;
    assert_eq!(waiting.each("/status"), ["WAITING"; 7]);
    assert_eq!(waiting.each("/lastStatusCode"), [503; 7]);
    assert_eq!(
        [&waiting[6]["tries"], &waiting[6]["lastAnswer"]],
        [&json!(5), &json!("Not now")]
    );

    receiver.seen().state = ReceiverState::Up;
    let_pass(&server, &mut boss, TimeDelta::hours(1)).await;
    let events = receiver.events(7).await;
    let sorted = |mut ids: Vec<Value>| {
        ids.sort_by_key(Value::to_string);
        ids
    };
    assert_eq!(sorted(events.each("/id")), sorted(waiting.each("/id")));
    for game in &games {
        assert!(
            events
                .list()
                .iter()
                .any(|event| event["data"]["gameId"] == game.id)
        );
    }
    assert_eq!(deliveries(&boss).await.each("/status"), ["DELIVERED"; 7]);
}

#[tokio::test]
async fn a_receiver_that_never_answers_delays_no_other() {
    let slow = Receiver::start().await;
    let quick = Receiver::start().await;
    let server = server_for(&[&slow, &quick]).await;
    let boss = server.commissioner_of("dynasty").await;
    let slow_webhook = slow.register(&boss, &boss.league, json!(ALL_EVENTS)).await;
    let quick_webhook = quick.register(&boss, &boss.league, json!(ALL_EVENTS)).await;
    slow.seen().state = ReceiverState::Hangs;
    // One after another, these would take far longer than a test waits.
    for _ in 0..30 {
        ping(&boss, &slow_webhook).await;
    }
    eventually("the slow one is called", async || {
        (slow.seen().requests > 0).then_some(())
    })
    .await;
    for count in 1..=3 {
        ping(&boss, &quick_webhook).await;
        quick.events(count).await;
    }
    assert_eq!(slow.seen().events.len(), 0);
}

#[tokio::test]
async fn the_waits_grow_to_an_hour_and_a_delivery_that_is_given_up_can_be_sent_again() {
    let (server, receiver, mut boss, webhook) = league_with_a_webhook().await;
    receiver.seen().state = ReceiverState::Answers(302);
    ping(&boss, &webhook).await;
    sending_rests(&server).await;
    let wait = async |boss: &Commissioner| {
        deliveries(boss).await[0]["nextTryAt"].time() - server.clock.now()
    };
    assert_eq!(wait(&boss).await, TimeDelta::seconds(5));
    let_pass(&server, &mut boss, TimeDelta::seconds(5)).await;
    assert_eq!(wait(&boss).await, TimeDelta::seconds(10));
    server
        .sql("UPDATE webhook_deliveries SET tries = 198")
        .await
        .unwrap();
    let_pass(&server, &mut boss, TimeDelta::seconds(10)).await;
    assert_eq!(wait(&boss).await, TimeDelta::hours(1));
    let_pass(&server, &mut boss, TimeDelta::hours(1)).await;
    let given_up = deliveries(&boss).await[0].take();
    assert_eq!(given_up["status"], "GIVEN_UP");

    receiver.seen().state = ReceiverState::Up;
    boss.mutate("webhookResend", json!({ "webhookId": webhook }), "")
        .await
        .ok();
    receiver.events(1).await;
    sending_rests(&server).await;
    let again = json!({ "webhookId": webhook, "deliveryId": given_up["id"] });
    boss.mutate("webhookResend", again, "").await.ok();
    assert_eq!(
        receiver.events(2).await.each("/id"),
        vec![given_up["id"].clone(); 2]
    );
}

#[tokio::test]
async fn a_receiver_that_answers_410_is_paused_and_loses_nothing() {
    let (server, receiver, mut boss, webhook) = league_with_a_webhook().await;
    receiver.seen().state = ReceiverState::Answers(410);
    ping(&boss, &webhook).await;
    sending_rests(&server).await;
    assert_eq!(
        boss.read_league("webhooks { isPaused }").await["webhooks"][0]["isPaused"],
        true
    );

    ping(&boss, &webhook).await;
    let_pass(&server, &mut boss, TimeDelta::hours(1)).await;
    assert_eq!(receiver.seen().requests, 1);
    receiver.seen().state = ReceiverState::Up;
    boss.mutate(
        "webhookUpdate",
        json!({ "webhookId": webhook, "isPaused": false }),
        "",
    )
    .await
    .ok();
    assert_eq!(receiver.events(2).await.each("/type"), ["ping"; 2]);
}

#[tokio::test]
async fn a_host_that_the_operator_has_withdrawn_is_not_called() {
    let withdrawn = Receiver::start().await;
    let kept = Receiver::start().await;
    let server = Server::start_with(|setup| {
        setup.service.allowed_hosts = vec![withdrawn.url.parse().unwrap()]
    })
    .await;
    let boss = server.commissioner_of("dynasty").await;
    let webhook = withdrawn
        .register(&boss, &boss.league, json!(ALL_EVENTS))
        .await;
    ping(&boss, &webhook).await;

    let restarted = server
        .sibling_with(|setup| setup.service.allowed_hosts = vec![kept.url.parse().unwrap()])
        .await;
    restarted.run(Workers::Timers).await;
    sending_rests(&server).await;
    assert_eq!(
        deliveries(&boss).await[0]["lastAnswer"],
        "The receiver is not an allowed host."
    );
    assert_eq!(withdrawn.seen().requests, 0);
}
