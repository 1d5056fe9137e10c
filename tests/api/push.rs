//! Notifications by Web Push.

use chrono::TimeDelta;

use crate::support::*;

struct Phones {
    server: Server,
    push: PushService,
    home: Manager,
    away: Manager,
}

impl Phones {
    async fn start() -> Self {
        let push = PushService::start().await;
        let server =
            Server::start_with(|setup| setup.service.push_hosts = vec![push.url.parse().unwrap()])
                .await;
        server.run(Workers::Queues).await;
        Self {
            home: server.register("home").await,
            away: server.register("away").await,
            server,
            push,
        }
    }

    async fn challenge(&self) -> Match {
        let input =
            json!({ "deckId": self.home.deck, "opponentTeamId": self.away.team, "mode": "ASYNC" });
        let id = self
            .home
            .mutate("gameCreate", input, "game { id }")
            .await
            .ok()["game"]["id"]
            .take();
        Match {
            home: self.home.clone(),
            away: self.away.clone(),
            id,
        }
    }

    /// Lets the quiet time pass. Gives what has been pushed since the last call.
    async fn pushed(&self) -> Value {
        self.server.queue_rests().await;
        self.server.hasten_jobs(TimeDelta::seconds(15)).await;
        self.server.queue_rests().await;
        std::mem::take(&mut self.push.seen().messages).into()
    }

    async fn devices(&self) -> Vec<Value> {
        let viewer = self
            .away
            .query("{ viewer { pushSubscriptions { label } } }", json!({}))
            .await;
        viewer.ok()["pushSubscriptions"].each("/label")
    }
}

#[tokio::test]
async fn a_push_leads_to_the_decision_and_counts_the_games_that_wait() {
    let phones = Phones::start().await;
    phones.push.subscribe(&phones.away, "phone").await.ok();
    phones.challenge().await;
    let game = phones.challenge().await;
    let challenges = phones.pushed().await;
    assert_eq!(
        challenges.each("/body"),
        ["You have a challenge from home."; 2]
    );

    let game = game.started_asking_always().await;
    let turn = game.play_plainly(1).await;
    let pushed = phones.pushed().await;
    assert_eq!(pushed.each("/title"), ["Your turn"]);
    assert_eq!(pushed[0]["waitingGames"], 2);
    assert!(challenges.each("/tag").contains(&pushed[0]["tag"]));
    let (_, id) = pushed[0]["url"].text().split_once("/games/").unwrap();
    let opened = phones.away.call("Game", json!({ "id": id })).await.ok();
    assert_eq!(opened["decision"]["side"], "AWAY");
    assert_eq!(opened["decision"], turn["decision"]);

    // A turn that is taken within the quiet time is not pushed.
    game.play(|turn| {
        (turn["half"] == "TOP" || turn["decision"]["side"] == "AWAY").then(|| default_option(turn))
    })
    .await;
    assert_eq!(phones.pushed().await, json!([]));
}

#[tokio::test]
async fn a_subscription_that_is_gone_is_dropped_and_one_that_fails_is_tried_again_alone() {
    let phones = Phones::start().await;
    for device in ["expired", "removed", "phone", "tablet"] {
        phones.push.subscribe(&phones.away, device).await.ok();
    }
    phones.push.seen().failures = [("expired", 404), ("removed", 410), ("tablet", 503)].into();
    phones.challenge().await;
    phones.server.queue_rests().await;
    phones.server.hasten_jobs(TimeDelta::seconds(15)).await;
    let failed =
        "SELECT FROM apalis.jobs WHERE job_type = 'send_notification' AND status = 'Failed'";
    eventually("the first try fails", async || {
        phones.server.rows(failed).await.list().first().cloned()
    })
    .await;
    assert_eq!(phones.devices().await, ["phone", "tablet"]);

    phones.push.seen().failures.clear();
    phones.server.hasten_jobs(TimeDelta::hours(1)).await;
    assert_eq!(phones.pushed().await.each("/device"), ["phone", "tablet"]);
}

#[tokio::test]
async fn a_browser_is_one_user_s_and_only_until_they_sign_out() {
    let phones = Phones::start().await;
    let Phones {
        push, home, away, ..
    } = &phones;
    let first = push.subscribe(away, "shared").await.ok();
    assert_eq!(push.subscribe(away, "shared").await.ok(), first);
    let input = json!({ "subscriptionId": first["subscription"]["id"] });
    home.mutate("pushUnsubscribe", input.clone(), "").await.ok();
    assert_eq!(phones.devices().await, ["shared"]);
    away.mutate("pushUnsubscribe", input, "").await.ok();
    assert_eq!(phones.devices().await, [""; 0]);

    for device in 0..11 {
        push.subscribe(away, &device.to_string()).await.ok();
    }
    push.subscribe(home, "10").await.ok();
    assert_eq!(
        phones.devices().await,
        ["1", "2", "3", "4", "5", "6", "7", "8", "9"]
    );

    away.mutate(
        "accountSignOut",
        json!({ "refreshToken": away.refresh_token }),
        "",
    )
    .await
    .ok();
    phones.challenge().await;
    assert_eq!(phones.pushed().await, json!([]));
}

