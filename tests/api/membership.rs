//! Joining and leaving leagues.

use crate::support::*;

async fn join(user: &Client, league: &Value) -> Reply {
    user.mutate(
        "leagueJoin",
        json!({ "leagueId": league }),
        "team { id coins }",
    )
    .await
}

#[tokio::test]
async fn an_invitation_admits_once_and_whoever_returns_gets_their_old_team() {
    let server = Server::start().await;
    let boss = server
        .found(include_str!("../../examples/league/league.toml"))
        .await;
    let fox = server.register("fox").await;
    server.run(Workers::Queues).await;
    let invite = async || {
        boss.mutate_league("leagueInvite", json!({ "username": "fox" }), "")
            .await
            .ok()
    };
    assert_eq!(
        join(&fox, &boss.league).await.refusal(),
        "INVITATION_REQUIRED at league"
    );
    let by_slug = fox
        .mutate(
            "teamCreate",
            json!({ "league": "river", "name": "Foxes" }),
            "",
        )
        .await;
    assert_eq!(by_slug.refusal(), "INVITATION_REQUIRED at league");

    invite().await;
    boss.mutate_league(
        "leagueInvite",
        json!({ "username": "fox", "withdraw": true }),
        "",
    )
    .await
    .ok();
    assert_eq!(
        join(&fox, &boss.league).await.refusal(),
        "INVITATION_REQUIRED at league"
    );
    let stranger = boss
        .mutate_league("leagueInvite", json!({ "username": "nobody" }), "")
        .await;
    assert_eq!(stranger.refusal(), "USER_NOT_FOUND at username");

    invite().await;
    server.queue_rests().await;
    let inbox = fox
        .query("{ viewer { notifications { nodes { kind } } } }", json!({}))
        .await
        .ok();
    assert!(
        inbox["notifications"]["nodes"]
            .each("/kind")
            .contains(&json!("LEAGUE_INVITATION"))
    );
    let team = join(&fox, &boss.league).await.ok()["team"].take();
    assert_eq!(join(&fox, &boss.league).await.ok()["team"], team);

    fox.mutate("leagueLeave", json!({ "leagueId": boss.league }), "")
        .await
        .ok();
    assert_eq!(
        fox.read(&team["id"], "Team", "coins managers { id }").await,
        json!({ "coins": null, "managers": [] })
    );
    assert_eq!(
        join(&fox, &boss.league).await.refusal(),
        "INVITATION_REQUIRED at league"
    );
    invite().await;
    assert_eq!(join(&fox, &boss.league).await.ok()["team"], team);

    boss.mutate_with_reason(
        "teamManagersReplace",
        json!({ "teamId": team["id"], "discordIds": ["300000000000000001"] }),
        "",
    )
    .await
    .ok();
    invite().await;
    assert_eq!(
        join(&fox, &boss.league).await.refusal(),
        "TEAM_EXISTS at league"
    );
}

#[tokio::test]
async fn a_league_may_require_discord_and_a_newcomer_to_a_closed_server_gets_an_account() {
    let discord = Discord::start().await;
    let server = Server::start_with(|setup| setup.service.discord = discord.settings()).await;
    let boss = server.commissioner_of("dynasty").await;
    boss.apply(&DYNASTY.replace("requires_discord = false", "requires_discord = true"))
        .await
        .ok();
    let register = async |league: Option<&str>| {
        let input = json!({ "email": "fox@example.com", "username": "fox", "password": PASSWORD, "league": league });
        server
            .stranger()
            .mutate(
                "accountRegister",
                input,
                "session { accessToken viewer { teams { id } } }",
            )
            .await
    };
    assert_eq!(
        register(Some("dynasty")).await.refusal(),
        "DISCORD_REQUIRED at league"
    );
    let session = register(None).await.ok()["session"].take();
    assert_eq!(session["viewer"]["teams"], json!([]));
    let fox = Manager {
        client: server.stranger().with_token(&session["accessToken"]),
        ..boss.user.clone()
    };
    assert_eq!(
        join(&fox, &boss.league).await.refusal(),
        "DISCORD_REQUIRED at league"
    );
    discord.link(&fox, "300000000000000001").await;
    assert_eq!(join(&fox, &boss.league).await.ok()["team"]["coins"], 1000);
    assert_eq!(
        discord
            .sign_in(&server.stranger(), "300000000000000002")
            .await
            .1
            .list()
            .len(),
        1
    );
}

#[tokio::test]
async fn an_account_can_be_made_with_no_team_in_any_league() {
    let discord = Discord::start().await;
    let server = Server::start_with(|setup| setup.service.discord = discord.settings()).await;
    let stranger = server.stranger();
    let by_password =
        json!({ "email": "fox@example.com", "username": "fox", "password": PASSWORD });
    let by_discord = discord
        .code(&stranger, json!({ "id": "100", "username": "owl" }))
        .await;
    for (mutation, mut input) in [
        ("accountRegister", by_password),
        ("discordSignIn", by_discord),
    ] {
        input["withoutTeam"] = true.into();
        let made = stranger
            .mutate(mutation, input, "session { viewer { teams { id } } }")
            .await;
        assert_eq!(
            made.ok()["session"]["viewer"]["teams"],
            json!([]),
            "{mutation}"
        );
    }
}
