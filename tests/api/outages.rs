//! Time in which turns cannot be stored is given back, and stops no game.

use chrono::TimeDelta;
use service::games::{check_deadline, follow_other_nodes, keep_heartbeat};
use tempfile::TempDir;

use crate::support::*;

const CLOCK: TimeDelta = TimeDelta::seconds(15);
const OUTAGE: TimeDelta = TimeDelta::minutes(10);

async fn timed_game(server: &Server) -> Match {
    let clock = json!({ "decisionSeconds": CLOCK.num_seconds(), "bankSeconds": 0 });
    Match::challenge(&server.stranger(), json!({ "clock": clock }))
        .await
        .started()
        .await
}

async fn deadline(game: &Match) -> chrono::DateTime<chrono::Utc> {
    game.turn().await["decision"]["deadline"].time()
}

/// Causes one outage. The heartbeat then stands still, so that a slow test does not count as a
/// second.
async fn suffer_an_outage(server: &Server) {
    server.clock.advance(OUTAGE);
    server
        .sql("UPDATE heartbeat SET beat_at = now() - interval '10 minutes'")
        .await
        .unwrap();
    keep_heartbeat(&server.app).await.unwrap();
    server.renew_heartbeat().await;
}

async fn readiness_becomes(client: &Client, status: u16, text: &str) {
    eventually(text, async || {
        let reply = client.route("/readyz").send().await.unwrap();
        (reply.status() == status && reply.text().await.unwrap().trim() == text).then_some(())
    })
    .await;
}

#[tokio::test]
async fn giving_time_back_rewrites_no_game() {
    let server = Server::start().await;
    let game = timed_game(&server).await;
    let before = deadline(&game).await;
    let row_versions = "SELECT xmin::text, ctid::text FROM games";
    let rows_before = server.rows(row_versions).await;

    suffer_an_outage(&server).await;

    assert_eq!(server.rows(row_versions).await, rows_before);
    let moved = deadline(&game).await;
    assert!(moved - before >= OUTAGE);
    let new_node = server.sibling(None).await;
    let seen = new_node.stranger().with_token(&json!(game.home.token));
    let seen = seen.call("Game", json!({ "id": game.id })).await.ok();
    assert_eq!(seen["decision"]["deadline"].time(), moved);
}

#[tokio::test]
async fn a_clock_that_starts_after_an_outage_gets_nothing_for_it() {
    let server = Server::start().await;
    suffer_an_outage(&server).await;
    let game = timed_game(&server).await;
    let id = game.id.text().parse().unwrap();
    game.play_plainly(1).await;
    assert_eq!(deadline(&game).await - server.clock.now(), CLOCK);

    server.clock.advance(CLOCK - TimeDelta::milliseconds(1));
    check_deadline(&server.app, id).await.unwrap();
    let turn = game.turn().await;
    assert_eq!(service::games::overdue(&server.app).await.unwrap(), []);

    server.clock.advance(TimeDelta::seconds(1));
    assert_eq!(service::games::overdue(&server.app).await.unwrap(), [id]);
    check_deadline(&server.app, id).await.unwrap();
    assert_ne!(game.turn().await["decision"]["id"], turn["decision"]["id"]);
}

#[tokio::test]
async fn a_subscriber_is_sent_the_deadline_that_an_outage_moved() {
    let server = Server::start().await;
    tokio::spawn(follow_other_nodes(server.app.clone()));
    let game = timed_game(&server).await;
    let mut board = game
        .home
        .socket()
        .await
        .subscribe("Board", json!({ "gameId": game.id }))
        .await;
    let before = board.next().await.unwrap()["decision"]["deadline"].time();

    suffer_an_outage(&server).await;

    assert!(board.next().await.unwrap()["decision"]["deadline"].time() - before >= OUTAGE);
}

#[tokio::test]
async fn the_time_that_ending_an_outage_takes_is_not_another_outage() {
    let server = Server::start().await;
    let slow_down = "
        CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1); RETURN NULL; END';
        CREATE TRIGGER dawdle AFTER UPDATE ON fixtures EXECUTE FUNCTION dawdle();
        UPDATE heartbeat SET beat_at = now() - interval '10 seconds'";
    server.sql(slow_down).await.unwrap();
    let began = server.rows("SELECT now()").await[0]["now"].time();

    keep_heartbeat(&server.app).await.unwrap();

    let beat_at = server.rows("SELECT beat_at FROM heartbeat").await[0]["beat_at"].time();
    assert!(
        beat_at - began >= TimeDelta::seconds(1),
        "the next gap starts when the work ends"
    );
}

