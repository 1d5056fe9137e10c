//! What the lists that people browse ask of Postgres.

use std::collections::HashSet;

use sea_orm::{ConnectionTrait, DbBackend, Statement};

use crate::support::*;

#[tokio::test]
async fn a_query_reads_a_team_once_however_deep_it_names_it_again() {
    let server = Server::start().await;
    let manager = server.register("ann").await;
    server.card(&manager).await;
    let inner = "cards(first: 1) { nodes { team { distinctName } } }";
    let query = format!(
        "{{ team(id: {}) {{ cards(first: 1) {{ nodes {{ team {{ distinctName {inner} }} }} }} }} }}",
        manager.team
    );
    let read = async { drop(manager.query(&query, json!({})).await.ok()) };
    let statements = server.statements_of(read).await;
    let of_teams = statements
        .iter()
        .filter(|statement| statement.starts_with(r#"SELECT "teams"."id""#));
    assert_eq!(of_teams.count(), 1, "{statements:#?}");
}

#[tokio::test]
async fn a_longer_page_takes_no_more_statements() {
    let server = Server::start().await;
    let games = Match::several(&server.stranger(), 3).await;
    for game in &games {
        game.play_plainly(12).await;
        game.concede().await;
        service::league_life::results::record_result(&server.app, game.id.text().parse().unwrap())
            .await
            .unwrap();
        service::league_life::stats::reviews::store(
            &server.app,
            &[game.id.text().parse().unwrap()],
        )
        .await
        .unwrap();
        for manager in [&game.home, &game.away] {
            manager.listing(&server.card(manager).await, 10).await;
        }
    }
    server.register("third").await;
    let team = format!("team(id: {})", games[0].home.team);
    let league = r#"league(slug: "dynasty")"#;
    for (parent, list, fields) in [
        (&*team, "cards(", "template { name } listing { price }"),
        (
            league,
            "listings(",
            "seller { name distinctName hasPlayed } card { template { name } }",
        ),
        (league, "teams(", "distinctName hasPlayed"),
        (&team, "games(", "home { name } officialResult { winner }"),
        (
            league,
            "leaderboard(measure: OUTS_PITCHED, minimum: 0, ",
            "card { template { name } }",
        ),
        (
            league,
            "results(",
            "home { name } recap { headline } review { dice }",
        ),
        (
            league,
            "statTable(table: BATTING, sortBy: GAMES, ",
            "card { template { name } } playedFor { name } stats { onBasePlusSluggingPlus }",
        ),
    ] {
        let mut counts = Vec::new();
        for first in [1, 3] {
            let query = format!(
                "{{ {parent} {{ list: {list}first: {first}) {{ nodes {{ {fields} }} }} }} }}"
            );
            let ask = async {
                assert_eq!(
                    server.stranger().query(&query, json!({})).await.ok()["list"]["nodes"]
                        .list()
                        .len(),
                    first
                );
            };
            counts.push(server.statements_of(ask).await.len());
        }
        assert_eq!(counts[0], counts[1], "{list}");
    }
}

#[tokio::test]
async fn every_leaderboard_is_read_in_order_off_an_index_of_its_own() {
    let server = Server::start().await;
    let stranger = server.stranger();
    let measures = stranger
        .query(
            r#"{ __type(name: "LeaderMeasure") { enumValues { name } } }"#,
            json!({}),
        )
        .await
        .ok();
    let measures = measures["enumValues"].each("/name");
    let mut indexes = HashSet::new();
    for measure in &measures {
        let query = format!(
            r#"{{ league(slug: "dynasty") {{ leaderboard(measure: {}) {{ nodes {{ rank }} }} }} }}"#,
            measure.text()
        );
        let statements = server
            .statements_of(stranger.query(&query, json!({})))
            .await;
        let statement = statements
            .iter()
            .rfind(|sql| sql.contains("stat_totals"))
            .unwrap();
        let txn = server.begin().await;
        txn.execute_unprepared(
            "SET LOCAL enable_sort = off; SET LOCAL enable_incremental_sort = off",
        )
        .await
        .unwrap();
        let plan = txn
            .query_all_raw(Statement::from_string(
                DbBackend::Postgres,
                format!("EXPLAIN (COSTS OFF) {statement}"),
            ))
            .await;
        let plan: Vec<String> = plan
            .unwrap()
            .iter()
            .map(|row| row.try_get_by_index(0).unwrap())
            .collect();
        let scan = plan
            .iter()
            .position(|step| step.contains("Index Scan using"))
            .unwrap_or_else(|| panic!("{plan:#?}"));
        assert!(plan[scan - 1].ends_with("Limit"), "{measure}: {plan:#?}");
        indexes.insert(plan[scan].clone());
    }
    assert_eq!(indexes.len(), measures.len());
}
