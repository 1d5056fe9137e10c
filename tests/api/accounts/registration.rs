//! A new user, and the teams that a user founds.

use super::*;

#[tokio::test]
async fn a_new_user_has_a_team_with_coins_cards_and_a_legal_deck() {
    let server = Server::start().await;
    let session = register(&server, "Fox@Example.com", "Fox", PASSWORD)
        .await
        .ok()["session"]
        .take();
    let client = server.stranger().with_token(&session["accessToken"]);

    let viewer = client.call("Home", json!({})).await.ok();
    assert_eq!(
        [&viewer["username"], &viewer["level"], &viewer["xp"]],
        [&json!("Fox"), &json!(1), &json!(0)]
    );
    let [team] = viewer["teams"].list() else {
        panic!("{viewer}")
    };
    assert_eq!(
        [
            &team["coins"],
            &team["rating"],
            &team["league"]["slug"],
            &team["cards"]["totalCount"]
        ],
        [&json!(1000), &json!(1200), &json!("dynasty"), &json!(15)]
    );
    assert_eq!(
        team["cards"]["nodes"].each("/isTradeable"),
        vec![json!(false); 15]
    );
    let points: i64 = team["cards"]["nodes"]
        .each("/template/points")
        .iter()
        .map(Json::number)
        .sum();
    assert_eq!(
        (
            team["decks"].each("/isValid"),
            team["decks"].each("/points")
        ),
        (vec![json!(true)], vec![json!(points)])
    );

    let private = client
        .query("{ viewer { email achievements { key } } }", json!({}))
        .await
        .ok();
    assert_eq!(
        private,
        json!({ "email": "fox@example.com", "achievements": [{ "key": "first_login" }] })
    );
}

#[tokio::test]
async fn the_first_grant_is_in_logs_that_cannot_be_changed() {
    let server = Server::start().await;
    server.register("fox").await;
    let coins = "SELECT source.kind AS source, target.balance, amount, reason FROM ledger_transfers
        JOIN ledger_accounts source ON source.id = from_account_id JOIN ledger_accounts target ON target.id = to_account_id";
    assert_eq!(
        server.rows(coins).await,
        json!([{ "source": "mint", "balance": 1000, "amount": 1000, "reason": "starting_coins" }])
    );
    let owners = "SELECT count(*) FROM cards JOIN card_transfers ON card_id = cards.id AND to_team_id = team_id AND from_team_id IS NULL";
    assert_eq!(server.rows(owners).await, json!([{ "count": 15 }]));

    for (tampering, reason) in [
        ("UPDATE ledger_transfers SET amount = 1", "append-only"),
        ("DELETE FROM card_transfers", "append-only"),
        (
            "UPDATE ledger_accounts SET balance = -1 WHERE kind = 'team'",
            "check constraint",
        ),
    ] {
        assert!(
            server
                .sql(tampering)
                .await
                .unwrap_err()
                .to_string()
                .contains(reason)
        );
    }
}

#[tokio::test]
async fn a_bad_registration_names_every_field_and_stores_nothing() {
    let server = Server::start().await;
    server.register("fox").await;
    let before = server.snapshot().await;
    let megabyte = "x".repeat(1 << 20);
    for (email, username, password, expected) in [
        (
            "FOX@example.com",
            "fOx",
            PASSWORD,
            "EMAIL_EXISTS at email, USERNAME_EXISTS at username",
        ),
        (
            "owl",
            "o",
            "short",
            "INVALID_EMAIL at email, INVALID_USERNAME at username, WEAK_PASSWORD at password",
        ),
        (
            "o\0wl@example.com",
            "ow\0l",
            "pass\0word123",
            "INVALID_EMAIL at email, INVALID_USERNAME at username, INVALID_INPUT at password",
        ),
        (
            "owl@example.com",
            &megabyte,
            PASSWORD,
            "INVALID_USERNAME at username",
        ),
        (
            "owl@example.com",
            "owl",
            &megabyte,
            "INVALID_INPUT at password",
        ),
        (
            "owl@example.com",
            "owl",
            "Password",
            "WEAK_PASSWORD at password",
        ),
    ] {
        assert_eq!(
            register(&server, email, username, password).await.refusal(),
            expected
        );
    }
    for (field, value, expected) in [
        ("league", "no\0such", "LEAGUE_NOT_FOUND at league"),
        ("teamName", &megabyte, "INVALID_INPUT at teamName"),
    ] {
        let input = json!({ "email": "owl@example.com", "username": "owl", "password": PASSWORD, field: value });
        assert_eq!(
            server
                .stranger()
                .mutate("accountRegister", input, "")
                .await
                .refusal(),
            expected
        );
    }
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn of_parallel_registrations_for_one_name_one_is_kept() {
    let server = Server::start().await;
    let emails: Vec<_> = (0..6)
        .map(|number| format!("fox{number}@example.com"))
        .collect();
    let mut refusals: Vec<_> = join_all(
        emails
            .iter()
            .map(|email| register(&server, email, "fox", PASSWORD)),
    )
    .await
    .into_iter()
    .map(Reply::refusal)
    .collect();
    refusals.sort();
    assert_eq!(refusals[0], "");
    assert_eq!(refusals[1..], ["USERNAME_EXISTS at username"; 5]);
    assert_eq!(
        server.rows("SELECT count(*) FROM cards").await,
        json!([{ "count": 15 }])
    );
}

#[tokio::test]
async fn a_user_founds_one_team_in_each_league() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let found = async |league: &str, key: &str| {
        let input = json!({ "league": league, "name": " Old Foxes ", "idempotencyKey": key });
        fox.mutate(
            "teamCreate",
            input,
            "team { id name coins cards { totalCount } decks { isValid lineup { position } } }",
        )
        .await
    };
    let team = found("classic", "first").await.ok()["team"].take();
    assert_eq!(
        [&team["name"], &team["coins"], &team["cards"]["totalCount"]],
        [&json!("Old Foxes"), &json!(1000), &json!(17)]
    );
    assert_eq!(
        [
            &team["decks"][0]["isValid"],
            &team["decks"][0]["lineup"][8]["position"]
        ],
        [&json!(true), &json!("PITCHER")]
    );

    let before = server.snapshot().await;
    assert_eq!(found("classic", "first").await.ok()["team"], team);
    assert_eq!(
        found("classic", "second").await.refusal(),
        "TEAM_EXISTS at league"
    );
    assert_eq!(
        found("dynasty", "first").await.refusal(),
        "IDEMPOTENCY_KEY_REUSED at idempotencyKey"
    );
    assert_eq!(server.snapshot().await, before);
}
