//! What a release stored opens in every later one. Each `.dump` here is a backup that its release made, and never changes.

use std::{fs, path::Path};

use chrono::{TimeDelta, Utc};
use sea_orm::EntityTrait;
use tempfile::TempDir;

use crate::{every_field::server_with_one_of_everything, support::*};

async fn run(command: &str, database_url: String, file: &Path) {
    let dir = TempDir::new().unwrap();
    let mut dugout = dugout(dir.path());
    outcome(
        dugout
            .env("DATABASE_URL", database_url)
            .arg(command)
            .arg(file),
    )
    .await
    .unwrap();
}

#[tokio::test]
async fn a_backup_from_each_release_opens_whole_and_its_games_go_on() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/api/stored");
    let own = folder.join(concat!(env!("CARGO_PKG_VERSION"), ".dump"));
    if !own.exists() {
        let server = server_with_one_of_everything().await;
        run("backup", server.database_url(), &own).await;
        panic!("this version had no backup. Commit {}", own.display());
    }
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "dump")) {
        let database = TestDatabase::empty();
        run("restore", database.url(), &file).await;
        let server = Server::start_on(database).await;
        read_every_json_column(&server).await;
        finish_the_games(&server).await;
        server.audit_is_clean().await;
    }
}

/// These hold Rust types, which no migration follows by itself.
async fn read_every_json_column(server: &Server) {
    let txn = server.begin().await;
    macro_rules! read {
        ($($table:ident)*) => {$(
            let rows = entity::$table::Entity::find().all(&txn).await.expect(stringify!($table));
            assert!(!rows.is_empty(), "the backup has no {}", stringify!($table));
        )*};
    }
    read!(
        card_career card_template competition deck feat_week fixture game game_event game_setup
        gauntlet notification notification_preference pack pots team trade_offer
    );
}

async fn finish_the_games(server: &Server) {
    // Back to the time of the backup, when no clock had run out.
    let latest = server.rows("SELECT max(created_at) FROM game_events").await[0]["max"].time();
    server.clock.advance(latest - server.clock.now());
    let home = sign_in(server, "owner").await;
    let away = sign_in(server, "opponent").await;
    let under_way = "SELECT 'game_' || replace(id::text, '-', '') AS id FROM games
        WHERE status = 'active' AND NOT is_paused";
    let ids = server.rows(under_way).await.each("/id");
    assert!(ids.len() >= 2, "{ids:?}");
    for id in ids.clone() {
        let game = Match {
            home: home.clone(),
            away: away.clone(),
            id,
        };
        assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");
    }
    run_every_job(server).await;
    let home = sign_in(server, "owner").await;
    for id in ids {
        let game = Match {
            home: home.clone(),
            away: away.clone(),
            id,
        };
        assert_eq!(game.read("rewards { xp }").await["rewards"].list().len(), 2);
    }
}

/// Makes them all due, whatever today's date. The backup has one that had failed for good.
async fn run_every_job(server: &Server) {
    server
        .clock
        .advance(Utc::now() + TimeDelta::days(30) - server.clock.now());
    let make_due = "DELETE FROM apalis.jobs WHERE status = 'Killed';
        UPDATE apalis.jobs SET run_at = now() WHERE status = 'Pending'";
    server.sql(make_due).await.unwrap();
    server.run(Workers::Queues).await;
    server.queue_rests().await;
}

async fn sign_in(server: &Server, username: &str) -> Manager {
    let input = json!({ "login": username, "password": PASSWORD });
    let reply = server
        .stranger()
        .mutate("accountSignIn", input, SESSION)
        .await;
    server.stranger().signed_in(&reply.ok()["session"])
}
