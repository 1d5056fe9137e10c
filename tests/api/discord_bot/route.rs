//! The interactions route: signatures, time limits, and tying a league to a server.

use ed25519_dalek::SigningKey;
use reqwest::Method;
use sea_orm::ConnectionTrait;

use super::Guild;
use crate::support::*;

const PING: &str = r#"{"type":1}"#;

#[tokio::test]
async fn only_a_fresh_request_that_discord_has_signed_is_answered() {
    let discord = Discord::start().await;
    let server = Server::start_with(|setup| {
        setup.service.discord.url = discord.url.clone();
        setup.service.discord_public_key = Some(Discord::public_key().parse().unwrap());
    })
    .await;
    let user = discord.user(&server, "71");
    assert_eq!(user.send(&json!({ "type": 1 })).await, json!({ "type": 1 }));

    let now = chrono::Utc::now().timestamp();
    let key = Discord::signing_key();
    let other_key = SigningKey::from_bytes(&[8; 32]);
    for (body, key, timestamp, status) in [
        (PING, &other_key, now, 401),
        (PING, &key, now - 600, 401),
        (PING, &key, now + 600, 401),
        (PING, &key, i64::MIN, 401),
        ("nonsense", &other_key, now, 401),
        ("nonsense", &key, now, 400),
        (r#"{"type":2}"#, &key, now, 400),
    ] {
        assert_eq!(
            user.send_signed(body, key, timestamp).await.status(),
            status,
            "{body} at {timestamp}"
        );
    }
    let route = Client::new(server.app.site.route("discord/interactions").as_str());
    for signature in [None, Some("zz"), Some("00")] {
        let request = route
            .request(Method::POST, "")
            .header("x-signature-timestamp", now);
        let request = signature.into_iter().fold(request, |request, text| {
            request.header("x-signature-ed25519", text)
        });
        assert_eq!(request.body(PING).send().await.unwrap().status(), 401);
    }

    let without_key = server.sibling(None).await;
    let refused = discord
        .user(&without_key, "71")
        .send_signed(PING, &key, now)
        .await;
    assert_eq!(refused.status(), 404);
}

#[tokio::test]
async fn a_slow_database_gets_a_deferral_in_time_and_the_answer_afterwards() {
    let guild = Guild::start().await;
    let game = guild.game("ASYNC", "PUBLIC").await;
    let fox = &guild.fox.discord;
    let stranger = guild.stranger();
    let turn = fox.run("games", json!({})).await;
    let before = game.turn().await;

    let blocker = guild.server.begin().await;
    blocker
        .execute_unprepared("LOCK TABLE discord_accounts")
        .await
        .unwrap();
    let press = fox.pressing(&turn, "");
    let strangers_press = stranger.pressing(&turn, "");
    let public = fox.command("scores", json!({}), None);
    let private = fox.command("trades", json!({}), None);
    let typing = fox.command("team", json!({ "team": "o" }), Some("team"));
    let responses = tokio::join!(
        fox.send(&press),
        stranger.send(&strangers_press),
        fox.send(&public),
        fox.send(&private),
        fox.send(&typing),
    );
    assert_eq!(responses.0, json!({ "type": 6 }));
    assert_eq!(responses.1, json!({ "type": 6 }));
    assert_eq!(responses.2, json!({ "type": 5, "data": {} }));
    assert_eq!(responses.3, json!({ "type": 5, "data": { "flags": 64 } }));
    assert_eq!(responses.4, json!({ "type": 8, "data": { "choices": [] } }));
    blocker.rollback().await.unwrap();

    assert!(
        fox.outcome(&press, responses.0)
            .await
            .says("Waiting for owl")
            .is_update
    );
    stranger
        .outcome(&strangers_press, responses.1)
        .await
        .refuses("link this Discord account");
    fox.outcome(&public, responses.2).await.says("owl 0, fox 0");
    fox.outcome(&private, responses.3).await.says("No offer");
    assert_eq!(
        game.turn().await["sequence"].number(),
        before["sequence"].number() + 1
    );
}

#[tokio::test]
async fn only_someone_who_runs_both_the_league_and_the_server_ties_them() {
    let guild = Guild::untied().await;
    let Guild { fox, owl, .. } = &guild;
    let league = fox.site.read_team("league { id }").await["league"]["id"].take();
    let connection = async || {
        let fields = "discord { serverId scoresChannel { channelId name isRefused } transactionsChannel { channelId } }";
        fox.site.read(&league, "League", fields).await["discord"].take()
    };
    let info = fox
        .site
        .query("{ serverInfo { discordInstallUrl } }", json!({}))
        .await
        .ok();
    let scopes = "oauth2/authorize?client_id=42&scope=bot+applications.commands&permissions=19456";
    assert_eq!(
        info["discordInstallUrl"],
        format!("{}{scopes}", guild.discord.url)
    );
    owl.discord
        .run("standings", json!({}))
        .await
        .says("no league yet");

    let arguments = json!({ "league": "dynasty", "scores": "501" });
    let mut owl_as_owner = owl.discord.clone();
    owl_as_owner.manages_server = true;
    owl_as_owner
        .run("setup", arguments.clone())
        .await
        .refuses("No league that you run");
    let mut fox_as_member = fox.discord.clone();
    fox_as_member.manages_server = false;
    fox_as_member
        .run("setup", arguments.clone())
        .await
        .refuses("Manage Server");
    fox.discord
        .in_direct_message()
        .run("setup", arguments.clone())
        .await
        .says("Manage Server");
    assert_eq!(connection().await, Value::Null);

    assert_eq!(
        fox.discord
            .suggestions("setup", "league", "")
            .await
            .each("/value"),
        ["dynasty"]
    );
    fox.discord
        .run("setup", arguments)
        .await
        .says("Live scores: <#501>");
    let scores = json!({ "channelId": "501", "name": "scores", "isRefused": false });
    assert_eq!(
        connection().await,
        json!({ "serverId": "300", "scoresChannel": scores, "transactionsChannel": null })
    );

    guild.server.appoint("fox", Some("classic")).await;
    guild.tie("classic").await;
    assert_eq!(connection().await, Value::Null);
    guild.tie("dynasty").await;
    let input = json!({ "leagueId": league });
    assert_eq!(
        owl.site
            .mutate("leagueDiscordDisconnect", input.clone(), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    fox.site
        .mutate("leagueDiscordDisconnect", input, "")
        .await
        .ok();
    assert_eq!(connection().await, Value::Null);
}
