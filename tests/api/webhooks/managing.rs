//! Who may register a webhook, and at which URLs.

use super::{ALL_EVENTS, ping, server_for};
use crate::support::*;

#[tokio::test]
async fn a_webhook_needs_an_allowed_host_and_an_event_and_is_made_once_for_a_key() {
    let receiver = Receiver::start().await;
    let discord = Discord::start().await;
    let server = Server::start_with(|setup| {
        setup.service.allowed_hosts = vec![receiver.url.parse().unwrap()];
        setup.service.discord = discord.settings();
    })
    .await;
    let boss = server.commissioner_of("dynasty").await;
    for (url, refusal) in [
        ("https://elsewhere.example/hook", "HOST_NOT_ALLOWED at url"),
        (&discord.webhook(), "HOST_NOT_ALLOWED at url"),
        ("ftp://elsewhere.example/hook", "INVALID_INPUT at url"),
        ("my server", "INVALID_INPUT at url"),
        (
            &format!("{}/{}", receiver.url, "a".repeat(2000)),
            "INVALID_INPUT at url",
        ),
    ] {
        let reply = boss
            .call("Hook", json!({ "leagueId": boss.league, "url": url }))
            .await;
        assert_eq!(reply.refusal(), refusal, "{url}");
    }
    let create = async |events: Value, key: usize| {
        let input =
            json!({ "url": receiver.url, "events": events, "idempotencyKey": key.to_string() });
        boss.mutate_league("webhookCreate", input, "secret webhook { id }")
            .await
    };
    assert_eq!(
        create(json!([]), 0).await.refusal(),
        "INVALID_INPUT at events"
    );
    let first = create(json!(ALL_EVENTS), 0).await.ok();
    assert!(first["secret"].text().starts_with("whsec_"));
    assert_eq!(create(json!(ALL_EVENTS), 0).await.ok(), first);
    for key in 1..10 {
        assert_ne!(
            create(json!(ALL_EVENTS), key).await.ok()["secret"],
            first["secret"]
        );
    }
    assert_eq!(
        create(json!(ALL_EVENTS), 10).await.refusal(),
        "LIMIT_REACHED"
    );
}

#[tokio::test]
async fn only_its_league_s_commissioners_see_or_change_a_webhook() {
    let receiver = Receiver::start().await;
    let server = server_for(&[&receiver]).await;
    let boss = server.commissioner_of("dynasty").await;
    let other = server.commissioner_of("classic").await;
    let webhook = receiver
        .register(&boss, &boss.league, json!(ALL_EVENTS))
        .await;
    let input = json!({ "webhookId": webhook });
    for mutation in [
        "webhookUpdate",
        "webhookPing",
        "webhookResend",
        "webhookDelete",
    ] {
        let reply = other.mutate(mutation, input.clone(), "").await;
        assert_eq!(reply.refusal(), "WEBHOOK_NOT_FOUND at webhookId");
    }
    let theirs = json!({ "leagueId": boss.league, "url": receiver.url });
    assert_eq!(other.call("Hook", theirs).await.refusal(), "!FORBIDDEN");

    let url = format!("{}/moved", receiver.url);
    let edit = json!({ "webhookId": webhook, "url": url, "events": ["SEASON_ENDED"] });
    let edited = boss
        .mutate("webhookUpdate", edit, "webhook { url events }")
        .await
        .ok();
    assert_eq!(
        edited["webhook"],
        json!({ "url": url, "events": ["SEASON_ENDED"] })
    );
    ping(&boss, &webhook).await;
    assert_eq!(receiver.data_of("ping").await["league"]["slug"], "dynasty");
    boss.mutate("webhookDelete", input, "").await.ok();
    let league = boss
        .read_league("webhooks { id } log(first: 1) { nodes { summary } }")
        .await;
    assert_eq!(league["webhooks"], json!([]));
    assert_eq!(
        league["log"]["nodes"][0]["summary"],
        "Deleted a webhook at 127.0.0.1."
    );
}
