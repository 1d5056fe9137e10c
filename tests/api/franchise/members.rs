//! Who joins a founded league and who runs it, and a team's look.

use super::{Franchise, code_in};
use crate::support::{Json, Manager, Server, Value, json};

#[tokio::test]
async fn friends_join_by_the_link_until_it_changes() {
    let (server, league) = Franchise::start(1, 3, &[]).await;
    let link = league.read("joinUrl").await["joinUrl"].take();
    let [fox, owl, late] = [
        server.register("fox").await,
        server.register("owl").await,
        server.register("late").await,
    ];
    let join = async |user: &Manager, code: Option<&str>, team: Option<&Value>| {
        let input = json!({ "leagueId": league.id, "code": code, "teamId": team });
        user.mutate("leagueJoin", input, "team { id isAutopilot }")
            .await
    };
    assert_eq!(
        fox.read(&league.id, "League", "joinUrl").await["joinUrl"],
        Value::Null
    );
    assert_eq!(
        join(&fox, None, None).await.refusal(),
        "INVITATION_REQUIRED at league"
    );
    let query = "query ($code: String!) { leagueByCode(code: $code) { id } }";
    let by_code = server
        .stranger()
        .query(query, json!({ "code": code_in(&link) }))
        .await
        .ok();
    assert_eq!(by_code["id"], league.id);

    let wanted = Some(&league.teams[2]);
    let joined = join(&fox, Some(code_in(&link)), wanted).await.ok();
    assert_eq!(
        joined["team"],
        json!({ "id": wanted, "isAutopilot": false })
    );
    assert_eq!(
        join(&owl, Some(code_in(&link)), wanted).await.refusal(),
        "NO_OPEN_TEAM at teamId"
    );

    league.run("leagueLinkSet", json!({})).await.ok();
    assert_eq!(
        join(&late, Some(code_in(&link)), None).await.refusal(),
        "INVALID_TOKEN at code"
    );

    let link = league.read("joinUrl").await["joinUrl"].take();
    let input = json!({ "leagueId": league.id, "code": code_in(&link), "teamName": "Latecomers" });
    let renamed = late
        .mutate("leagueJoin", input, "team { abbreviation }")
        .await
        .ok();
    assert_eq!(renamed["team"]["abbreviation"], "LAT");

    fox.mutate("leagueLeave", json!({ "leagueId": league.id }), "")
        .await
        .ok();
    assert_eq!(
        fox.read(&league.teams[2], "Team", "isAutopilot").await["isAutopilot"],
        true
    );
}

#[tokio::test]
async fn a_founder_cannot_put_a_stranger_in_the_league() {
    let (server, league) = Franchise::start(1, 2, &[]).await;
    let stranger = server.register("stranger").await;
    let input =
        json!({ "teamId": league.teams[1], "usernames": ["stranger"], "reason": "A friend" });
    league
        .boss()
        .mutate("teamManagersReplace", input, "")
        .await
        .ok();
    let viewer = stranger
        .query("{ viewer { teams { id } invitations { id } } }", json!({}))
        .await
        .ok();
    assert_eq!(viewer["teams"], json!([{ "id": stranger.team }]));
    assert_eq!(viewer["invitations"].each("/id"), [league.teams[1].clone()]);

    let name = json!({ "username": "stranger", "isCommissioner": true });
    assert_eq!(
        league.run("leagueCommissionerSet", name).await.refusal(),
        "INVALID_INPUT at username"
    );
}

#[tokio::test]
async fn commissioners_name_others_but_cannot_remove_the_founder() {
    let (_server, league) = Franchise::start(2, 2, &[]).await;
    let set = async |by: usize, username: &str, is_one: bool| {
        let input =
            json!({ "leagueId": league.id, "username": username, "isCommissioner": is_one });
        league.gms[by]
            .mutate("leagueCommissionerSet", input, "")
            .await
            .refusal()
    };
    assert_eq!(set(1, "gm1", true).await, "!FORBIDDEN");
    assert_eq!(set(0, "gm0", false).await, "INVALID_INPUT at username");
    assert_eq!(set(0, "gm1", true).await, "");
    assert_eq!(set(1, "gm0", false).await, "INVALID_INPUT at username");
    assert_eq!(set(0, "gm0", false).await, "");
    assert_eq!(
        league.read("commissioners { username }").await["commissioners"],
        json!([{ "username": "gm1" }])
    );
}

#[tokio::test]
async fn a_gm_changes_the_teams_look_but_not_its_division() {
    let (_server, league) = Franchise::start(2, 2, &[]).await;
    let gm = &league.gms[1];
    gm.for_team(
        "teamUpdate",
        json!({ "name": "Herons", "abbreviation": "her", "primaryColor": "#102030" }),
    )
    .await
    .ok();
    let team = gm.read_team("name abbreviation primaryColor").await;
    assert_eq!(
        team,
        json!({ "name": "Herons", "abbreviation": "HER", "primaryColor": "#102030" })
    );
    for (input, refusal) in [
        (
            json!({ "abbreviation": "HERONS" }),
            "INVALID_INPUT at abbreviation",
        ),
        (
            json!({ "accentColor": "red; x" }),
            "INVALID_INPUT at accentColor",
        ),
        (
            json!({ "logoUrl": "javascript:void(0)" }),
            "INVALID_INPUT at logoUrl",
        ),
        (
            json!({ "logoUrl": "https://example.com/a.png" }),
            "HOST_NOT_ALLOWED at logoUrl",
        ),
        (json!({ "division": "East" }), "!FORBIDDEN"),
    ] {
        assert_eq!(gm.for_team("teamUpdate", input).await.refusal(), refusal);
    }
}

#[tokio::test]
async fn the_first_admins_link_works_once() {
    let server = Server::start().await;
    let link = service::operating::admin::first_admin::link(&server.app)
        .await
        .unwrap();
    let link = json!(link.unwrap().as_str());
    let claim = async |username: &str, code: &str| {
        let user = server.register(username).await;
        let refusal = user
            .mutate("adminClaim", json!({ "code": code }), "")
            .await
            .refusal();
        (
            refusal,
            user.query("{ viewer { isAdmin } }", json!({})).await.ok()["isAdmin"] == true,
        )
    };
    let refused = ("INVALID_TOKEN at code".to_owned(), false);
    assert_eq!(claim("guesser", "a guess").await, refused);
    assert_eq!(claim("first", code_in(&link)).await, (String::new(), true));
    assert_eq!(claim("second", code_in(&link)).await, refused);
    assert_eq!(
        service::operating::admin::first_admin::link(&server.app)
            .await
            .unwrap(),
        None
    );
}
