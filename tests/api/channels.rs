//! Notifications by direct message, league webhook and email.

use chrono::TimeDelta;

use crate::support::*;

pub struct League {
    pub server: Server,
    pub discord: Discord,
    /// Challenges `away`, who is 77 on Discord.
    pub home: Manager,
    pub away: Manager,
}

impl League {
    pub async fn start(mailbox: Option<&Mailbox>) -> Self {
        let discord = Discord::start().await;
        let server = Server::start_with(|setup| {
            setup.service.discord = discord.settings();
            setup.service.mailer = mailbox.and_then(Mailbox::mailer);
        })
        .await;
        server.run(Workers::Queues).await;
        let home = server.register("home").await;
        let away = server.register("away").await;
        server.appoint("home", Some("dynasty")).await;
        discord.link(&away, "77").await;
        Self {
            server,
            discord,
            home,
            away,
        }
    }

    pub async fn challenge(&self, visibility: &str) -> Match {
        let input = json!({ "deckId": self.home.deck, "opponentTeamId": self.away.team, "mode": "ASYNC", "visibility": visibility });
        let id = self.home.call("Challenge", input).await.ok()["game"]["id"].take();
        Match {
            home: self.home.clone(),
            away: self.away.clone(),
            id,
        }
    }

    pub async fn choose(&self, channels: Value) {
        let input = json!({ "preferences": [{ "kind": "CHALLENGE", "channels": channels }] });
        self.away
            .mutate("notificationPreferencesSet", input, "preferences { kind }")
            .await
            .ok();
    }

    pub async fn set_webhook(&self, by: &Manager, url: &str) -> Reply {
        let league = by.read_team("league { id }").await["league"]["id"].take();
        by.mutate(
            "leagueWebhookSet",
            json!({ "leagueId": league, "url": url }),
            "league { webhookStatus }",
        )
        .await
    }

    /// Lets the quiet time pass. Gives what Discord has got since the last call.
    pub async fn delivered(&self) -> Vec<Value> {
        self.server.queue_rests().await;
        self.server.hasten_jobs(TimeDelta::seconds(15)).await;
        self.server.queue_rests().await;
        std::mem::take(&mut self.discord.seen().messages)
    }

    pub async fn inbox(&self, game: &Match) -> Value {
        let query = "{ viewer { notifications { nodes { subject { id } sentBy isDirectMessageRefused } } } }";
        let all = self.away.query(query, json!({})).await.ok()["notifications"]["nodes"].take();
        let news = all
            .list()
            .iter()
            .find(|news| news["subject"]["id"] == game.id)
            .unwrap();
        json!([news["sentBy"], news["isDirectMessageRefused"]])
    }

    pub fn link(&self, path: &str) -> String {
        self.away.url.replace("graphql", path)
    }
}

#[tokio::test]
async fn each_chosen_channel_gets_the_news_once_and_a_name_stays_text() {
    let mut mailbox = Mailbox::start().await;
    let league = League::start(Some(&mailbox)).await;
    let name = "@everyone <@1> **[é](https://example.net)**";
    league
        .server
        .sql(&format!(
            "UPDATE teams SET name = '{name}' WHERE name = 'home'"
        ))
        .await
        .unwrap();
    league
        .set_webhook(&league.home, &league.discord.webhook())
        .await
        .ok();
    mailbox.confirm(&league.away).await;
    league
        .choose(json!([
            "EMAIL",
            "LEAGUE_WEBHOOK",
            "DIRECT_MESSAGE",
            "EMAIL"
        ]))
        .await;
    let game = league.challenge("PUBLIC").await;

    let mut messages = league.delivered().await;
    let link = league.link(&format!("games/{}", game.id.text()));
    messages.sort_by_key(|message| message["to"].to_string());
    let text = format!(
        r"You have a challenge from \@everyone \<\@1\> \*\*\[é\]\(https\:\/\/example.net\)\*\*. {link}"
    );
    assert_eq!(
        json!(messages).each("/content"),
        [text.clone(), format!("<@77>: {text}")]
    );
    assert_eq!(json!(messages).each("/to"), ["77", "channel"]);
    assert_eq!(
        messages[1]["allowed_mentions"],
        json!({ "parse": [], "users": ["77"] })
    );
    let letter = mailbox.next().await;
    assert_eq!(
        letter["subject"],
        format!("You have a challenge from {name}.")
    );
    assert!(
        letter["text"].text().contains(&link) && letter["html"].is_null(),
        "{letter}"
    );

    league
        .server
        .sql("UPDATE apalis.jobs SET status = 'Pending' WHERE job_type LIKE '%notif%'")
        .await
        .unwrap();
    assert_eq!(league.delivered().await, [""; 0]);
    assert_eq!(league.inbox(&game).await[0].list().len(), 3);
}

#[tokio::test]
async fn a_burst_is_one_message_and_news_that_is_stale_or_unwanted_is_none() {
    let league = League::start(None).await;
    let game = league
        .challenge("PUBLIC")
        .await
        .started_asking_always()
        .await;
    game.play_plainly(8).await;
    let until = async |side| {
        game.play(|turn| (turn["decision"]["side"] != side).then(|| default_option(turn)))
            .await
    };
    until("AWAY").await;
    let messages = league.delivered().await;
    assert!(
        messages.len() == 1
            && messages[0]["content"]
                .text()
                .starts_with("It is your turn against home."),
        "{messages:?}"
    );

    for side in ["HOME", "AWAY", "HOME"] {
        until(side).await;
    }
    assert_eq!(league.delivered().await, [""; 0]);

    league.challenge("PUBLIC").await;
    league.server.queue_rests().await;
    league
        .away
        .mutate("notificationsMarkRead", json!({}), "unreadCount")
        .await
        .ok();
    league.choose(json!([])).await;
    league.challenge("PUBLIC").await;
    assert_eq!(league.delivered().await, [""; 0]);
}