#[tokio::test]
async fn the_first_subscription_turns_push_on_for_the_news_that_the_user_wants() {
    let phones = Phones::start().await;
    let choose = async |kind, channels: Value| {
        let input = json!({ "preferences": [{ "kind": kind, "channels": channels }] });
        phones
            .away
            .mutate("notificationPreferencesSet", input, "")
            .await
            .ok();
    };
    let channels_of = async |kind| {
        let query = "{ viewer { notificationPreferences { kind channels } } }";
        let all = phones.away.query(query, json!({})).await.ok()["notificationPreferences"].take();
        all.list()
            .iter()
            .find(|preference| preference["kind"] == kind)
            .unwrap()["channels"]
            .clone()
    };
    choose("SALE", json!([])).await;
    choose("GAME_OVER", json!(["EMAIL"])).await;
    let first = phones.push.subscribe(&phones.away, "phone").await.ok();
    assert_eq!(channels_of("SALE").await, json!([]));
    assert_eq!(channels_of("GAME_OVER").await, json!(["EMAIL", "PUSH"]));

    choose("CHALLENGE", json!(["EMAIL"])).await;
    let input = json!({ "subscriptionId": first["subscription"]["id"] });
    phones.away.mutate("pushUnsubscribe", input, "").await.ok();
    phones.push.subscribe(&phones.away, "new-phone").await.ok();
    assert_eq!(channels_of("CHALLENGE").await, json!(["EMAIL"]));
}

/// No workers run here, so nothing is sent to any of these.
#[tokio::test]
async fn only_a_known_or_allowed_push_service_and_sound_keys_are_taken() {
    let push = PushService::start().await;
    let server = Server::start_with(|setup| {
        setup.service.site.front_end_url = "https://league.example".parse().unwrap()
    })
    .await;
    let fox = server.register("fox").await;
    let not_allowed = "HOST_NOT_ALLOWED at endpoint";
    for (field, value, refusal) in [
        ("endpoint", "https://fcm.googleapis.com/fcm/send/a", ""),
        (
            "endpoint",
            "https://updates.push.services.mozilla.com/wpush/v2/a",
            "",
        ),
        ("endpoint", "https://web.push.apple.com/a", ""),
        (
            "endpoint",
            "https://wns2-by3p.notify.windows.com/w/?token=a",
            "",
        ),
        ("endpoint", push.url.as_str(), not_allowed),
        ("endpoint", "http://fcm.googleapis.com/a", not_allowed),
        ("endpoint", "https://fcm.googleapis.com:8443/a", not_allowed),
        (
            "endpoint",
            "https://fcm.googleapis.com.example/a",
            not_allowed,
        ),
        ("endpoint", "https://notpush.apple.com/a", not_allowed),
        (
            "endpoint",
            "https://fcm.googleapis.com@push.example/a",
            "INVALID_INPUT at endpoint",
        ),
        ("endpoint", "a phone", "INVALID_INPUT at endpoint"),
        ("p256dh", "AAAA", "INVALID_INPUT at p256dh"),
        ("auth", "AAAA", "INVALID_INPUT at auth"),
        ("auth", "not Base64", "INVALID_INPUT at auth"),
    ] {
        let mut input = push.subscription("phone");
        input["endpoint"] = "https://fcm.googleapis.com/fcm/send/b".into();
        input[field] = value.into();
        assert_eq!(
            fox.mutate("pushSubscribe", input, "").await.refusal(),
            refusal,
            "{value}"
        );
    }
}

#[tokio::test]
async fn every_node_has_the_key_of_the_first_and_a_plain_server_offers_none_of_this() {
    let phones = Phones::start().await;
    let info = async |server: &Server| {
        let query = "{ serverInfo { pushPublicKey discordInstallUrl sendsWebhooks sendsToDiscordWebhooks } }";
        server.stranger().query(query, json!({})).await.ok()
    };
    let hosts = vec![phones.push.url.parse().unwrap()];
    let sibling = phones
        .server
        .sibling_with(|setup| setup.service.push_hosts = hosts)
        .await;
    assert_eq!(
        info(&sibling).await["pushPublicKey"].text(),
        info(&phones.server).await["pushPublicKey"].text()
    );

    let plain = phones.server.sibling(None).await;
    assert_eq!(
        info(&plain).await,
        json!({ "pushPublicKey": null, "discordInstallUrl": null, "sendsWebhooks": false, "sendsToDiscordWebhooks": false })
    );
    let input = phones.push.subscription("phone");
    let refused = phones
        .away
        .at(&plain.stranger().url)
        .mutate("pushSubscribe", input, "")
        .await;
    assert_eq!(refused.refusal(), "HOST_NOT_ALLOWED at endpoint");
}
