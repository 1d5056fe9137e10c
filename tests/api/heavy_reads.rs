//! No reader takes what turns need.

use tokio::task::JoinSet;

use crate::support::*;

const LEADERS: &str = r#"leaderboard(measure: HITS, filter: {from: "2000-01-01T00:00:00Z"}, first: 1) { totalCount }"#;
/// A test's server has eight connections. Two are for quick reads, and one is for slow reads.
const CONNECTIONS_FOR_READS: usize = 3;

fn aliases(field: &str, count: usize) -> String {
    (0..count)
        .map(|number| format!("a{number}: {field} "))
        .collect()
}

pub fn leaderboards(count: usize) -> String {
    format!(
        r#"{{ league(slug: "dynasty") {{ {} }} }}"#,
        aliases(LEADERS, count)
    )
}

/// Makes every read of the stat lines endless, and counts those that are cancelled rather than timed out.
///
/// A read may not write, so each cancellation leaves a lock that outlasts its transaction.
async fn stall_stat_lines(server: &Server) {
    let stall = "
        CREATE FUNCTION stall() RETURNS boolean STABLE LANGUAGE plpgsql AS $$
        BEGIN
            PERFORM pg_sleep(1000);
        EXCEPTION WHEN query_canceled THEN
            PERFORM pg_advisory_lock_shared(0, (random() * 1e9)::integer) WHERE SQLERRM LIKE '%user request';
            RAISE;
        END $$;
        ALTER TABLE stat_lines RENAME TO stored_stat_lines;
        CREATE VIEW stat_lines AS SELECT * FROM stored_stat_lines WHERE stall()";
    server.sql(stall).await.unwrap();
}

const CANCELLED: &str = "SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND mode = 'ShareLock' AND classid = 0 AND objsubid = 2";
const STALLED: &str =
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";

/// Waits until a read has stalled for long enough to move to the slow lane.
async fn slow_lane_is_taken(server: &Server) {
    let long_stalled = format!("{STALLED} AND query_start < now() - interval '1 second'");
    eventually("a read is in the slow lane", async || {
        (server.rows(&long_stalled).await.list().len() == 1).then_some(())
    })
    .await;
}

#[tokio::test]
async fn fields_that_add_up_many_games_are_priced_so_that_few_fit() {
    let server = Server::start().await;
    let stranger = server.stranger();
    let in_league = |fields: String| format!(r#"{{ league(slug: "dynasty") {{ {fields} }} }}"#);
    for query in [
        leaderboards(90),
        leaderboards(20),
        in_league(aliases("stats { games }", 20)),
        format!(
            "{{ {} }}",
            aliases("games(filter: {isForfeit: true}) { totalCount }", 100)
        ),
    ] {
        assert_eq!(
            stranger.query(&query, json!({})).await.refusal(),
            "!QUERY_TOO_COMPLEX"
        );
    }
    let page_of_leaders = stranger.query(&leaderboards(12), json!({})).await.ok();
    assert_eq!(page_of_leaders["a11"], json!({ "totalCount": 0 }));
}

#[tokio::test]
async fn aliases_of_a_count_take_one_statement() {
    let server = Server::start().await;
    let stranger = server.stranger();
    let statements = async |counts| {
        let query = format!("{{ games {{ {} }} }}", aliases("totalCount", counts));
        server
            .statements_of(async { stranger.query(&query, json!({})).await.ok() })
            .await
            .len()
    };
    assert_eq!(statements(50).await, statements(1).await);
}

#[tokio::test]
async fn turns_and_light_reads_go_on_beside_endless_reads_of_every_kind() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let reader = server.register("reader").await;
    stall_stat_lines(&server).await;
    let league = format!("league {{ {} }}", aliases(LEADERS, 4));

    let mut requests = JoinSet::new();
    let mut sockets = Vec::new();
    for _ in 0..10 {
        let stranger = server.stranger();
        requests.spawn(async move { stranger.query(&leaderboards(4), json!({})).await });

        let manager = reader.client.clone();
        let orders =
            json!({ "teamId": reader.team, "mode": "LIVE", "standingOrders": "WHEN_IT_MATTERS" });
        let payload = format!("team {{ {league} }}");
        requests.spawn(async move {
            manager
                .mutate("teamStandingOrdersSet", orders, &payload)
                .await
        });

        let watch = format!(
            "subscription {{ gameState(gameId: {}) {{ {league} }} }}",
            game.id
        );
        sockets.push(
            game.home
                .socket()
                .await
                .start(json!({ "query": watch }))
                .await,
        );
    }
    slow_lane_is_taken(&server).await;

    for _ in 0..10 {
        assert!(server.rows(STALLED).await.list().len() <= CONNECTIONS_FOR_READS);
        assert_eq!(game.play_plainly(1).await["status"], "ACTIVE");
    }
    assert!(
        requests.try_join_next().is_none_or(|reply| !reply
            .unwrap()
            .0
            .to_string()
            .contains("BAD_REQUEST"))
    );
    let leagues = server
        .stranger()
        .query("{ leagues { slug } }", json!({}))
        .await
        .ok();
    assert_eq!(leagues.list().len(), 2);
}

#[tokio::test]
async fn a_read_is_cancelled_when_its_client_leaves() {
    let server = Server::start().await;
    stall_stat_lines(&server).await;
    let through_a_batch = r#"{ league(slug: "dynasty") { stats(filter: {from: "2000-01-01T00:00:00Z"}) { games } } }"#.to_owned();
    for (query, cancellations) in [(leaderboards(1), 1), (through_a_batch, 2)] {
        let stranger = server.stranger();
        let request = tokio::spawn(async move { stranger.query(&query, json!({})).await });
        slow_lane_is_taken(&server).await;

        request.abort();

        eventually("the read has stopped", async || {
            server.rows(STALLED).await.list().is_empty().then_some(())
        })
        .await;
        assert_eq!(server.rows(CANCELLED).await.list().len(), cancellations);
    }
}

#[tokio::test]
async fn a_read_that_takes_too_long_is_stopped_and_says_what_to_do() {
    let server = Server::start().await;
    stall_stat_lines(&server).await;

    let reply = server.stranger().query(&leaderboards(1), json!({})).await;

    assert!(
        reply.0["errors"][0]["message"]
            .text()
            .contains("Narrow the filter"),
        "{}",
        reply.0
    );
    assert_eq!(reply.0["errors"][0]["extensions"]["code"], "BAD_USER_INPUT");
    assert_eq!(server.rows(STALLED).await, json!([]));
}

#[tokio::test]
async fn a_query_that_goes_round_long_lists_is_stopped() {
    let server = Server::start().await;
    let ann = server.register("ann").await;
    let copy_deck = "INSERT INTO decks SELECT new.* FROM decks, generate_series(1, 49) AS number,
        jsonb_populate_record(decks, jsonb_build_object('id', md5(number::text), 'name', number)) AS new";
    server.sql(copy_deck).await.unwrap();
    let round = |inside: &str| format!("decks {{ cards {{ team {{ {inside} }} }} }}");
    let query = format!("{{ team(id: {}) {{ {} }} }}", ann.team, round(&round("id")));

    let reply = ann.query(&query, json!({})).await;

    assert!(
        reply.0["errors"][0]["message"]
            .text()
            .contains("too many things")
    );
}
