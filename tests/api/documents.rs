//! Valid documents that the library would run wrongly, and faulty ones that it would not survive.

use crate::support::*;

#[tokio::test]
async fn a_mutation_selected_twice_under_one_key_runs_once() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let create = format!("gameCreate(input: {{ deckId: {}, mode: VS_AI }})", fox.deck);
    let twice = format!(
        "mutation {{ {create} {{ game {{ status }} }} ...Again }} fragment Again on Mutation {{ {create} {{ userErrors {{ code }} }} }}"
    );
    assert_eq!(
        fox.query(&twice, json!({})).await.ok(),
        json!({ "game": { "status": "ACTIVE" }, "userErrors": [] })
    );

    let conflict = format!(
        "mutation {{ {create} {{ game {{ id }} }} {} {{ game {{ id }} }} }}",
        create.replace("VS_AI", "LIVE")
    );
    assert_eq!(
        fox.query(&conflict, json!({})).await.refusal(),
        "!BAD_REQUEST"
    );
    let skipped =
        format!("mutation {{ __typename ... @skip(if: true) {{ {create} {{ game {{ id }} }} }} }}");
    assert_eq!(fox.query(&skipped, json!({})).await.ok(), "Mutation");
    assert_eq!(server.rows("SELECT FROM games").await.list().len(), 1);
}

#[tokio::test]
async fn a_subscription_has_one_root_field_which_may_be_in_a_fragment() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let field = format!("gameState(gameId: {}) {{ status }}", game.id);
    let start = async |query: String| {
        server
            .stranger()
            .socket()
            .await
            .start(json!({ "query": query }))
            .await
    };
    let mut in_fragment = start(format!(
        "subscription {{ ...Board }} fragment Board on Subscription {{ {field} }}"
    ))
    .await;
    assert_eq!(
        in_fragment.next().await,
        Some(json!({ "status": "ACTIVE" }))
    );
    assert_eq!(
        start(format!("subscription {{ a: {field} b: {field} }}"))
            .await
            .error()
            .await,
        "BAD_REQUEST"
    );
}

#[tokio::test]
async fn faults_in_types_and_fragments_are_named() {
    let server = Server::start().await;
    for (query, message) in [
        (
            r#"query ($names: [Strng!] = ["a"]) { __typename }"#,
            "Unknown type \"Strng\"",
        ),
        ("{ ...Missing }", "Unknown fragment"),
        (
            "{ __typename } fragment Spare on Query { __typename }",
            "never used",
        ),
        (
            "{ ...Wrong } fragment Wrong on Team { id }",
            "cannot be spread here",
        ),
    ] {
        let error = server.stranger().query(query, json!({})).await.0["errors"][0].take();
        assert!(
            error["extensions"]["code"] == "BAD_REQUEST"
                && error["message"].text().contains(message),
            "{error}"
        );
    }
}

#[tokio::test]
async fn a_page_costs_by_its_size_whether_or_not_the_variable_is_given() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let lines =
        "{ batting { player { name } atBats runs hits } pitching { player { name } outs runs } }";
    let query = format!(
        "query ($first: Int) {{ league(slug: \"dynasty\") {{ teams(first: $first) {{ nodes {{
            games(first: $first) {{ nodes {{ id boxScore {{ home {lines} away {lines} }} }} }} }} }} }} }}"
    );
    for variables in [json!({ "first": 1 }), json!({})] {
        assert_eq!(
            server.stranger().query(&query, variables).await.ok()["teams"]["nodes"][0]["games"]["nodes"]
                [0]["id"],
            game.id
        );
    }
    assert_eq!(
        server
            .stranger()
            .query(&query, json!({ "first": 100 }))
            .await
            .refusal(),
        "!QUERY_TOO_COMPLEX"
    );
}

#[tokio::test]
async fn skip_and_include_go_by_a_variables_default() {
    let server = Server::start().await;
    let query = "query ($x: Boolean! = true) { serverInfo { yes: sendsEmail @include(if: $x) no: sendsEmail @skip(if: $x) } }";
    for (variables, expected) in [
        (json!({}), json!({ "yes": false })),
        (json!({ "x": false }), json!({ "no": false })),
    ] {
        assert_eq!(
            server.stranger().query(query, variables).await.ok(),
            expected
        );
    }
}
