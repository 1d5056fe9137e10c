use chrono::TimeDelta;
use futures_util::future::join_all;

use crate::support::*;

async fn register(server: &Server, email: &str, username: &str, password: &str) -> Reply {
    server
        .stranger()
        .call(
            "Register",
            json!({ "email": email, "username": username, "password": password }),
        )
        .await
}

async fn sign_in(server: &Server, login: &str, password: &str) -> Reply {
    server
        .stranger()
        .mutate(
            "accountSignIn",
            json!({ "login": login, "password": password }),
            "session { accessToken refreshToken }",
        )
        .await
}

async fn refresh(server: &Server, token: &Value) -> Reply {
    server
        .stranger()
        .mutate(
            "sessionRefresh",
            json!({ "refreshToken": token }),
            "session { accessToken refreshToken }",
        )
        .await
}

async fn who(client: &Client) -> Reply {
    client.query("{ viewer { username } }", json!({})).await
}

#[tokio::test]
async fn a_new_user_has_a_team_with_coins_cards_and_a_legal_deck() {
    let server = Server::start().await;
    let session = register(&server, "Fox@Example.com", "Fox", PASSWORD)
        .await
        .ok()["session"]
        .take();
    let client = server.stranger().with_token(&session["accessToken"]);

    let viewer = client.call("Home", json!({})).await.ok();
    assert_eq!(
        [&viewer["username"], &viewer["level"], &viewer["xp"]],
        [&json!("Fox"), &json!(1), &json!(0)]
    );
    let [team] = viewer["teams"].list() else {
        panic!("{viewer}")
    };
    assert_eq!(
        [
            &team["coins"],
            &team["rating"],
            &team["league"]["slug"],
            &team["cards"]["totalCount"]
        ],
        [&json!(1000), &json!(1200), &json!("dynasty"), &json!(15)]
    );
    assert_eq!(
        team["cards"]["nodes"].each("/isTradeable"),
        vec![json!(false); 15]
    );
    let points: i64 = team["cards"]["nodes"]
        .each("/template/points")
        .iter()
        .map(Json::number)
        .sum();
    assert_eq!(
        (
            team["decks"].each("/isValid"),
            team["decks"].each("/points")
        ),
        (vec![json!(true)], vec![json!(points)])
    );

    let private = client
        .query("{ viewer { email achievements { key } } }", json!({}))
        .await
        .ok();
    assert_eq!(
        private,
        json!({ "email": "fox@example.com", "achievements": [{ "key": "first_login" }] })
    );
}

#[tokio::test]
async fn the_first_grant_is_in_logs_that_cannot_be_changed() {
    let server = Server::start().await;
    server.register("fox").await;
    let coins = "SELECT source.kind AS source, target.balance, amount, reason FROM ledger_transfers
        JOIN ledger_accounts source ON source.id = from_account_id JOIN ledger_accounts target ON target.id = to_account_id";
    assert_eq!(
        server.rows(coins).await,
        json!([{ "source": "mint", "balance": 1000, "amount": 1000, "reason": "starting_coins" }])
    );
    let owners = "SELECT count(*) FROM cards JOIN card_transfers ON card_id = cards.id AND to_team_id = team_id AND from_team_id IS NULL";
    assert_eq!(server.rows(owners).await, json!([{ "count": 15 }]));

    for (tampering, reason) in [
        ("UPDATE ledger_transfers SET amount = 1", "append-only"),
        ("DELETE FROM card_transfers", "append-only"),
        (
            "UPDATE ledger_accounts SET balance = -1 WHERE kind = 'team'",
            "check constraint",
        ),
    ] {
        assert!(
            server
                .sql(tampering)
                .await
                .unwrap_err()
                .to_string()
                .contains(reason)
        );
    }
}

