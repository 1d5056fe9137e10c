//! Signing in and out, and the life of a session's tokens.

use super::*;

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
