//! How leagues and their cards look, and how the shipped files reach a database.

use service::ImageHosts;

use crate::support::*;

const PICTURE: &str = "https://images.example.com/a.png";

async fn themes(client: &Client) -> Value {
    let query = "{ leagues { version theme { primaryColor accentColor logoUrl } } }";
    client.query(query, json!({})).await.ok()
}

#[tokio::test]
async fn each_league_has_its_colours_and_the_default_one_takes_newcomers() {
    let server = Server::start().await;
    assert_eq!(
        themes(&server.stranger()).await.each("/theme"),
        [
            json!({ "primaryColor": "#1d4a35", "accentColor": "#e9c46a", "logoUrl": null }),
            json!({ "primaryColor": "#14305a", "accentColor": "#f5b83d", "logoUrl": null }),
        ]
    );
    let info = server
        .stranger()
        .query("{ serverInfo { defaultLeague { id } } }", json!({}))
        .await
        .ok();
    let input = json!({ "email": "fox@example.com", "username": "fox", "password": PASSWORD });
    let fields = "session { viewer { teams { league { id } } } }";
    let joined = server
        .stranger()
        .mutate("accountRegister", input, fields)
        .await
        .ok();
    assert_eq!(
        joined["session"]["viewer"]["teams"][0]["league"],
        info["defaultLeague"]
    );
}

#[tokio::test]
async fn an_image_is_shown_only_from_a_host_that_the_operator_allows() {
    let server = Server::start().await;
    server
        .amend_league("[theme]", &format!("[theme]\nlogo = \"{PICTURE}\""))
        .await;
    let illustrate =
        format!("UPDATE card_templates SET card = card || '{{\"image\": \"{PICTURE}\"}}'");
    server.sql(&illustrate).await.unwrap();
    let game = Match::live(&server.stranger()).await;
    let query = "query ($game: ID!) {
        league(slug: \"dynasty\") { theme { logoUrl } cardSet { templates(first: 1) { nodes { imageUrl } } } }
        game(id: $game) { home { roster { card { imageUrl } } } }
    }";

    for (hosts, expected) in [
        (&[][..], json!(null)),
        (
            &[
                "example.com",
                "http://images.example.com",
                "images.example.com:8443",
            ],
            json!(null),
        ),
        (&["example.com", "images.example.com"], json!(PICTURE)),
    ] {
        let hosts = ImageHosts(hosts.iter().map(|host| host.parse().unwrap()).collect());
        let node = server
            .sibling_with(|setup| setup.service.image_hosts = hosts)
            .await;
        let reply = node
            .stranger()
            .query(query, json!({ "game": game.id }))
            .await
            .0;
        for place in [
            "/data/league/theme/logoUrl",
            "/data/league/cardSet/templates/nodes/0/imageUrl",
            "/data/game/home/roster/0/card/imageUrl",
        ] {
            assert_eq!(reply.pointer(place), Some(&expected), "{place} in {reply}");
        }
    }
}

#[tokio::test]
async fn a_league_takes_a_newer_release_s_file_unless_it_has_been_edited() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    // Both leagues as an older release shipped them, and `classic` edited since.
    let recolour = async |from: &str, to: &str| {
        let update = format!(
            "ALTER TABLE league_versions DISABLE TRIGGER append_only;
             ALTER TABLE league_rules DISABLE TRIGGER append_only;
             UPDATE league_versions SET source = replace(source, '{from}', '{to}');
             UPDATE league_rules SET rules = replace(rules, '{from}', '{to}')"
        );
        server.sql(&update).await.unwrap();
    };
    recolour("#f5b83d", "#000001").await;
    recolour("#e9c46a", "#000002").await;
    let older = "UPDATE leagues SET shipped_digest = sha256(convert_to(source, 'UTF8'))
        FROM league_versions WHERE league_id = leagues.id";
    server.sql(older).await.unwrap();
    recolour("#000002", "#000003").await;

    tokio::join!(server.prepare(), server.prepare());
    server.prepare().await;
    let leagues = themes(&server.stranger()).await;
    assert_eq!(leagues.each("/theme/accentColor"), ["#000003", "#f5b83d"]);
    assert_eq!(leagues.each("/version"), [1, 2]);
    assert_eq!(game.play_plainly(3).await["status"], "ACTIVE");
}

#[tokio::test]
async fn a_league_keeps_its_file_if_a_newer_release_s_would_play_by_other_rules() {
    let server = Server::start().await;
    server
        .amend_league("misplays = true", "misplays = false")
        .await;
    let older = "UPDATE leagues SET shipped_digest = sha256(convert_to(source, 'UTF8'))
        FROM league_versions WHERE league_id = leagues.id";
    server.sql(older).await.unwrap();
    server.prepare().await;
    assert_eq!(themes(&server.stranger()).await.each("/version"), [1, 1]);
}
