use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use dugout::cluster::find_program;
use tempfile::TempDir;

use crate::support::*;

/// Puts a script where `--postgres-bin` finds it before the real program.
fn stand_in(dir: &Path, name: &str, script: &str) {
    let path = dir.join(name);
    fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
}

fn command_on(dir: &TempDir, database_url: &str) -> tokio::process::Command {
    let mut command = dugout(dir.path());
    command.current_dir(dir).env("DATABASE_URL", database_url);
    command
}

#[tokio::test]
async fn a_newer_pg_restore_restores_into_an_older_server_and_rows_are_left_as_they_are() {
    const SETTING: &str = "SET transaction_timeout = 0;";
    let dir = TempDir::new().unwrap();
    let source = TestDatabase::new();
    source
        .sql(&format!("CREATE TABLE notes AS SELECT '{SETTING}' AS note"))
        .await;
    outcome(command_on(&dir, &source.url()).args(["backup", "league.dump"]))
        .await
        .unwrap();

    // This one line is what pg_restore 17 adds to the script of 16.
    let installed = std::env::var_os("DUGOUT_POSTGRES_BIN");
    let real = find_program(installed.as_deref().map(Path::new), "pg_restore").unwrap();
    let add_setting = format!("awk '{{ print }} /^SET lock_timeout/ {{ print \"{SETTING}\" }}'");
    stand_in(
        dir.path(),
        "pg_restore",
        &format!("'{}' \"$@\" | {add_setting}", real.display()),
    );
    let target = TestDatabase::empty();
    let mut restore = command_on(&dir, &target.url());
    restore
        .env("DUGOUT_POSTGRES_BIN", dir.path())
        .args(["restore", "league.dump"]);
    outcome(&mut restore).await.unwrap();
    assert_eq!(
        rows(&target.connect().await, "TABLE notes").await,
        json!([{ "note": SETTING }])
    );
}

#[tokio::test]
async fn a_failed_backup_shows_all_that_pg_dump_said() {
    let dir = TempDir::new().unwrap();
    let database = TestDatabase::new();
    let errors = "pg_dump: error: aborting because of server version mismatch\n\
        pg_dump: detail: server version: 17.2; pg_dump version: 15.8";
    stand_in(
        dir.path(),
        "pg_dump",
        &format!("echo '{errors}' >&2; exit 1"),
    );
    let mut backup = command_on(&dir, &database.url());
    backup.env("DUGOUT_POSTGRES_BIN", dir.path()).arg("backup");
    let failure = outcome(&mut backup).await.unwrap_err();
    assert!(failure.contains(errors), "{failure}");
}

#[tokio::test]
async fn a_database_url_that_the_server_takes_also_backs_up_and_restores() {
    let dir = TempDir::new().unwrap();
    let source = TestDatabase::new();
    let target = TestDatabase::empty();
    let parameters = "&ssl-mode=DISABLE&ssl-ca=/absent.pem&statement-cache-capacity=10&schema=public\
        &application_name=Dugout+League&options=-c+work_mem=8MB&options[DateStyle]=ISO,%20YMD\
        &password=a+b&connect_timeout=30&bare";
    let mut backup = command_on(&dir, &format!("{}{parameters}", source.url()));
    outcome(backup.args(["backup", "league.dump"]))
        .await
        .unwrap();
    let mut restore = command_on(&dir, &format!("{}{parameters}", target.url()));
    outcome(restore.args(["restore", "league.dump"]))
        .await
        .unwrap();
    let leagues = rows(
        &target.connect().await,
        "SELECT slug FROM leagues ORDER BY slug",
    )
    .await;
    assert_eq!(leagues.each("/slug"), ["classic", "dynasty"]);
}
