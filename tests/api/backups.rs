use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::support::*;

fn names(dir: &Path) -> Vec<String> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[tokio::test]
async fn a_backup_of_a_running_server_restores_whole_elsewhere_and_play_goes_on() {
    let old = TempDir::new().unwrap();
    let new = TempDir::new().unwrap();
    let server = Dugout::serve(old.path()).await;
    let mut game = Match::live(&server.client).await;
    game.home
        .mutate(
            "packBuy",
            json!({ "teamId": game.home.team, "kind": "STANDARD" }),
            "",
        )
        .await
        .ok();
    game.play_plainly(20).await;
    let history = game.history().await;
    let home = game.home.call("Home", json!({})).await.ok();
    let file = old.path().join("league.dump");
    outcome(dugout(old.path()).arg("backup").arg(&file))
        .await
        .unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(
        outcome(dugout(old.path()).arg("backup").arg(&file))
            .await
            .unwrap_err()
            .contains("exists")
    );
    assert!(
        outcome(dugout(old.path()).arg("restore").arg(&file))
            .await
            .unwrap_err()
            .contains("is in use")
    );
    let first_ending = game.play_plainly(usize::MAX).await;
    server.stop(Signal::SIGTERM).await;

    // Into a new folder, into the operator's own Postgres, and over the later state of the first.
    let own = TestDatabase::empty();
    for (dir, url, flag) in [
        (new.path(), String::new(), None),
        (new.path(), own.url(), None),
        (old.path(), String::new(), Some("--replace")),
    ] {
        let command = || {
            let mut command = dugout(dir);
            command.env("DATABASE_URL", &url).env("DUGOUT_LOG", "error");
            command
        };
        outcome(command().arg("restore").arg(&file).args(flag))
            .await
            .unwrap();
        let server = Dugout::start(&mut command()).await;
        game.reconnect(&server.client);
        assert_eq!(
            (
                &game.history().await,
                &game.home.call("Home", json!({})).await.ok()
            ),
            (&history, &home)
        );
        assert_eq!(
            game.play_plainly(usize::MAX).await["score"],
            first_ending["score"]
        );
        eventually("the queue pays the game", async || {
            game.read("rewards { xp }").await["rewards"]
                .list()
                .first()
                .map(drop)
        })
        .await;
        outcome(command().arg("audit")).await.unwrap();
        let refusal = outcome(command().args(["restore", "--replace"]).arg(&file))
            .await
            .unwrap_err();
        assert!(refusal.contains("dugout process"), "{refusal}");
        assert!(server.stop(Signal::SIGTERM).await);
    }
    assert!(
        names(&old.path().join("backups"))
            .iter()
            .any(|name| name.starts_with("replaced-"))
    );
}

#[tokio::test]
async fn a_restore_that_cannot_be_whole_changes_nothing() {
    let dir = TempDir::new().unwrap();
    let database = TestDatabase::new();
    let foreign = TestDatabase::empty();
    let run = async |database: &TestDatabase, words: &[&str]| {
        outcome(
            dugout(dir.path())
                .current_dir(&dir)
                .env("DATABASE_URL", database.url())
                .args(words),
        )
        .await
    };
    let server = Dugout::start(
        dugout(dir.path())
            .env("DATABASE_URL", database.url())
            .env("DUGOUT_LOG", "error"),
    )
    .await;
    run(&database, &["backup", "early.dump"]).await.unwrap();
    server.client.register("fox", "dynasty").await;
    server.stop(Signal::SIGTERM).await;

    let early = fs::read(dir.path().join("early.dump")).unwrap();
    fs::write(dir.path().join("cut.dump"), &early[..early.len() * 3 / 4]).unwrap();
    fs::write(dir.path().join("text.dump"), "SELECT 1;").unwrap();
    foreign.sql("CREATE TABLE notes AS SELECT 1").await;
    run(&foreign, &["backup", "foreign.dump"]).await.unwrap();
    database
        .sql("INSERT INTO seaql_migrations VALUES ('9999_later', 0)")
        .await;
    run(&database, &["backup", "newer.dump"]).await.unwrap();
    database
        .sql("DELETE FROM seaql_migrations WHERE version = '9999_later'")
        .await;

    assert!(
        run(&database, &["restore", "early.dump"])
            .await
            .unwrap_err()
            .contains("add --replace")
    );
    for (file, cause) in [
        ("cut.dump", "pg_restore failed"),
        ("text.dump", "pg_restore failed"),
        ("foreign.dump", "not a backup of Dugout"),
        ("newer.dump", "from a newer release"),
        ("absent.dump", "is not a file"),
    ] {
        let refusal = run(&database, &["restore", "--replace", file])
            .await
            .unwrap_err();
        assert!(refusal.contains(cause), "{file}: {refusal}");
        assert!(
            run(&database, &["audit"])
                .await
                .unwrap()
                .starts_with("All 1 balances")
        );
    }
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused_with_the_cause() {
    let dir = TempDir::new().unwrap();
    let database = TestDatabase::new();
    database
        .sql("INSERT INTO seaql_migrations VALUES ('9999_later', 0)")
        .await;

    let mut audit = dugout(dir.path());
    audit.env("DATABASE_URL", database.url()).arg("audit");
    let refusal = outcome(&mut audit).await.unwrap_err();

    assert!(refusal.contains("from a newer release"), "{refusal}");
}

#[tokio::test]
async fn the_daily_backup_is_made_when_it_is_due_and_the_oldest_make_way() {
    let dir = TempDir::new().unwrap();
    let backups = dir.path().join("backups");
    fs::create_dir(&backups).unwrap();
    for name in [
        "daily-20200101T000000Z.dump",
        "daily-20200102T000000Z.dump",
        "manual-20190101T000000Z.dump",
    ] {
        fs::write(backups.join(name), "").unwrap();
    }
    let server =
        Dugout::start(dugout(dir.path()).args(["--backups-kept", "2", "--log", "error"])).await;
    eventually("the backup is noted", async || {
        server
            .client
            .metrics()
            .await
            .remove("last_backup_timestamp_seconds")
    })
    .await;
    let kept = names(&backups);
    assert_eq!(
        [&kept[0], &kept[2]],
        [
            "daily-20200102T000000Z.dump",
            "manual-20190101T000000Z.dump"
        ]
    );
    let own = TestDatabase::empty();
    outcome(
        dugout(dir.path())
            .env("DATABASE_URL", own.url())
            .arg("restore")
            .arg(backups.join(&kept[1])),
    )
    .await
    .unwrap();
    assert_eq!(kept.len(), 3);
}
