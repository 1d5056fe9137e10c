use chrono::TimeDelta;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use reqwest::Method;
use service::platform::rate_limits::{Limit, RateLimits};

use crate::support::*;

const SIGN_IN: &str =
    r#"accountSignIn(input: { login: "fox", password: "a guess" }) { session { accessToken } }"#;
/// This mutation counts as a sign-in, but hashes no password.
const CONFIRM: &str = r#"emailConfirm(input: { token: "a guess" }) { email }"#;
const SIGN_OUT: &str = r#"accountSignOut(input: { refreshToken: "" }) { isSignedOut }"#;

fn limited(setup: &mut Setup) {
    setup.service.rate_limits = RateLimits::On;
}

fn aliased(field: &str, times: u64) -> Value {
    let aliases = (0..times).map(|number| format!("a{number}: {field} "));
    json!({ "query": format!("mutation {{ {} }}", aliases.collect::<String>()) })
}

fn most(limit: Limit) -> u64 {
    limit.allowance().0
}

async fn status(client: &Client, body: Value, forwarded_for: &str) -> u16 {
    let request = client
        .request(Method::POST, "")
        .header("x-forwarded-for", forwarded_for);
    request.json(&body).send().await.unwrap().status().as_u16()
}

#[tokio::test]
async fn aliases_do_not_get_round_the_limits_on_signing_in_and_registering() {
    let server = Server::start_with(limited).await;
    let client = server.stranger();
    let before = server.snapshot().await;
    let register = r#"accountRegister(input: { email: "a@example.com", username: "fox", password: "a long one" }) { session { accessToken } }"#;
    for body in [
        aliased(SIGN_IN, most(Limit::SignInsByAddress) + 1),
        aliased(register, most(Limit::RegistrationsByAddress) + 1),
    ] {
        assert_eq!(status(&client, body.clone(), "").await, 429);
        assert_eq!(client.events(body.clone()).await.status(), 429);
        assert_eq!(
            client.socket().await.start(body).await.error().await,
            "RATE_LIMITED"
        );
    }
    assert_eq!(server.snapshot().await, before);
    client.query("{ leagues { slug } }", json!({})).await.ok();
}

#[tokio::test]
async fn retry_after_tells_the_very_second() {
    let server = Server::start_with(limited).await;
    let client = server.stranger();
    assert_eq!(
        status(&client, aliased(CONFIRM, most(Limit::SignInsByAddress)), "").await,
        200
    );
    let refused = client
        .request(Method::POST, "")
        .json(&aliased(SIGN_IN, 1))
        .send()
        .await
        .unwrap();
    let wait: i64 = refused.headers()["retry-after"]
        .to_str()
        .unwrap()
        .parse()
        .unwrap();
    let error = refused.json::<Value>().await.unwrap()["errors"][0].take();
    assert_eq!(
        error["extensions"],
        json!({ "code": "RATE_LIMITED", "retryAfter": wait })
    );

    for (seconds, expected) in [(wait - 1, 429), (1, 200)] {
        server.clock.advance(TimeDelta::seconds(seconds));
        assert_eq!(status(&client, aliased(SIGN_IN, 1), "").await, expected);
    }
}

#[tokio::test]
async fn a_forwarded_address_is_believed_only_from_a_trusted_proxy() {
    let all = || aliased(CONFIRM, most(Limit::SignInsByAddress));
    let direct = Server::start_with(limited).await;
    assert_eq!(status(&direct.stranger(), all(), "192.0.2.1").await, 200);
    assert_eq!(
        status(&direct.stranger(), aliased(CONFIRM, 1), "192.0.2.2").await,
        429
    );

    let proxied = direct.sibling_with(|setup| {
        limited(setup);
        setup.api.trusted_proxies = ["127.0.0.0/8", "10.0.0.0/8"]
            .map(|network| network.parse().unwrap())
            .into();
    });
    let proxied = proxied.await;
    for (forwarded_for, expected) in [
        ("192.0.2.1", 200),
        ("192.0.2.2", 200),
        // A client put the first address there itself.
        ("192.0.2.3, 192.0.2.1, 10.0.0.7", 429),
        ("2001:db8::1", 200),
        ("[2001:db8::2]:443", 429),
    ] {
        assert_eq!(
            status(&proxied.stranger(), all(), forwarded_for).await,
            expected,
            "{forwarded_for}"
        );
    }
}

