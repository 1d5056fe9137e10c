use chrono::TimeDelta;

use crate::{channels::League, support::*};

async fn league_with_webhook() -> League {
    let league = League::start(None).await;
    league
        .set_webhook(&league.home, &league.discord.webhook())
        .await
        .ok();
    league
}

async fn webhook_status(league: &League) -> Value {
    league.home.read_team("league { webhookStatus }").await["league"]["webhookStatus"].take()
}

/// Sends a challenge, and waits until so many messages in all have been put off for over 25 minutes.
async fn challenge_is_put_off(league: &League, waiting: usize) {
    league.challenge("PUBLIC").await;
    let put_off = "SELECT FROM apalis.jobs
        WHERE job_type = 'send_notification' AND status = 'Failed' AND run_at > now() + interval '25 min'";
    let hasten = "UPDATE apalis.jobs SET run_at = now() WHERE status = 'Pending' AND job_type = 'send_notification'";
    eventually("the message is put off", async || {
        league.server.sql(hasten).await.unwrap();
        (league.server.rows(put_off).await.list().len() == waiting).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_refusal_that_will_pass_is_tried_again() {
    let league = League::start(None).await;
    for failure in [
        (400, json!({ "code": 40003 })),
        (403, json!({ "code": 40004 })),
        (403, json!("Blocked")),
    ] {
        league.discord.seen().failures.push_back(failure);
        let game = league.challenge("PUBLIC").await;
        assert_eq!(league.delivered().await.len(), 1);
        assert_eq!(
            league.inbox(&game).await,
            json!([["DIRECT_MESSAGE"], false])
        );
    }
}

#[tokio::test]
async fn a_users_channel_is_opened_once_and_again_only_when_it_is_gone() {
    let league = League::start(None).await;
    for _ in 0..2 {
        league.challenge("PUBLIC").await;
        assert_eq!(league.delivered().await.len(), 1);
    }
    assert_eq!(league.discord.seen().channels_opened, 1);
    let stored = league
        .server
        .rows("SELECT direct_channel_id FROM discord_accounts")
        .await;
    assert_eq!(stored.each("/direct_channel_id"), ["977"]);

    for failure in [
        (404, json!({ "code": 10003 })),
        (403, json!({ "code": 50001 })),
    ] {
        league.discord.seen().failures.push_back(failure);
        league.challenge("PUBLIC").await;
        assert_eq!(league.delivered().await.len(), 1);
    }
    assert_eq!(league.discord.seen().channels_opened, 3);
}

#[tokio::test]
async fn only_a_webhook_that_is_gone_is_turned_off() {
    let league = league_with_webhook().await;
    league.choose(json!(["LEAGUE_WEBHOOK"])).await;
    for (status, code, expected) in [
        (400, 50035, "SET"),
        (403, 50013, "SET"),
        (400, 200_000, "SET"),
        (401, 0, "REFUSED"),
        (404, 0, "REFUSED"),
        (400, 10015, "REFUSED"),
        (400, 50027, "REFUSED"),
    ] {
        league
            .discord
            .seen()
            .failures
            .push_back((status, json!({ "code": code })));
        league.challenge("PUBLIC").await;
        assert_eq!(league.delivered().await, [""; 0]);
        assert_eq!(webhook_status(&league).await, expected, "{status} {code}");
        league
            .set_webhook(&league.home, &league.discord.webhook())
            .await
            .ok();
    }
}

#[tokio::test]
async fn retry_after_is_obeyed_without_a_body() {
    for status in [429, 503] {
        let league = League::start(None).await;
        league
            .discord
            .seen()
            .failures
            .push_back((status, json!("Come back later")));
        league
            .discord
            .seen()
            .headers
            .push_back(vec![("retry-after", "1800")]);
        challenge_is_put_off(&league, 1).await;
        challenge_is_put_off(&league, 2).await;
        assert_eq!(league.discord.seen().attempts, 1);
    }
}

#[tokio::test]
async fn a_channel_whose_limit_is_used_up_waits_and_holds_up_no_other() {
    let league = league_with_webhook().await;
    let used_up = vec![
        ("x-ratelimit-remaining", "0"),
        ("x-ratelimit-reset-after", "1800.5"),
    ];
    league.discord.seen().headers.push_back(used_up);
    league.challenge("PUBLIC").await;
    assert_eq!(league.delivered().await.len(), 1);
    challenge_is_put_off(&league, 1).await;
    assert_eq!(league.discord.seen().attempts, 1);

    league.discord.link(&league.home, "88").await;
    let input = json!({ "deckId": league.away.deck, "opponentTeamId": league.home.team, "mode": "ASYNC", "visibility": "PUBLIC" });
    league.away.call("Challenge", input).await.ok();
    let message = eventually("another user's message is sent", async || {
        let due = "UPDATE apalis.jobs SET run_at = now() WHERE status = 'Pending'";
        league.server.sql(due).await.unwrap();
        league.discord.seen().messages.pop()
    });
    assert_eq!(message.await["to"], "88");
}

#[tokio::test]
async fn a_burst_waits_out_short_limits_without_failing_a_job() {
    let league = league_with_webhook().await;
    league.choose(json!(["LEAGUE_WEBHOOK"])).await;
    for _ in 0..3 {
        let used_up = vec![
            ("x-ratelimit-remaining", "0"),
            ("x-ratelimit-reset-after", "0.2"),
        ];
        league.discord.seen().headers.push_back(used_up);
        league.challenge("PUBLIC").await;
    }
    league.server.queue_rests().await;
    league.server.hasten_jobs(TimeDelta::seconds(15)).await;
    assert_eq!(league.delivered().await.len(), 3);
    let jobs = "SELECT attempts FROM apalis.jobs WHERE job_type = 'send_notification'";
    assert_eq!(league.server.rows(jobs).await.each("/attempts"), [1, 1, 1]);
}
