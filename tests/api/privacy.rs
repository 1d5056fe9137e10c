use crate::support::*;

#[tokio::test]
async fn a_private_game_is_for_its_managers_alone() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({ "visibility": "PRIVATE" }))
        .await
        .started()
        .await;
    let other = server.register("other").await;
    let id = json!({ "id": game.id, "gameId": game.id });
    let listed = async |client: &Client| {
        let query = "query ($id: ID!) { team(id: $id) { games { totalCount nodes { id } } } }";
        client
            .query(query, json!({ "id": game.home.team }))
            .await
            .ok()["games"]
            .take()
    };

    for (client, code) in [
        (server.stranger(), "UNAUTHENTICATED"),
        (other.client, "FORBIDDEN"),
    ] {
        let node = client
            .query("query ($id: ID!) { node(id: $id) { id } }", id.clone())
            .await;
        for reply in [
            client.call("Game", id.clone()).await,
            client.call("History", id.clone()).await,
            client.call("Ready", id.clone()).await,
            node,
        ] {
            assert_eq!(reply.refusal(), format!("!{code}"));
        }
        for subscription in ["Watch", "Board"] {
            assert_eq!(
                client
                    .socket()
                    .await
                    .subscribe(subscription, id.clone())
                    .await
                    .error()
                    .await,
                code
            );
        }
        assert_eq!(
            listed(&client).await,
            json!({ "totalCount": 0, "nodes": [] })
        );
    }

    assert_eq!(
        listed(&game.away).await,
        json!({ "totalCount": 1, "nodes": [{ "id": game.id }] })
    );
    assert_eq!(
        game.away
            .socket()
            .await
            .subscribe("Board", id)
            .await
            .next()
            .await,
        Some(game.turn().await)
    );
}

#[tokio::test]
async fn a_teams_coins_and_decks_are_for_its_managers_alone() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let seen = owl.query("{ user(username: \"FOX\") { teams { name coins decks { id } managers { username } } } }", json!({})).await.ok();
    assert_eq!(
        seen["teams"],
        json!([{ "name": "fox", "coins": null, "decks": null, "managers": [{ "username": "fox" }] }])
    );
    for field in ["deck", "node"] {
        assert_eq!(
            owl.query(
                &format!("query ($id: ID!) {{ {field}(id: $id) {{ id }} }}"),
                json!({ "id": fox.deck })
            )
            .await
            .refusal(),
            "!FORBIDDEN"
        );
    }

    let league = owl
        .query(
            "{ league(slug: \"dynasty\") { teams { totalCount nodes { name coins } } } }",
            json!({}),
        )
        .await
        .ok();
    assert_eq!(
        league["teams"],
        json!({ "totalCount": 2, "nodes": [{ "name": "fox", "coins": null }, { "name": "owl", "coins": 1000 }] })
    );
}

#[tokio::test]
async fn a_failure_inside_shows_nothing_of_it() {
    let server = Server::start().await;
    server
        .sql("ALTER TABLE leagues RENAME TO mislaid")
        .await
        .unwrap();
    let reply = server
        .stranger()
        .query("{ leagues { slug } }", json!({}))
        .await
        .0;
    assert_eq!(
        [
            &reply["errors"][0]["message"],
            &reply["errors"][0]["extensions"]["code"]
        ],
        ["Something went wrong on the server.", "INTERNAL"]
    );
}