#[tokio::test]
async fn a_bad_registration_names_every_field_and_stores_nothing() {
    let server = Server::start().await;
    server.register("fox").await;
    let before = server.snapshot().await;
    let megabyte = "x".repeat(1 << 20);
    for (email, username, password, expected) in [
        (
            "FOX@example.com",
            "fOx",
            PASSWORD,
            "EMAIL_EXISTS at email, USERNAME_EXISTS at username",
        ),
        (
            "owl",
            "o",
            "short",
            "INVALID_EMAIL at email, INVALID_USERNAME at username, WEAK_PASSWORD at password",
        ),
        (
            "o\0wl@example.com",
            "ow\0l",
            "pass\0word123",
            "INVALID_EMAIL at email, INVALID_USERNAME at username, INVALID_INPUT at password",
        ),
        (
            "owl@example.com",
            &megabyte,
            PASSWORD,
            "INVALID_USERNAME at username",
        ),
        (
            "owl@example.com",
            "owl",
            &megabyte,
            "INVALID_INPUT at password",
        ),
        (
            "owl@example.com",
            "owl",
            "Password",
            "WEAK_PASSWORD at password",
        ),
    ] {
        assert_eq!(
            register(&server, email, username, password).await.refusal(),
            expected
        );
    }
    for (field, value, expected) in [
        ("league", "no\0such", "LEAGUE_NOT_FOUND at league"),
        ("teamName", &megabyte, "INVALID_INPUT at teamName"),
    ] {
        let input = json!({ "email": "owl@example.com", "username": "owl", "password": PASSWORD, field: value });
        assert_eq!(
            server
                .stranger()
                .mutate("accountRegister", input, "")
                .await
                .refusal(),
            expected
        );
    }
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn of_parallel_registrations_for_one_name_one_is_kept() {
    let server = Server::start().await;
    let emails: Vec<_> = (0..6)
        .map(|number| format!("fox{number}@example.com"))
        .collect();
    let mut refusals: Vec<_> = join_all(
        emails
            .iter()
            .map(|email| register(&server, email, "fox", PASSWORD)),
    )
    .await
    .into_iter()
    .map(Reply::refusal)
    .collect();
    refusals.sort();
    assert_eq!(refusals[0], "");
    assert_eq!(refusals[1..], ["USERNAME_EXISTS at username"; 5]);
    assert_eq!(
        server.rows("SELECT count(*) FROM cards").await,
        json!([{ "count": 15 }])
    );
}

#[tokio::test]
async fn signing_in_takes_the_name_or_the_address_and_stores_no_secret() {
    let server = Server::start().await;
    server.register("fox").await;
    for login in ["FOX", "Fox@Example.com"] {
        let session = sign_in(&server, login, PASSWORD).await.ok()["session"].take();
        assert_eq!(
            who(&server.stranger().with_token(&session["accessToken"]))
                .await
                .ok()["username"],
            "fox"
        );
        assert!(
            !server
                .rows("SELECT encode(hash, 'escape') FROM refresh_tokens")
                .await
                .to_string()
                .contains(session["refreshToken"].text())
        );
    }
    for (login, password) in [
        ("fox", "wrong password"),
        ("owl", PASSWORD),
        ("f\0x", PASSWORD),
        ("f\0x@example.com", PASSWORD),
    ] {
        assert_eq!(
            sign_in(&server, login, password).await.refusal(),
            "INVALID_CREDENTIALS"
        );
    }
    assert!(
        server.rows("SELECT password_hash FROM users").await[0]["password_hash"]
            .text()
            .starts_with("$argon2id$")
    );
}

#[tokio::test]
async fn an_access_token_lasts_fifteen_minutes_and_a_refresh_token_thirty_days() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    server.advance(TimeDelta::minutes(14)).await;
    who(&fox).await.ok();
    server.advance(TimeDelta::minutes(1)).await;
    assert_eq!(who(&fox).await.refusal(), "!UNAUTHENTICATED");

    // The expired token in the header is no obstacle.
    let session = fox
        .mutate(
            "sessionRefresh",
            json!({ "refreshToken": fox.refresh_token }),
            "session { accessToken refreshToken }",
        )
        .await
        .ok()["session"]
        .take();
    who(&fox.with_token(&session["accessToken"])).await.ok();
    server.advance(TimeDelta::days(30)).await;
    assert_eq!(
        refresh(&server, &session["refreshToken"]).await.refusal(),
        "INVALID_REFRESH_TOKEN at refreshToken"
    );

    server.run(Workers::Timers).await;
    eventually("the session is cleared", async || {
        server
            .rows("SELECT FROM sessions")
            .await
            .list()
            .is_empty()
            .then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_quick_repeat_of_a_refresh_keeps_the_session_and_a_late_one_ends_it() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let elsewhere = sign_in(&server, "fox", PASSWORD).await.ok()["session"].take();
    let first_tab = refresh(&server, &fox.refresh_token).await.ok()["session"].take();
    server.advance(TimeDelta::seconds(10)).await;
    refresh(&server, &fox.refresh_token).await.ok();
    let latest = refresh(&server, &first_tab["refreshToken"]).await.ok()["session"].take();

    server.advance(TimeDelta::seconds(1)).await;
    for token in [&fox.refresh_token, &latest["refreshToken"]] {
        assert_eq!(
            refresh(&server, token).await.refusal(),
            "INVALID_REFRESH_TOKEN at refreshToken"
        );
    }
    assert_eq!(
        who(&fox.with_token(&latest["accessToken"])).await.refusal(),
        "!UNAUTHENTICATED"
    );
    refresh(&server, &elsewhere["refreshToken"]).await.ok();
}

#[tokio::test]
async fn a_refresh_whose_reply_is_lost_can_be_repeated_however_late() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    for wait in [TimeDelta::seconds(20), TimeDelta::hours(8)] {
        refresh(&server, &fox.refresh_token).await.ok();
        server.advance(wait).await;
    }
    let received = refresh(&server, &fox.refresh_token).await.ok()["session"].take();
    who(&fox.with_token(&received["accessToken"])).await.ok();

    server.advance(TimeDelta::minutes(10)).await;
    refresh(&server, &received["refreshToken"]).await.ok();
}

#[tokio::test]
async fn a_theft_that_passed_for_a_lost_reply_ends_the_session_at_the_owners_next_refresh() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owner = refresh(&server, &fox.refresh_token).await.ok()["session"].take();
    server.advance(TimeDelta::seconds(20)).await;
    let thief = refresh(&server, &fox.refresh_token).await.ok()["session"].take();

    for session in [&owner, &thief] {
        assert_eq!(
            refresh(&server, &session["refreshToken"]).await.refusal(),
            "INVALID_REFRESH_TOKEN at refreshToken"
        );
    }
    assert_eq!(
        who(&fox.with_token(&thief["accessToken"])).await.refusal(),
        "!UNAUTHENTICATED"
    );
}

