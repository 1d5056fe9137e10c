//! Signing in with Discord, and linking it.

use chrono::TimeDelta;
use reqwest::Method;

use crate::support::*;

const FRONT_END: &str = "https://league.example.com/back";
const VIEWER: &str = "viewer { username email hasPassword discord { snowflake username displayName avatarUrl } teams { name coins } }";

async fn start() -> (Server, Discord) {
    let discord = Discord::start().await;
    let server = Server::start_with(|setup| {
        setup.service.discord = discord.settings();
        setup.service.site.return_urls = vec![FRONT_END.parse().unwrap()];
    });
    (server.await, discord)
}

fn user(snowflake: &str, username: &str) -> Value {
    json!({ "id": snowflake, "username": username, "global_name": null, "avatar": null, "email": null })
}

async fn sign_in(client: &Client, input: Value) -> Reply {
    client
        .mutate(
            "discordSignIn",
            input,
            &format!("session {{ accessToken {VIEWER} }}"),
        )
        .await
}

#[tokio::test]
async fn a_new_user_gets_a_team_and_a_returning_one_all_of_theirs() {
    let (server, discord) = start().await;
    let client = server.stranger();
    let code = discord
        .code(&client, user("80351110224678912", "nelly"))
        .await;
    let session = sign_in(&client, code.clone()).await.ok()["session"].take();
    assert_eq!(
        session["viewer"],
        json!({
            "username": "nelly", "email": null, "hasPassword": false, "teams": [{ "name": "nelly", "coins": 1000 }],
            "discord": { "snowflake": "80351110224678912", "username": "nelly", "displayName": null, "avatarUrl": null },
        })
    );
    assert_eq!(
        sign_in(&client, code).await.refusal(),
        "INVALID_TOKEN at code"
    );

    let second = json!({ "league": "classic", "name": "Second" });
    client
        .with_token(&session["accessToken"])
        .mutate("teamCreate", second, "team { id }")
        .await
        .ok();
    let renamed = json!({ "id": "80351110224678912", "username": "nell", "global_name": "Nell", "avatar": "ab12" });
    let viewer = sign_in(&client, discord.code(&client, renamed).await)
        .await
        .ok()["session"]["viewer"]
        .take();
    assert_eq!(viewer["teams"].each("/name"), ["nelly", "Second"]);
    assert_eq!(
        [&viewer["username"], &viewer["discord"]["displayName"]],
        ["nelly", "Nell"]
    );
}

#[tokio::test]
async fn neither_a_name_nor_an_email_address_leads_to_someone_elses_account() {
    let (server, discord) = start().await;
    let client = server.register("fox").await.client;
    let twin =
        json!({ "id": "1", "username": "fox", "email": "fox@example.com", "verified": true });
    for (user, stem) in [
        (twin, "fox-"),
        (user("2", "@ #"), "manager-"),
        (user("3", "Zoë"), "Zoe"),
    ] {
        let viewer = sign_in(&client, discord.code(&client, user).await)
            .await
            .ok()["session"]["viewer"]
            .take();
        assert!(
            viewer["username"].text().starts_with(stem) && viewer["email"].is_null(),
            "{viewer}"
        );
    }

    let mut input = discord.code(&client, user("4", "owl")).await;
    input["username"] = json!("FOX");
    assert_eq!(
        sign_in(&client, input.clone()).await.refusal(),
        "USERNAME_EXISTS at username"
    );
    input["username"] = json!("barn-owl");
    assert_eq!(
        sign_in(&client, input).await.ok()["session"]["viewer"]["username"],
        "barn-owl"
    );
}

#[tokio::test]
async fn two_first_sign_ins_at_once_make_one_account() {
    let (server, discord) = start().await;
    let client = server.stranger();
    let codes = [
        discord.code(&client, user("7", "owl")).await,
        discord.code(&client, user("7", "owl")).await,
    ];
    for reply in futures_util::future::join_all(codes.map(|code| sign_in(&client, code))).await {
        assert_eq!(reply.ok()["session"]["viewer"]["username"], "owl");
    }
    assert_eq!(server.rows("SELECT FROM teams").await.list().len(), 1);
}

#[tokio::test]
async fn a_sign_in_returns_only_to_an_allowed_url() {
    let (server, discord) = start().await;
    let client = server.stranger();
    let back = discord
        .trip(
            &client,
            &format!("return_to={FRONT_END}?next=lobby"),
            Some(user("1", "owl")),
        )
        .await;
    let code = back
        .as_str()
        .strip_prefix(&format!("{FRONT_END}?next=lobby&code="))
        .unwrap();
    sign_in(&client, json!({ "code": code })).await.ok();

    for url in [
        "https://league.example.com/back/../other",
        "https://league.example.com/backdoor",
        "https://league.example.com.example.net/back",
        "https://league.example.com@example.net/back",
        "http://league.example.com/back",
        "//example.net",
    ] {
        let refused = client
            .route(&format!("/auth/discord?return_to={url}"))
            .send()
            .await
            .unwrap();
        assert_eq!(refused.status(), 400, "{url}");
    }
}