#[tokio::test]
async fn a_refused_direct_message_is_flagged_and_goes_another_way() {
    let mut mailbox = Mailbox::start().await;
    let league = League::start(Some(&mailbox)).await;
    let refused = async |code: u32, visibility| {
        league
            .discord
            .seen()
            .failures
            .push_back((403, json!({ "code": code })));
        let game = league.challenge(visibility).await;
        (league.delivered().await, league.inbox(&game).await)
    };
    assert_eq!(refused(50007, "PUBLIC").await, (vec![], json!([[], true])));

    league
        .set_webhook(&league.home, &league.discord.webhook())
        .await
        .ok();
    let (messages, inbox) = refused(50278, "PRIVATE").await;
    assert_eq!(
        json!(messages).each("/content"),
        [format!("<@77>: You have news. {}", league.link("inbox"))]
    );
    assert_eq!(inbox, json!([["LEAGUE_WEBHOOK"], true]));

    mailbox.confirm(&league.away).await;
    assert_eq!(
        refused(50007, "PUBLIC").await,
        (vec![], json!([["EMAIL"], true]))
    );
    assert_eq!(mailbox.next().await["to"], json!(["away@example.com"]));
    assert_eq!(league.discord.seen().attempts, 4);
}

#[tokio::test]
async fn a_429_is_waited_out_and_a_redirect_is_not_followed() {
    let league = League::start(None).await;
    league.discord.seen().failures.extend([
        (307, json!({})),
        (429, json!({ "retry_after": 0.25, "global": false })),
    ]);
    league.challenge("PUBLIC").await;
    assert_eq!(league.delivered().await.len(), 1);
    assert_eq!(league.discord.seen().strays, 0);

    league
        .discord
        .seen()
        .failures
        .push_back((429, json!({ "retry_after": 1800.5, "global": true })));
    for waiting in 1..=2 {
        league.challenge("PUBLIC").await;
        let put_off = "SELECT FROM apalis.jobs WHERE job_type = 'send_notification' AND run_at > now() + interval '25 min'";
        eventually("the job is put off", async || {
            league.server.sql("UPDATE apalis.jobs SET run_at = now() WHERE status = 'Pending' AND job_type = 'send_notification'").await.unwrap();
            (league.server.rows(put_off).await.list().len() == waiting).then_some(())
        })
        .await;
    }
    assert_eq!(
        league.discord.seen().attempts,
        4,
        "the second message waits without asking"
    );
}

#[tokio::test]
async fn a_refused_token_or_a_deleted_webhook_is_not_tried_again() {
    let league = League::start(None).await;
    league
        .set_webhook(&league.home, &league.discord.webhook())
        .await
        .ok();
    league
        .discord
        .seen()
        .failures
        .extend([(401, json!({ "code": 0 })), (404, json!({ "code": 10015 }))]);
    for _ in 0..2 {
        league.challenge("PUBLIC").await;
        assert_eq!(league.delivered().await, [""; 0]);
    }
    assert_eq!(league.discord.seen().attempts, 2);
    assert_eq!(
        league.home.read_team("league { webhookStatus }").await["league"]["webhookStatus"],
        "REFUSED"
    );

    let set = league
        .set_webhook(&league.home, &league.discord.webhook())
        .await
        .ok();
    assert_eq!(set["league"]["webhookStatus"], "SET");
    league.challenge("PUBLIC").await;
    assert_eq!(json!(league.delivered().await).each("/to"), ["channel"]);
}

#[tokio::test]
async fn a_webhook_is_set_by_a_commissioner_and_only_on_an_allowed_host() {
    let league = League::start(None).await;
    let other = Discord::start().await;
    let ours = league.discord.webhook();
    let theirs = other.webhook();
    assert_eq!(
        league.set_webhook(&league.away, &ours).await.refusal(),
        "!FORBIDDEN"
    );
    for (url, refusal) in [
        (theirs.clone(), "HOST_NOT_ALLOWED at url"),
        (
            theirs.replace("//", &format!("//{}@", league.discord.url.authority())),
            "HOST_NOT_ALLOWED at url",
        ),
        (ours.replace("http:", "https:"), "HOST_NOT_ALLOWED at url"),
        (
            format!("{ours}/../../../v10/users/@me"),
            "INVALID_INPUT at url",
        ),
        ("nonsense".into(), "INVALID_INPUT at url"),
    ] {
        assert_eq!(
            league.set_webhook(&league.home, &url).await.refusal(),
            refusal,
            "{url}"
        );
    }

    // As if the operator had allowed the host once.
    league.set_webhook(&league.home, &ours).await.ok();
    league
        .server
        .sql(&format!("UPDATE league_webhooks SET url = '{theirs}'"))
        .await
        .unwrap();
    league.choose(json!(["LEAGUE_WEBHOOK", "EMAIL"])).await;
    league.challenge("PUBLIC").await;
    assert_eq!(
        (league.delivered().await.len(), other.seen().attempts),
        (0, 0)
    );
    let viewer = league
        .away
        .query("{ viewer { notificationChannels } }", json!({}))
        .await
        .ok();
    assert_eq!(viewer["notificationChannels"], json!(["DIRECT_MESSAGE"]));
}
