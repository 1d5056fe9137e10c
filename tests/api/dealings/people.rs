use super::{news, player_on, working_server};
use crate::{card_import::files, support::*};

const GM: &str = "100000000000000001";

async fn appointments(user: &Client) -> Vec<Value> {
    let viewer = user
        .query("{ viewer { appointments { name } } }", json!({}))
        .await
        .ok();
    viewer["appointments"].each("/name")
}

async fn answer(user: &Client, team: &Value, is_accepted: bool) -> Reply {
    let input = json!({ "teamId": team, "isAccepted": is_accepted });
    user.mutate("managerAppointmentAnswer", input, "").await
}

async fn managers(client: &Client, team: &Value) -> Vec<Value> {
    client.read(team, "Team", "managers { username }").await["managers"].each("/username")
}

#[tokio::test]
async fn a_team_hears_of_each_grant_and_of_cards_that_are_moved() {
    let server = working_server().await;
    let boss = server.commissioner_of("dynasty").await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let card = server.card(&fox).await;
    let coins = json!({ "teamId": fox.team, "amount": 1, "idempotencyKey": "once" });
    boss.mutate_with_reason("coinsGrant", coins.clone(), "")
        .await
        .ok();
    boss.mutate_with_reason("coinsGrant", coins, "").await.ok();
    let packs = json!({ "teamId": fox.team, "kind": "PREMIUM", "count": 2 });
    boss.mutate_with_reason("packsGrant", packs, "").await.ok();
    boss.mutate_with_reason(
        "cardsMove",
        json!({ "teamId": owl.team, "cardIds": [card] }),
        "",
    )
    .await
    .ok();

    assert_eq!(
        news(&server, &fox, "GRANT").await,
        [
            "A commissioner gave fox 1 coin.",
            "A commissioner gave fox 2 premium packs."
        ]
    );
    let moved = format!(
        "A commissioner moved {} from fox to owl.",
        player_on(&fox, &card).await
    );
    for manager in [&fox, &owl] {
        assert_eq!(news(&server, manager, "CARD_MOVED").await, [moved.as_str()]);
    }
}

#[tokio::test]
async fn gms_hear_of_being_made_and_removed_and_may_refuse() {
    let server = working_server().await;
    let boss = server.commissioner_of("dynasty").await;
    let fox = server.register("fox").await;
    let heir = server.register("heir").await;
    let other = server.register("other").await;
    let name = async |usernames: &[&str]| {
        let input = json!({ "teamId": fox.team, "usernames": usernames });
        boss.mutate_with_reason("teamManagersReplace", input, "")
            .await
            .ok()
    };
    let made = ["You have been made a GM of fox in Dynasty. You can refuse."];
    let removed = ["You have been removed as a GM of fox in Dynasty."];

    name(&["fox", "heir"]).await;
    assert_eq!(news(&server, &heir, "MANAGER_CHANGED").await, made);
    assert_eq!(news(&server, &fox, "MANAGER_CHANGED").await, [""; 0]);
    assert_eq!(appointments(&heir).await, ["fox"]);
    assert_eq!(
        answer(&fox, &fox.team, false).await.refusal(),
        "INVITATION_NOT_FOUND at teamId"
    );
    answer(&heir, &fox.team, false).await.ok();
    assert_eq!(managers(&fox, &fox.team).await, ["fox"]);
    assert_eq!(
        news(&server, &boss, "MANAGER_CHANGED").await,
        ["heir has refused to be a GM of fox in Dynasty."]
    );

    name(&["heir", "other"]).await;
    assert_eq!(news(&server, &fox, "MANAGER_CHANGED").await, removed);
    answer(&heir, &fox.team, true).await.ok();
    assert!(appointments(&heir).await.is_empty());
    let other_id = other.query("{ viewer { id } }", json!({})).await.ok()["id"].take();
    heir.mutate(
        "managerRemove",
        json!({ "teamId": fox.team, "userId": other_id }),
        "",
    )
    .await
    .ok();
    assert_eq!(news(&server, &other, "MANAGER_CHANGED").await, removed);
    assert!(appointments(&other).await.is_empty());
    assert_eq!(managers(&fox, &fox.team).await, ["heir"]);
}

#[tokio::test]
async fn a_refusal_outlasts_the_next_import_and_leaves_room_for_a_team_of_one_s_own() {
    let discord = Discord::start().await;
    let server = Server::start_with(|setup| setup.service.discord = discord.settings()).await;
    server.run(Workers::Queues).await;
    let boss = server.commissioner_of("dynasty").await;
    let import = async || {
        let sheet = files("teams.csv", format!("Team,Discord ID\nHerons,{GM}\n"));
        boss.mutate_league("leagueImport", json!({ "files": sheet }), "")
            .await
            .ok()
    };
    import().await;
    let (gm, _) = discord.sign_in(&server.stranger(), GM).await;
    assert_eq!(
        news(&server, &gm, "MANAGER_CHANGED").await,
        ["You have been made a GM of Herons in Dynasty. You can refuse."]
    );

    answer(&gm, &gm.team, false).await.ok();
    import().await;
    discord.sign_in(&server.stranger(), GM).await;
    assert!(managers(&gm, &gm.team).await.is_empty());
    gm.mutate(
        "teamCreate",
        json!({ "league": "dynasty", "name": "Mine" }),
        "",
    )
    .await
    .ok();
}