#[tokio::test]
async fn signing_out_ends_both_tokens() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    for _ in 0..2 {
        assert_eq!(
            fox.mutate(
                "accountSignOut",
                json!({ "refreshToken": fox.refresh_token }),
                "isSignedOut"
            )
            .await
            .ok()["isSignedOut"],
            true
        );
    }
    assert_eq!(who(&fox).await.refusal(), "!UNAUTHENTICATED");
    assert_eq!(
        refresh(&server, &fox.refresh_token).await.refusal(),
        "INVALID_REFRESH_TOKEN at refreshToken"
    );
}

#[tokio::test]
async fn a_token_from_another_server_signs_nobody_in() {
    let server = Server::start().await;
    let other = Server::start().await;
    let token = json!(other.register("fox").await.token);
    for client in [
        server.stranger(),
        server.stranger().with_token(&json!("nonsense")),
        server.stranger().with_token(&token),
    ] {
        assert_eq!(who(&client).await.refusal(), "!UNAUTHENTICATED");
    }
}

#[tokio::test]
async fn a_user_founds_one_team_in_each_league() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let found = async |league: &str, key: &str| {
        let input = json!({ "league": league, "name": " Old Foxes ", "idempotencyKey": key });
        fox.mutate(
            "teamCreate",
            input,
            "team { id name coins cards { totalCount } decks { isValid lineup { position } } }",
        )
        .await
    };
    let team = found("classic", "first").await.ok()["team"].take();
    assert_eq!(
        [&team["name"], &team["coins"], &team["cards"]["totalCount"]],
        [&json!("Old Foxes"), &json!(1000), &json!(17)]
    );
    assert_eq!(
        [
            &team["decks"][0]["isValid"],
            &team["decks"][0]["lineup"][8]["position"]
        ],
        [&json!(true), &json!("PITCHER")]
    );

    let before = server.snapshot().await;
    assert_eq!(found("classic", "first").await.ok()["team"], team);
    assert_eq!(
        found("classic", "second").await.refusal(),
        "TEAM_EXISTS at league"
    );
    assert_eq!(
        found("dynasty", "first").await.refusal(),
        "IDEMPOTENCY_KEY_REUSED at idempotencyKey"
    );
    assert_eq!(server.snapshot().await, before);
}
