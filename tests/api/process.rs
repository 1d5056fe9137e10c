//! `dugout serve` on its private cluster, through crashes.

use std::{fs, os::unix::fs::PermissionsExt};

use nix::sys::signal::{Signal, kill};
use tempfile::TempDir;
use tokio::sync::watch;

use crate::support::*;

#[tokio::test]
async fn after_kill_9_every_acknowledged_turn_is_there_and_the_game_goes_on() {
    let dir = TempDir::new().unwrap();
    let mut server = Dugout::serve(dir.path()).await;
    let mut game = Match::live(&server.client).await;

    // First the server alone, then its Postgres with it.
    for takes_postgres in [false, true] {
        let (acknowledge, mut acknowledged) = watch::channel(Vec::new());
        let play = async {
            let mut turn = game.turn().await;
            while let Ok(reply) = game
                .to_decide(&turn)
                .post(game.answer(&turn, &default_option(&turn)))
                .await
            {
                if reply.0["errors"].is_array() {
                    break;
                }
                acknowledge.send_modify(|answered| answered.push(turn));
                turn = reply.ok()["game"].take();
            }
        };
        let crash = async {
            acknowledged
                .wait_for(|answered| answered.len() >= 15)
                .await
                .unwrap();
            let postgres = postgres_of(dir.path()).filter(|_| takes_postgres);
            postgres
                .into_iter()
                .for_each(|postgres| kill(postgres, Signal::SIGKILL).unwrap());
            server.stop(Signal::SIGKILL).await
        };
        tokio::join!(play, crash);

        server = Dugout::serve(dir.path()).await;
        game.reconnect(&server.client);
        // Only an answer that is in the record counts as a repeat; any other would play or be stale.
        let now = game.turn().await;
        for turn in acknowledged.borrow().clone() {
            assert_eq!(
                game.decide(&turn, &default_option(&turn)).await["sequence"],
                now["sequence"]
            );
        }
    }

    let last = game.play_plainly(usize::MAX).await;
    assert_eq!(last["status"], "COMPLETED");
    assert!(
        game.history()
            .await
            .iter()
            .map(|event| event["sequence"].number())
            .eq(1..=last["sequence"].number())
    );
    assert!(
        outcome(dugout(dir.path()).args(["verify", game.id.text()]))
            .await
            .unwrap()
            .contains("dice follow from it")
    );
    assert!(server.stop(Signal::SIGTERM).await);
}

#[tokio::test]
async fn a_data_folder_has_one_server_and_is_shared_with_other_commands() {
    // Behind a folder that others cannot enter, and too long for a socket's path.
    let home = tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(0o700))
        .tempdir()
        .unwrap();
    let dir = home.path().join(if cfg!(target_os = "linux") {
        "a long, odd name ".repeat(8)
    } else {
        "data".into()
    });
    let server = Dugout::serve(&dir).await;
    let game = Match::live(&server.client).await;

    let refusal = outcome(dugout(&dir).arg("serve")).await.unwrap_err();
    assert!(
        refusal.contains("is in use by another dugout process"),
        "{refusal}"
    );
    assert_eq!(
        outcome(dugout(&dir).arg("migrate")).await.unwrap(),
        "The database is up to date.\n"
    );
    assert!(
        outcome(dugout(&dir).args(["verify", game.id.text()]))
            .await
            .unwrap_err()
            .contains("its seed is still secret")
    );
    game.play_plainly(4).await;
    game.concede().await;

    assert_eq!(
        outcome(dugout(&dir).args(["admin", "grant", "home"]))
            .await
            .unwrap(),
        "home is now an admin.\n"
    );
    assert_eq!(
        outcome(dugout(&dir).args(["jobs", "failed"]))
            .await
            .unwrap(),
        "0 failed in all.\n"
    );
    assert_eq!(
        outcome(dugout(&dir).arg("audit")).await.unwrap(),
        "All 2 balances and 30 cards agree with the logs.\n"
    );
    let cluster = dugout::cluster::Cluster::attach(&dir).unwrap();
    let db = service::connect(cluster.connect_options(), 1)
        .await
        .unwrap();
    sea_orm::ConnectionTrait::execute_unprepared(
        &db,
        "UPDATE ledger_accounts SET balance = 7 WHERE kind = 'team'",
    )
    .await
    .unwrap();
    assert!(
        outcome(dugout(&dir).arg("audit"))
            .await
            .unwrap_err()
            .contains("the audit found differences")
    );

    assert!(server.stop(Signal::SIGINT).await);
    assert_eq!(postgres_of(&dir), None);
    assert!(
        outcome(dugout(&dir).args(["verify", game.id.text()]))
            .await
            .unwrap()
            .contains("dice follow from it")
    );
    assert_eq!(
        (
            postgres_of(&dir),
            home.path().metadata().unwrap().permissions().mode() & 0o777
        ),
        (None, 0o700)
    );
}

#[tokio::test]
async fn the_server_restarts_its_database_and_its_workers_go_on() {
    let dir = TempDir::new().unwrap();
    let server = Dugout::serve(dir.path()).await;
    let game = Match::challenge(&server.client, json!({ "clock": { "decisionSeconds": 1 } })).await;
    let first = postgres_of(dir.path()).unwrap();
    kill(first, Signal::SIGQUIT).unwrap();
    eventually("another Postgres starts", async || {
        postgres_of(dir.path()).filter(|&postgres| postgres != first)
    })
    .await;
    let status = async |path: &str| {
        Client::new(&server.client.url.replace("/graphql", path))
            .request(reqwest::Method::GET, "")
            .send()
            .await
            .unwrap()
            .status()
    };
    eventually("the server is ready", async || {
        status("/readyz").await.is_success().then_some(())
    })
    .await;
    assert!(status("/healthz").await.is_success());

    let game = game.started().await;
    eventually("the bench coach plays", async || {
        game.history()
            .await
            .iter()
            .any(|event| event["__typename"] == "PlayMade")
            .then_some(())
    })
    .await;
    game.concede().await;
    eventually("the queue pays the game", async || {
        game.read("rewards { xp }").await["rewards"]
            .list()
            .first()
            .map(drop)
    })
    .await;
    assert!(server.stop(Signal::SIGTERM).await);
}
