use crate::support::*;

const TEMPLATES: &str = "query ($league: String! = \"dynasty\", $filter: CardFilter, $sort: CardSort, $first: Int, $after: String) {
    league(slug: $league) { cardSet { templates(filter: $filter, sort: $sort, first: $first, after: $after) {
        totalCount pageInfo { hasNextPage endCursor }
        nodes { id name club kind points baseRarity hitter { positions { position } } pitcher { role } chart { from to } }
    } } }
}";

async fn templates(server: &Server, variables: Value) -> Value {
    server.stranger().query(TEMPLATES, variables).await.ok()["cardSet"]["templates"].take()
}

#[tokio::test]
async fn each_league_has_its_real_season() {
    let server = Server::start().await;
    let judge =
        templates(&server, json!({ "filter": { "search": "júdge AARON" } })).await["nodes"].take();
    assert_eq!(
        (judge.each("/name"), judge.each("/club")),
        (vec![json!("Aaron Judge")], vec![json!("New York Yankees")])
    );
    assert_eq!(
        (
            &judge[0]["chart"][0]["from"],
            &judge[0]["chart"].list().last().unwrap()["to"]
        ),
        (&json!(1), &json!(20))
    );

    let ohtani = templates(&server, json!({ "filter": { "search": "ohtani" } })).await["nodes"]
        .each("/kind");
    assert!(ohtani.contains(&json!("HITTER")) && ohtani.contains(&json!("PITCHER")));
    assert_eq!(
        templates(&server, json!({ "league": "classic", "first": 1 })).await["nodes"][0]["name"],
        "Pedro Martinez"
    );
}

#[tokio::test]
async fn filters_narrow_the_set() {
    let server = Server::start().await;
    let found = async |filter: Value| {
        let nodes =
            templates(&server, json!({ "filter": filter, "first": 100 })).await["nodes"].take();
        assert!(!nodes.list().is_empty(), "{filter}");
        nodes.list().to_vec()
    };
    for card in found(json!({ "position": "CATCHER", "minPoints": 200, "maxPoints": 300 })).await {
        assert!(
            card["hitter"]["positions"]
                .each("/position")
                .contains(&json!("CATCHER"))
                && (200..=300).contains(&card["points"].number())
        );
    }
    assert!(
        found(json!({ "role": "CLOSER" }))
            .await
            .iter()
            .all(|card| card["pitcher"]["role"] == "CLOSER")
    );
    assert!(
        found(json!({ "kind": "HITTER", "rarities": ["EPIC"] }))
            .await
            .iter()
            .all(|card| card["kind"] == "HITTER" && card["baseRarity"] == "EPIC")
    );
    assert!(
        found(json!({ "club": "red sox" }))
            .await
            .iter()
            .all(|card| card["club"] == "Boston Red Sox")
    );
    for wildcard in ["%", "_", "\\", "'; DROP TABLE cards; --"] {
        assert_eq!(
            templates(&server, json!({ "filter": { "search": wildcard } })).await["totalCount"],
            0
        );
    }
}

#[tokio::test]
async fn paging_through_ties_gives_each_card_once_and_in_order() {
    let server = Server::start().await;
    let mut cards = Vec::new();
    let mut after = Value::Null;
    let total = loop {
        let mut page = templates(
            &server,
            json!({ "filter": { "kind": "PITCHER" }, "first": 5000, "after": after }),
        )
        .await;
        assert!(page["nodes"].list().len() <= 100);
        cards.extend(
            page["nodes"]
                .list()
                .iter()
                .map(|card| (card["points"].number(), card["id"].text().to_owned())),
        );
        after = page["pageInfo"]["endCursor"].take();
        if page["pageInfo"]["hasNextPage"] == false {
            break page["totalCount"].number();
        }
    };
    assert!(total > 500 && total == cards.len() as i64);
    assert!(cards.is_sorted_by(|a, b| a > b));
}

#[tokio::test]
async fn a_collection_pages_in_every_order() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let query = "query ($team: ID!, $sort: CardSort, $filter: CardFilter, $first: Int, $after: String) {
        team(id: $team) { cards(sort: $sort, filter: $filter, first: $first, after: $after) { totalCount edges { cursor node { id rarity } } } }
    }";
    let cards = async |mut variables: Value| {
        variables["team"] = fox.team.clone();
        server.stranger().query(query, variables).await.ok()["cards"].take()
    };
    for field in ["POINTS", "NAME", "RARITY", "ACQUIRED"] {
        let all = cards(json!({ "sort": { "field": field } })).await["edges"].take();
        let rest =
            cards(json!({ "sort": { "field": field }, "after": all[6]["cursor"] })).await["edges"]
                .take();
        assert_eq!((all.list().len(), rest.list()), (15, &all.list()[7..]));
    }
    let rarest =
        cards(json!({ "sort": { "field": "RARITY", "direction": "DESCENDING" }, "first": 3 }))
            .await;
    assert_eq!(
        rarest["edges"].each("/node/rarity"),
        ["RARE", "RARE", "UNCOMMON"]
    );
    assert_eq!(
        cards(json!({ "filter": { "rarities": ["COMMON"] } })).await["totalCount"],
        9
    );
}

