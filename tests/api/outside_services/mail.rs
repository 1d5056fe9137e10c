use chrono::TimeDelta;
use reqwest::{Method, StatusCode};
use service::{Mailer, Site};

use crate::{channels::League, support::*};

async fn ask_for_reset(server: &Server, username: &str) {
    let user = server.register(username).await;
    let input = json!({ "email": format!("{username}@example.com") });
    user.mutate("passwordResetRequest", input, "").await.ok();
}

async fn server_sending_as(mailbox: &Mailbox, from: &str) -> Server {
    let mailer = mailbox.mailer().map(|mailer| Mailer {
        from: from.parse().unwrap(),
        ..mailer
    });
    let server = Server::start_with(|setup| setup.service.mailer = mailer).await;
    server.run(Workers::Queues).await;
    server
}

#[tokio::test]
async fn a_refused_sender_fails_the_job_and_says_which_setting_is_wrong() {
    let mailbox = Mailbox::start().await;
    for (from, reply) in [
        ("stranger@example.com", "550;"),
        ("unowned@example.com", "553 5.7.1;"),
    ] {
        let server = server_sending_as(&mailbox, from).await;
        ask_for_reset(&server, "fox").await;
        let failed = "SELECT last_result::text FROM apalis.jobs WHERE job_type = 'mail_password_reset' AND status = 'Failed'";
        let job = eventually("the job fails", async || {
            server.rows(failed).await.list().first().cloned()
        })
        .await;
        let cause = job["last_result"].text();
        assert!(
            cause.contains(reply) && cause.contains("mail_from"),
            "{cause}"
        );
    }
}

#[tokio::test]
async fn a_refused_recipient_is_final_with_or_without_a_status_code() {
    let mailbox = Mailbox::start().await;
    let server = server_sending_as(&mailbox, "dugout@example.com").await;
    ask_for_reset(&server, "nobody").await;
    ask_for_reset(&server, "unknown").await;
    server.queue_rests().await;
    let jobs = "SELECT attempts FROM apalis.jobs WHERE job_type = 'mail_password_reset'";
    assert_eq!(server.rows(jobs).await.each("/attempts"), [1, 1]);
}

#[tokio::test]
async fn the_subject_of_a_turn_has_the_whole_name_and_none_of_the_plays() {
    let mut mailbox = Mailbox::start().await;
    let league = League::start(Some(&mailbox)).await;
    league
        .server
        .sql("UPDATE teams SET name = 'St. Louis Browns' WHERE name = 'home'")
        .await
        .unwrap();
    mailbox.confirm(&league.away).await;
    let input = json!({ "preferences": [{ "kind": "YOUR_TURN", "channels": ["EMAIL"] }] });
    league
        .away
        .mutate("notificationPreferencesSet", input, "")
        .await
        .ok();
    let game = league
        .challenge("PUBLIC")
        .await
        .started_asking_always()
        .await;
    game.play_plainly(8).await;
    game.play(|turn| (turn["decision"]["side"] != "AWAY").then(|| default_option(turn)))
        .await;
    league.delivered().await;
    assert_eq!(
        mailbox.next().await["subject"],
        "It is your turn against St. Louis Browns."
    );
}

fn unsubscribe_url(letter: &Value) -> String {
    let header = letter["headers"]["list-unsubscribe"].text();
    header
        .strip_prefix('<')
        .unwrap()
        .strip_suffix('>')
        .unwrap()
        .into()
}

