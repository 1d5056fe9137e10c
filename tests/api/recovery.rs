//! Passwords and email addresses, through a real SMTP server.

use chrono::TimeDelta;

use crate::support::*;

const NEW_PASSWORD: &str = "another long password";

async fn start() -> (Server, Mailbox) {
    let mailbox = Mailbox::start().await;
    let server = Server::start_with(|setup| setup.service.mailer = mailbox.mailer()).await;
    server.run(Workers::Queues).await;
    (server, mailbox)
}

async fn sign_in(server: &Server, login: &str, password: &str) -> Reply {
    let input = json!({ "login": login, "password": password });
    server
        .stranger()
        .mutate("accountSignIn", input, "session { accessToken }")
        .await
}

async fn ask_for_reset(server: &Server, email: &str) -> Reply {
    server
        .stranger()
        .mutate(
            "passwordResetRequest",
            json!({ "email": email }),
            "isRequested",
        )
        .await
}

async fn reset(server: &Server, token: &str, password: &str) -> Reply {
    let input = json!({ "token": token, "newPassword": password });
    server
        .stranger()
        .mutate(
            "passwordReset",
            input,
            "session { viewer { username isEmailConfirmed discord { username } } }",
        )
        .await
}

#[tokio::test]
async fn a_reset_link_works_once_and_ends_every_session() {
    let (server, mut mailbox) = start().await;
    let fox = server.register("fox").await;
    let mut socket = fox.socket().await;
    server
        .sql("INSERT INTO discord_accounts SELECT id, '1', 'intruder' FROM users")
        .await
        .unwrap();
    assert_eq!(
        ask_for_reset(&server, "unknown@example.com").await.ok(),
        ask_for_reset(&server, "FOX@example.com").await.ok()
    );
    let earlier = mailbox.token_for("fox@example.com").await;
    ask_for_reset(&server, "fox@example.com").await.ok();
    let token = mailbox.token_for("fox@example.com").await;
    let stored = server
        .rows(
            "SELECT tickets::text FROM tickets UNION SELECT encode(job, 'escape') FROM apalis.jobs",
        )
        .await;
    assert!(!stored.to_string().contains(&token));

    assert_eq!(
        reset(&server, &token, "password").await.refusal(),
        "WEAK_PASSWORD at newPassword"
    );
    let viewer = reset(&server, &token, NEW_PASSWORD).await.ok()["session"]["viewer"].take();
    assert_eq!(
        viewer,
        json!({ "username": "fox", "isEmailConfirmed": true, "discord": null })
    );
    for token in [token, earlier] {
        assert_eq!(
            reset(&server, &token, PASSWORD).await.refusal(),
            "INVALID_TOKEN at token"
        );
    }
    assert_eq!(socket.receive().await, json!({ "closed": 4403 }));
    assert_eq!(
        sign_in(&server, "fox", PASSWORD).await.refusal(),
        "INVALID_CREDENTIALS"
    );
    sign_in(&server, "fox", NEW_PASSWORD).await.ok();
}

#[tokio::test]
async fn a_reset_link_lasts_an_hour_and_is_good_for_nothing_else() {
    let (server, mut mailbox) = start().await;
    let fox = server.register("fox").await;
    ask_for_reset(&server, "fox@example.com").await.ok();
    let token = mailbox.token_for("fox@example.com").await;
    assert_eq!(
        fox.mutate("emailConfirm", json!({ "token": token }), "email")
            .await
            .refusal(),
        "INVALID_TOKEN at token"
    );
    server.clock.advance(TimeDelta::hours(1));
    assert_eq!(
        reset(&server, &token, NEW_PASSWORD).await.refusal(),
        "INVALID_TOKEN at token"
    );
}

#[tokio::test]
async fn a_letter_that_is_put_off_is_sent_again_and_one_that_is_refused_is_not() {
    let (server, mut mailbox) = start().await;
    for name in ["nobody", "busy"] {
        server.register(name).await;
        ask_for_reset(&server, &format!("{name}@example.com"))
            .await
            .ok();
    }
    reset(
        &server,
        &mailbox.token_for("busy@example.com").await,
        NEW_PASSWORD,
    )
    .await
    .ok();
    server.queue_rests().await;
    let attempts = server
        .rows("SELECT attempts FROM apalis.jobs WHERE job_type = 'mail_password_reset' ORDER BY 1")
        .await;
    assert_eq!(attempts.each("/attempts"), [1, 2]);

    assert_eq!(
        ask_for_reset(&Server::start().await, "fox@example.com")
            .await
            .refusal(),
        "FEATURE_DISABLED"
    );
}

#[tokio::test]
async fn changing_the_password_needs_the_old_one_and_ends_the_other_sessions() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let other =
        fox.with_token(&sign_in(&server, "fox", PASSWORD).await.ok()["session"]["accessToken"]);
    let change = async |current: Option<&str>| {
        fox.mutate(
            "passwordChange",
            json!({ "currentPassword": current, "newPassword": NEW_PASSWORD }),
            "viewer { id }",
        )
        .await
    };
    for wrong in [None, Some("a guess")] {
        assert_eq!(
            change(wrong).await.refusal(),
            "INVALID_CREDENTIALS at currentPassword"
        );
    }
    change(Some(PASSWORD)).await.ok();
    fox.call("Home", json!({})).await.ok();
    assert_eq!(
        other.call("Home", json!({})).await.refusal(),
        "!UNAUTHENTICATED"
    );
    sign_in(&server, "fox", NEW_PASSWORD).await.ok();
}

#[tokio::test]
async fn a_new_address_needs_the_password_and_counts_once_it_is_confirmed() {
    let (server, mut mailbox) = start().await;
    let fox = server.register("fox").await;
    let _owl = server.register("owl").await;
    let ask = async |email: &str, password: &str| {
        let input = json!({ "email": email, "password": password });
        fox.mutate(
            "emailConfirmationRequest",
            input,
            "viewer { email pendingEmail }",
        )
        .await
    };
    assert_eq!(
        ask("den@example.com", "a guess").await.refusal(),
        "INVALID_CREDENTIALS at password"
    );
    assert_eq!(
        ask("owl@example.com", PASSWORD).await.refusal(),
        "EMAIL_EXISTS at email"
    );
    ask("typo@example.com", PASSWORD).await.ok();
    let mistaken = mailbox.token_for("typo@example.com").await;
    assert_eq!(
        ask("Den@example.com", PASSWORD).await.ok()["viewer"],
        json!({ "email": "fox@example.com", "pendingEmail": "den@example.com" })
    );
    let token = mailbox.token_for("den@example.com").await;
    ask_for_reset(&server, "fox@example.com").await.ok();
    let to_the_old_address = mailbox.token_for("fox@example.com").await;

    let confirm = async |token| {
        server
            .stranger()
            .mutate("emailConfirm", json!({ "token": token }), "email")
            .await
    };
    assert_eq!(confirm(mistaken).await.refusal(), "INVALID_TOKEN at token");
    assert_eq!(confirm(token).await.ok()["email"], "den@example.com");
    assert_eq!(
        reset(&server, &to_the_old_address, NEW_PASSWORD)
            .await
            .refusal(),
        "INVALID_TOKEN at token"
    );
    sign_in(&server, "den@example.com", PASSWORD).await.ok();
}