#[tokio::test]
async fn bad_arguments_are_named() {
    let server = Server::start().await;
    let by_points = templates(&server, json!({})).await["pageInfo"]["endCursor"].take();
    for (variables, field) in [
        (json!({ "first": -1 }), json!(["first"])),
        (json!({ "after": "nonsense" }), json!(["after"])),
        (
            json!({ "after": by_points, "sort": { "field": "NAME" } }),
            json!(["after"]),
        ),
        (
            json!({ "filter": { "search": "a\0" } }),
            json!(["filter", "search"]),
        ),
        (
            json!({ "filter": { "club": "x".repeat(1 << 20) } }),
            json!(["filter", "club"]),
        ),
    ] {
        let reply = server.stranger().query(TEMPLATES, variables).await.0;
        assert_eq!(
            reply["errors"][0]["extensions"],
            json!({ "code": "BAD_USER_INPUT", "field": field })
        );
    }
}

#[tokio::test]
async fn everything_with_an_id_is_a_node() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let viewer = game.home.query("{ viewer { id teams { league { id } cards { nodes { id template { id set { id } } } } } } }", json!({})).await.ok();
    let team = &viewer["teams"][0];
    let card = &viewer["teams"][0]["cards"]["nodes"][0];
    let node = async |id: &Value| {
        game.home
            .query(
                "query ($id: ID!) { node(id: $id) { __typename id } }",
                json!({ "id": id }),
            )
            .await
            .ok()
    };
    for (id, typename) in [
        (&viewer["id"], "User"),
        (&team["league"]["id"], "League"),
        (&game.home.team, "Team"),
        (&card["id"], "Card"),
        (&card["template"]["id"], "CardTemplate"),
        (&card["template"]["set"]["id"], "CardSet"),
        (&game.home.deck, "Deck"),
        (&game.id, "Game"),
    ] {
        assert_eq!(node(id).await, json!({ "__typename": typename, "id": id }));
    }
    assert_eq!(node(&json!("game_\0")).await, Value::Null);
}

#[tokio::test]
async fn a_search_takes_names_as_people_write_them() {
    let server = Server::start().await;
    let found = async |filter: Value| {
        templates(&server, json!({ "filter": filter, "first": 100 })).await["nodes"].take()
    };
    for (surname, searches) in [
        (
            "Witt",
            &[
                "Bobby Witt Jr.",
                "Witt Jr., Bobby",
                "Robert Witt",
                "Bobby Witt Jr. KC",
            ][..],
        ),
        (
            "Realmuto",
            &[
                "JT Realmuto",
                "J. T. Realmuto",
                "j.t. realmuto",
                "Realmuto, JT",
                "ealmut",
            ],
        ),
        ("Abrams", &["C.J. Abrams", "C. J. Abrams", "CJ Abrams (SS)"]),
        (
            "Judge",
            &[
                "Judge, Aaron",
                "A. Judge",
                "Aaron J. Judge",
                "Judge New York Yankees",
            ],
        ),
        (
            "Trout",
            &["Michael Trout", "Trout, Michael", "Mike Trout - LAA"],
        ),
        ("Busch", &["Mike Busch", "Michael Busch"]),
        ("O'Neill", &["ONeill", "Tyler O’Neill", "Tyler O Neill"]),
        ("De La Cruz", &["Elly Delacruz", "De La Cruz, Elly"]),
        ("Crow-Armstrong", &["Peter Crow Armstrong"]),
    ] {
        for search in searches {
            let names = found(json!({ "search": search })).await.each("/name");
            assert!(
                matches!(&names[..], [name] if name.text().contains(surname)),
                "{search}: {names:?}"
            );
        }
    }
    for filter in [
        json!({ "search": "Max Muncy (LAD)" }),
        json!({ "search": "Max Muncy LAD" }),
        json!({ "search": "Muncy, Max [Dodgers]" }),
        json!({ "search": "Max Muncy", "club": "LAD" }),
    ] {
        assert_eq!(
            found(filter.clone()).await.each("/club"),
            ["Los Angeles Dodgers"],
            "{filter}"
        );
    }
    assert_eq!(
        found(json!({ "club": "NYY" })).await,
        found(json!({ "club": "yank" })).await
    );
    assert!(
        found(json!({ "search": "J. T." }))
            .await
            .to_string()
            .contains("Realmuto")
    );
    for search in [
        "Aaron Judge (BOS)",
        "(",
        ",",
        ".*",
        "Judge, Mike",
        "[a-z]+qq",
    ] {
        assert_eq!(
            found(json!({ "search": search })).await,
            json!([]),
            "{search}"
        );
    }
}