#[tokio::test]
async fn a_full_disk_stops_the_clocks_on_every_node_until_turns_are_stored_again() {
    let server = Server::start().await;
    let other_node = server.sibling(None).await;
    keep_heartbeat(&server.app).await.unwrap();
    let game = timed_game(&server).await;
    let turn = game.turn().await;
    let before = deadline(&game).await;
    let both_beat = async || {
        keep_heartbeat(&server.app).await.unwrap();
        keep_heartbeat(&other_node.app).await.unwrap();
    };

    fill_disk(server.db()).await;
    let refused = game
        .decide_as(game.to_decide(&turn), &turn, &default_option(&turn))
        .await;
    assert_eq!(refused.refusal(), "!UNAVAILABLE");
    eventually("the deadline moves with the outage", async || {
        both_beat().await;
        (deadline(&game).await - before > TimeDelta::seconds(4)).then_some(())
    })
    .await;
    both_beat().await;
    for node in [&server, &other_node] {
        readiness_becomes(&node.stranger(), 503, "the database cannot store turns").await;
    }

    free_disk(server.db()).await;
    eventually("the nodes are ready", async || {
        both_beat().await;
        let reply = other_node.stranger().route("/readyz").send().await.unwrap();
        reply.status().is_success().then_some(())
    })
    .await;
    server.clock.advance(CLOCK + TimeDelta::seconds(4));
    check_deadline(&other_node.app, game.id.text().parse().unwrap())
        .await
        .unwrap();
    assert_eq!(game.turn().await["decision"]["id"], turn["decision"]["id"]);
    game.decide(&turn, &default_option(&turn)).await;
}

#[tokio::test]
async fn any_write_that_a_full_disk_refuses_starts_the_outage() {
    let server = Server::start().await;
    fill_disk(server.db()).await;
    let account = json!({ "email": "ann@example.com", "username": "ann", "password": PASSWORD });
    assert_eq!(
        server.stranger().call("Register", account).await.refusal(),
        "!UNAVAILABLE"
    );

    keep_heartbeat(&server.app).await.unwrap();

    readiness_becomes(&server.stranger(), 503, "the database cannot store turns").await;
}

#[tokio::test]
async fn a_fault_in_one_game_stops_no_clock() {
    let server = Server::start().await;
    let game = timed_game(&server).await;
    let turn = game.turn().await;
    server
        .sql("ALTER TABLE game_turns ADD CHECK (false) NOT VALID")
        .await
        .unwrap();
    let refused = game
        .decide_as(game.to_decide(&turn), &turn, &default_option(&turn))
        .await;
    assert_eq!(refused.refusal(), "!INTERNAL");

    keep_heartbeat(&server.app).await.unwrap();

    assert!(service::operating::health::can_store_turns(&server.app));
}

/// Runs the real program, with a network that the test controls between it and its database.
async fn serve_over_a_network(database: &TestDatabase, folder: &TempDir) -> (Dugout, Network) {
    let network = Network::to(&database.url()).await;
    let mut command = dugout(folder.path());
    command.env("DATABASE_URL", &network.database_url);
    command.env("DUGOUT_BACKUPS_KEPT", "0");
    command.env("DUGOUT_LOG", "error");
    (Dugout::start(&mut command).await, network)
}

#[tokio::test(flavor = "multi_thread")]
async fn requests_are_refused_rather_than_kept_while_postgres_is_frozen() {
    let database = TestDatabase::new();
    let folder = TempDir::new().unwrap();
    let (node, network) = serve_over_a_network(&database, &folder).await;
    let game = Match::live(&node.client).await;
    let turn = game.turn().await;
    let option = default_option(&turn);
    let sign_in = json!({ "login": "home", "password": PASSWORD });

    network.silence(Silenced::All);
    let replies = tokio::join!(
        node.client.query("{ leagues { slug } }", json!({})),
        node.client.mutate("accountSignIn", sign_in, ""),
        game.decide_as(game.to_decide(&turn), &turn, &option),
    );
    for reply in <[Reply; 3]>::from(replies) {
        assert_eq!(reply.refusal(), "!UNAVAILABLE");
    }

    network.silence(Silenced::None);
    readiness_becomes(&node.client, 200, "ready").await;
    assert_ne!(
        game.decide(&turn, &option).await["sequence"],
        turn["sequence"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_listening_connection_that_goes_silent_is_noticed_and_replaced() {
    let database = TestDatabase::new();
    let folder = TempDir::new().unwrap();
    let (node, network) = serve_over_a_network(&database, &folder).await;
    let ann = node.client.register("ann", "dynasty").await;
    let news = json!({ "query": "subscription { notifications { kind } }" });
    let inbox = ann.socket().await.start(news).await;

    network.silence(Silenced::Listeners);
    readiness_becomes(
        &node.client,
        503,
        "the database's announcements do not arrive",
    )
    .await;
    assert!(inbox.error().await.to_string().contains("UNAVAILABLE"));

    network.silence(Silenced::None);
    readiness_becomes(&node.client, 200, "ready").await;
}
