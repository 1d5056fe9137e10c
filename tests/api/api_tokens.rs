use chrono::TimeDelta;

use crate::support::*;

/// Makes an API token, and gives a client that uses it and the token's id.
pub async fn tool_of(user: &Client) -> (Client, Value) {
    let created = user
        .mutate(
            "apiTokenCreate",
            json!({ "name": "Sheets" }),
            "created { secret token { id } }",
        )
        .await
        .ok()["created"]
        .take();
    (
        user.with_token(&created["secret"]),
        created["token"]["id"].clone(),
    )
}

async fn username(client: &Client) -> Reply {
    client.query("{ viewer { username } }", json!({})).await
}

#[tokio::test]
async fn a_token_reads_its_users_private_games_and_changes_nothing() {
    let server = Server::start().await;
    let game = Match::challenge(&server.stranger(), json!({ "visibility": "PRIVATE" }))
        .await
        .started()
        .await;
    server.appoint("home", None).await;
    let (tool, _) = tool_of(&game.home).await;
    let before = server.snapshot().await;
    let seen = tool
        .query("{ games { nodes { id shareCode } } }", json!({}))
        .await
        .ok();
    assert_eq!(seen["nodes"], json!([{ "id": game.id, "shareCode": null }]));
    assert_eq!(
        tool.query("{ viewer { email apiTokens { name } } }", json!({}))
            .await
            .ok(),
        json!({ "email": null, "apiTokens": [{ "name": "Sheets" }] })
    );
    assert_eq!(
        tool.query("{ adminLog { totalCount } }", json!({}))
            .await
            .refusal(),
        "!FORBIDDEN"
    );

    assert_eq!(
        tool.mutate("gameConcede", json!({ "gameId": game.id }), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    let mut socket = tool
        .socket()
        .await
        .start(mutation("gameConcede", json!({ "gameId": game.id }), ""))
        .await;
    assert_eq!(
        socket.receive().await["payload"][0]["extensions"]["code"],
        "FORBIDDEN"
    );
    assert_eq!(server.snapshot().await, before);
    assert!(
        !server
            .rows("SELECT api_tokens::text FROM api_tokens")
            .await
            .to_string()
            .contains(&tool.token.unwrap()[10..])
    );
}

#[tokio::test]
async fn a_token_outlasts_a_session_until_it_is_revoked_or_the_password_changes() {
    let server = Server::start().await;
    let mut user = server.register("user").await;
    let other = server.register("other").await;
    let (first, id) = tool_of(&user).await;
    let (second, _) = tool_of(&user).await;
    assert_eq!(
        other
            .mutate("apiTokenRevoke", json!({ "tokenId": id }), "")
            .await
            .refusal(),
        "INVALID_TOKEN at tokenId"
    );
    user.mutate("apiTokenRevoke", json!({ "tokenId": id }), "")
        .await
        .ok();
    assert_eq!(
        first
            .query("{ gameFeed { totalCount } }", json!({}))
            .await
            .refusal(),
        "!UNAUTHENTICATED"
    );

    server.advance(TimeDelta::days(20)).await;
    user.renew().await;
    service::operating::upkeep::clear_expired(&server.app)
        .await
        .unwrap();
    assert_eq!(username(&second).await.ok()["username"], "user");
    user.mutate(
        "passwordChange",
        json!({ "currentPassword": PASSWORD, "newPassword": "another good password" }),
        "",
    )
    .await
    .ok();
    assert_eq!(username(&second).await.refusal(), "!UNAUTHENTICATED");

    for _ in 0..20 {
        tool_of(&user).await;
    }
    assert_eq!(
        user.mutate("apiTokenCreate", json!({ "name": "One more" }), "")
            .await
            .refusal(),
        "LIMIT_REACHED"
    );
}