#[tokio::test]
async fn guesses_at_one_login_are_limited_across_addresses() {
    let server = Server::start_with(limited).await;
    server.register("fox").await;
    let (an_address, window) = Limit::SignInsByAddress.allowance();
    assert!(
        an_address * 3600 / window < most(Limit::SignInsByLogin),
        "one address could lock anyone out"
    );
    let elsewhere = service::platform::rate_limits::spend(
        &server.app,
        Limit::SignInsByLogin,
        "fox",
        most(Limit::SignInsByLogin),
    );
    elsewhere.await.unwrap();
    for (login, refusal) in [("FOX", "!RATE_LIMITED"), ("fox@example.com", "")] {
        let input = json!({ "login": login, "password": PASSWORD });
        assert_eq!(
            server
                .stranger()
                .mutate("accountSignIn", input, "")
                .await
                .refusal(),
            refusal
        );
    }
}

#[tokio::test]
async fn a_user_has_an_allowance_of_their_own_and_so_has_their_address() {
    let server = Server::start_with(limited).await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let burst = || aliased(SIGN_OUT, 750);
    let mut statuses = Vec::new();
    for _ in 0..=most(Limit::RequestsByUser) / 750 {
        statuses.push(status(&fox, burst(), "").await);
    }
    assert_eq!(statuses, [200, 200, 200, 200, 429]);
    assert_eq!(fox.call("Home", json!({})).await.refusal(), "!RATE_LIMITED");
    owl.call("Home", json!({})).await.ok();

    let rest = service::platform::rate_limits::spend(
        &server.app,
        Limit::RequestsByAddress,
        "127.0.0.1/32",
        most(Limit::RequestsByAddress),
    );
    rest.await.unwrap_err();
    assert_eq!(owl.call("Home", json!({})).await.refusal(), "!RATE_LIMITED");
    assert_eq!(owl.route("/healthz").send().await.unwrap().status(), 200);
}

#[tokio::test]
async fn games_against_the_computer_in_no_time_at_all_are_within_the_limits() {
    let server = Server::start_with(limited).await;
    let fox = server.register("fox").await;
    for _ in 0..3 {
        let id = fox
            .call("PlayComputer", json!({ "deckId": fox.deck }))
            .await
            .ok()["game"]["id"]
            .take();
        let game = Match {
            home: fox.clone(),
            away: fox.clone(),
            id,
        };
        assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");
    }
}

#[tokio::test]
async fn nodes_share_their_counts_through_redis_and_keep_their_own_without_it() {
    let redis = Redis::start().await;
    let base = Server::start().await;
    let shared = |setup: &mut Setup| {
        limited(setup);
        setup.service.redis = Some(redis.client.clone());
    };
    let near = base.sibling_with(shared).await;
    let far = base.sibling_with(shared).await;
    let over_half = || aliased(CONFIRM, most(Limit::SignInsByAddress) / 2 + 1);
    // A node that Redis is slow to answer counts alone for a while, so this may take several windows.
    eventually("one node refuses on the other's count", async || {
        base.clock.advance(TimeDelta::minutes(5));
        assert_eq!(status(&near.stranger(), over_half(), "").await, 200);
        (status(&far.stranger(), over_half(), "").await == 429).then_some(())
    })
    .await;

    drop(redis);
    base.clock.advance(TimeDelta::minutes(5));
    for expected in [200, 429] {
        assert_eq!(status(&far.stranger(), over_half(), "").await, expected);
    }
}

#[tokio::test]
async fn an_address_may_hold_so_many_sockets() {
    let server = Server::start_with(limited).await;
    let client = server.stranger();
    let mut sockets = Vec::new();
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, hard.min(10_000).max(soft), hard).unwrap();
    for _ in 0..500 {
        sockets.push(client.socket().await);
    }
    assert_eq!(
        Socket::try_open(&client).await.err().unwrap().to_string(),
        "HTTP error: 429 Too Many Requests"
    );
    sockets.pop();
    eventually("a place comes free", async || {
        Socket::try_open(&client).await.ok()
    })
    .await;
}