#[tokio::test]
async fn denied_consent_and_a_failing_discord_come_back_as_errors() {
    let (server, discord) = start().await;
    let client = server.stranger();
    assert_eq!(
        discord.trip(&client, "", None).await.query(),
        Some("error=access_denied")
    );
    let nameless = discord
        .trip(
            &client,
            "",
            Some(json!({ "id": "../1", "username": "owl" })),
        )
        .await;
    assert_eq!(
        (nameless.path(), nameless.query()),
        ("/sign-in", Some("error=temporarily_unavailable"))
    );
    assert_eq!(server.rows("SELECT FROM users").await, json!([]));

    let plain = Server::start().await.stranger();
    assert_eq!(
        plain
            .route("/auth/discord")
            .send()
            .await
            .unwrap()
            .text()
            .await
            .unwrap(),
        "This server has no Discord sign-in."
    );
    let info = "{ serverInfo { discordSignInUrl } }";
    assert_eq!(
        plain.query(info, json!({})).await.ok()["discordSignInUrl"],
        Value::Null
    );
    assert_eq!(
        client.query(info, json!({})).await.ok()["discordSignInUrl"],
        client.url.replace("graphql", "auth/discord")
    );
}

#[tokio::test]
async fn a_trip_ends_once_and_in_the_browser_where_it_began() {
    let (server, discord) = start().await;
    let client = server.stranger();
    let come_back = async |callback: &str, cookie: &str| {
        Client::new(callback)
            .request(Method::GET, "")
            .header("cookie", cookie)
            .send()
            .await
            .unwrap()
            .status()
    };
    let (callback, cookie) = discord.consent(&client, "", Some(user("1", "owl"))).await;
    let (other_callback, _) = discord.consent(&client, "", Some(user("2", "fox"))).await;
    assert_eq!(come_back(&other_callback, &cookie).await, 400);
    assert_eq!(
        come_back(&callback, &format!("theme=dark; {cookie}")).await,
        303
    );
    assert_eq!(come_back(&callback, &cookie).await, 400);
}

#[tokio::test]
async fn a_code_needs_its_own_verifier_and_does_not_keep() {
    let (server, discord) = start().await;
    let client = server.stranger();
    let input = discord.code(&client, user("1", "owl")).await;
    let unbound = discord.trip(&client, "", Some(user("1", "owl"))).await;
    for wrong in [
        json!({ "code": input["code"] }),
        json!({ "code": input["code"], "codeVerifier": "another" }),
        json!({ "code": unbound.query_pairs().next().unwrap().1, "codeVerifier": input["codeVerifier"] }),
    ] {
        assert_eq!(
            sign_in(&client, wrong).await.refusal(),
            "INVALID_TOKEN at code"
        );
    }
    server.clock.advance(TimeDelta::minutes(5));
    assert_eq!(
        sign_in(&client, input).await.refusal(),
        "INVALID_TOKEN at code"
    );
}

#[tokio::test]
async fn an_account_links_one_discord_user_and_keeps_a_way_to_sign_in() {
    let (server, discord) = start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    discord.link(&fox, "1").await;
    for (manager, snowflake) in [(&owl, "1"), (&fox, "2")] {
        let mut input = discord.code(manager, user(snowflake, "handle")).await;
        assert_eq!(
            manager
                .mutate("discordLink", input.clone(), VIEWER)
                .await
                .refusal(),
            "INVALID_CREDENTIALS at password"
        );
        input["password"] = json!(PASSWORD);
        assert_eq!(
            manager.mutate("discordLink", input, VIEWER).await.refusal(),
            "DISCORD_ALREADY_LINKED at code"
        );
    }
    let as_one = async || {
        sign_in(
            &server.stranger(),
            discord.code(&owl, user("1", "handle")).await,
        )
        .await
        .ok()["session"]
            .take()
    };
    assert_eq!(as_one().await["viewer"]["username"], "fox");

    assert_eq!(
        fox.mutate("discordUnlink", json!({}), VIEWER)
            .await
            .refusal(),
        "INVALID_CREDENTIALS at password"
    );
    let unlinked = fox
        .mutate("discordUnlink", json!({ "password": PASSWORD }), VIEWER)
        .await
        .ok();
    assert_eq!(unlinked["viewer"]["discord"], Value::Null);

    let newcomer = fox.with_token(&as_one().await["accessToken"]);
    assert_eq!(
        newcomer
            .mutate("discordUnlink", json!({}), VIEWER)
            .await
            .refusal(),
        "PASSWORD_REQUIRED"
    );
    server.clock.advance(TimeDelta::minutes(10));
    let stale = newcomer
        .mutate("passwordChange", json!({ "newPassword": PASSWORD }), VIEWER)
        .await;
    assert_eq!(stale.refusal(), "FRESH_SIGN_IN_REQUIRED");
    let newcomer = fox.with_token(&as_one().await["accessToken"]);
    let changed = newcomer
        .mutate("passwordChange", json!({ "newPassword": PASSWORD }), VIEWER)
        .await
        .ok();
    assert_eq!(
        [
            &changed["viewer"]["username"],
            &changed["viewer"]["hasPassword"]
        ],
        [&json!("handle"), &json!(true)]
    );
}