#[tokio::test]
async fn a_gm_who_refused_the_service_s_team_gets_it_only_by_asking() {
    let discord = Discord::start().await;
    let service = LeagueService::start().await;
    let server = Server::start_with(|setup| {
        setup.service.discord = discord.settings();
        setup.service.allowed_hosts = vec![service.url.parse().unwrap()];
    })
    .await;
    let boss = server.found(&service.league()).await;
    boss.mutate_league("upstreamKeySet", json!({ "key": LeagueService::KEY }), "")
        .await
        .ok();
    let (gm, _) = discord
        .sign_in(&server.stranger(), &format!("{}1", LeagueService::GM))
        .await;
    let fetch = async |user: &Client| {
        let input = json!({ "leagueId": boss.league, "upstreamId": "1" });
        user.mutate("upstreamTeamSync", input, "team { id }")
            .await
            .ok()["team"]["id"]
            .take()
    };

    let team = fetch(&boss).await;
    assert_eq!(appointments(&gm).await.len(), 1);
    answer(&gm, &team, false).await.ok();
    fetch(&boss).await;
    assert!(managers(&gm, &team).await.is_empty());
    fetch(&gm).await;
    assert_eq!(managers(&gm, &team).await.len(), 1);
}

#[tokio::test]
async fn a_removed_gm_s_share_codes_stop_working() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    server.register("heir").await;
    let private = json!({ "visibility": "PRIVATE" });
    let game = Match::challenge(&server.stranger(), private)
        .await
        .started()
        .await;
    let turn = game.play_plainly(1).await;
    let old_code = game.read("shareCode").await["shareCode"].take();
    let watch = async |code: &Value| {
        let query = format!("{{ game(id: {}, shareCode: {code}) {{ id }} }}", game.id);
        game.home.query(&query, json!({})).await
    };

    let replacement = json!({ "teamId": game.home.team, "usernames": ["heir", "home"] });
    boss.mutate_with_reason("teamManagersReplace", replacement, "")
        .await
        .ok();
    assert_eq!(game.read("shareCode").await["shareCode"], old_code);
    let replacement = json!({ "teamId": game.home.team, "usernames": ["heir"] });
    boss.mutate_with_reason("teamManagersReplace", replacement, "")
        .await
        .ok();
    assert_eq!(watch(&old_code).await.refusal(), "!FORBIDDEN");

    // This node holds a copy of the game from before the removal.
    let orders = json!({ "gameId": game.id, "standingOrders": "WHEN_IT_MATTERS" });
    let fields = "game { status shareCode }";
    let changed = game
        .away
        .mutate("gameStandingOrdersSet", orders, fields)
        .await
        .ok();
    assert_eq!(changed["game"]["status"], turn["status"]);
    assert_eq!(
        watch(&changed["game"]["shareCode"]).await.ok()["id"],
        game.id
    );
}

#[tokio::test]
async fn people_and_teams_are_found_by_part_of_a_name() {
    let server = Server::start().await;
    let fox = server.register("Red_Fox").await;
    for username in ["foxglove", "Fox", "redxfox"] {
        server.register(username).await;
    }
    let gone = server.register("foxtrot").await;
    gone.mutate("accountDelete", json!({ "password": PASSWORD }), "")
        .await
        .ok();
    server
        .sql("UPDATE teams SET name = 'Harbour Cats' WHERE name = 'foxglove'")
        .await
        .unwrap();
    let search = async |client: &Client, part: &str| {
        let query = "query ($part: String!) { userSearch(search: $part) { username } }";
        client.query(query, json!({ "part": part })).await
    };
    let users = async |part: &str| search(&fox, part).await.ok().each("/username");
    let teams = async |part: &str| {
        let query = "query ($part: String) { league(slug: \"dynasty\") { teams(search: $part) { nodes { name } } } }";
        fox.query(query, json!({ "part": part })).await.ok()["teams"]["nodes"].each("/name")
    };

    assert_eq!(
        users(" fOX ").await,
        ["Fox", "foxglove", "Red_Fox", "redxfox"]
    );
    assert_eq!(users("d_f").await, ["Red_Fox"]);
    for nobody in ["", "%", "deleted"] {
        assert!(users(nobody).await.is_empty(), "{nobody}");
    }
    assert_eq!(teams("GLOV").await, ["Harbour Cats"]);
    assert_eq!(teams("bour c").await, ["Harbour Cats"]);
    assert_eq!(teams("d_f").await, ["Red_Fox"]);
    assert_eq!(
        search(&server.stranger(), "fox").await.refusal(),
        "!UNAUTHENTICATED"
    );
    assert_eq!(search(&fox, "a\0").await.refusal(), "!BAD_USER_INPUT");

    let crowd = "INSERT INTO users (id, username, role, xp, level, created_at)
        SELECT gen_random_uuid(), 'fox' || number, 'player', 0, 1, now() FROM generate_series(1, 20) AS number";
    server.sql(crowd).await.unwrap();
    assert_eq!(users("fox").await.len(), 10);
}