#[tokio::test]
async fn one_post_stops_a_users_emails_until_they_choose_email_again() {
    let mut mailbox = Mailbox::start().await;
    let league = League::start(Some(&mailbox)).await;
    mailbox.confirm(&league.away).await;
    league.choose(json!(["EMAIL", "DIRECT_MESSAGE"])).await;
    league.challenge("PUBLIC").await;
    league.delivered().await;
    let letter = mailbox.next().await;
    let url = unsubscribe_url(&letter);
    let call = async |method, url: &str| Client::new(url).request(method, "").send().await.unwrap();
    let chosen = async || {
        let query = "{ viewer { notificationPreferences { kind channels } } }";
        let all = league.away.query(query, json!({})).await.ok()["notificationPreferences"].take();
        all.list()
            .iter()
            .find(|row| row["kind"] == "CHALLENGE")
            .unwrap()["channels"]
            .clone()
    };

    let opened = call(Method::GET, &url).await;
    let page = opened.headers()["location"].to_str().unwrap();
    assert!(
        page.starts_with(&league.link("unsubscribe#token=user_")),
        "{page}"
    );
    assert!(letter["text"].text().contains(page), "{letter}");
    assert!(
        letter["text"].text().contains(&league.link("settings")),
        "{letter}"
    );
    assert_eq!(
        call(Method::GET, &format!("{url}%0D%0A%00é"))
            .await
            .status(),
        StatusCode::SEE_OTHER
    );
    let home = league.home.query("{ viewer { id } }", json!({})).await.ok()["id"].take();
    let (start, signature) = url.rsplit_once('.').unwrap();
    let route = league.link("email/unsubscribe");
    for wrong in [
        format!("{route}?token={}.{signature}", home.text()),
        format!("{start}."),
        route,
    ] {
        assert_eq!(
            call(Method::POST, &wrong).await.status(),
            StatusCode::BAD_REQUEST,
            "{wrong}"
        );
    }
    assert_eq!(chosen().await, json!(["DIRECT_MESSAGE", "EMAIL"]));

    for _ in 0..2 {
        assert_eq!(call(Method::POST, &url).await.status(), StatusCode::OK);
    }
    assert_eq!(chosen().await, json!(["DIRECT_MESSAGE"]));
    league
        .discord
        .seen()
        .failures
        .push_back((403, json!({ "code": 50007 })));
    let game = league.challenge("PUBLIC").await;
    league.delivered().await;
    assert_eq!(
        league.inbox(&game).await,
        json!([[], true]),
        "email stands in for nothing"
    );

    league.choose(json!(["EMAIL"])).await;
    let game = league.challenge("PUBLIC").await;
    league.delivered().await;
    assert!(mailbox.next().await["text"].text().contains(game.id.text()));
}

#[tokio::test]
async fn every_letter_says_that_it_is_automatic_and_news_offers_one_click_over_https() {
    let mut mailbox = Mailbox::start().await;
    let server = Server::start_with(|setup| {
        setup.service.mailer = mailbox.mailer();
        setup.service.site = Site::at("https://league.example.com".parse().unwrap());
    })
    .await;
    server.run(Workers::Queues).await;
    ask_for_reset(&server, "owl").await;
    let headers = mailbox.next().await["headers"].take();
    assert_eq!(headers["auto-submitted"], "auto-generated");
    assert_eq!(headers["list-unsubscribe"], Value::Null);

    let home = server.register("home").await;
    let away = server.register("away").await;
    mailbox.confirm(&away).await;
    let input = json!({ "preferences": [{ "kind": "CHALLENGE", "channels": ["EMAIL"] }] });
    away.mutate("notificationPreferencesSet", input, "")
        .await
        .ok();
    let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "ASYNC", "visibility": "PUBLIC" });
    home.call("Challenge", input).await.ok();
    server.queue_rests().await;
    server.hasten_jobs(TimeDelta::seconds(15)).await;
    let letter = mailbox.next().await;
    assert_eq!(letter["headers"]["auto-submitted"], "auto-generated");
    assert_eq!(
        letter["headers"]["list-unsubscribe-post"],
        "List-Unsubscribe=One-Click"
    );
    let url = unsubscribe_url(&letter);
    assert!(
        url.starts_with("https://league.example.com/email/unsubscribe?token="),
        "{url}"
    );
}
