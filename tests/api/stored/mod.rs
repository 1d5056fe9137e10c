//! What a release stored opens in every later one.
//!
//! Each `.dump` here is a backup that the version or commit in its name made, and never changes.

mod golden;
mod recorded_replies;
mod restored;

use std::fs;

pub use restored::round_floats;
use restored::{Restored, run_command, stored_path};
use sea_orm::EntityTrait;

use crate::{every_field::server_with_one_of_everything, support::*};

#[tokio::test]
async fn a_backup_from_each_release_opens_whole_and_its_games_go_on() {
    let own = stored_path(concat!(env!("CARGO_PKG_VERSION"), ".dump"));
    if !own.exists() {
        let server = server_with_one_of_everything().await;
        run_command(server.database_url(), "backup", &own).await;
        panic!("this version had no backup. Commit {}", own.display());
    }
    let files = fs::read_dir(stored_path(""))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "dump")) {
        let mut restored = Restored::from_backup(&file).await;
        read_every_json_column(&restored.server).await;
        replay_every_game(&restored.server).await;
        finish_the_games(&mut restored).await;
        restored.server.audit_is_clean().await;
    }
}

/// These columns hold Rust types, which no migration follows by itself. [`replay_every_game`] reads
/// those of a game.
async fn read_every_json_column(server: &Server) {
    let txn = server.begin().await;
    macro_rules! read {
        ($($table:ident)*) => {$(
            let rows = entity::$table::Entity::find().all(&txn).await.expect(stringify!($table));
            assert!(!rows.is_empty(), "the backup has no {}", stringify!($table));
        )*};
    }
    read!(
        card_career card_template competition deck feat_week fixture
        gauntlet notification notification_preference pack pots team trade_offer
    );
}

/// A replay reads the game's row, its setup and all its events.
async fn replay_every_game(server: &Server) {
    let ids = game_ids(server, "true").await;
    assert!(!ids.is_empty(), "the backup has no games");
    for id in ids {
        let replay = service::games::replay(&server.app, id.text().parse().unwrap());
        assert_eq!(replay.await.unwrap(), Ok(()), "{id}");
    }
}

async fn finish_the_games(restored: &mut Restored) {
    // The last game was made at the time of the backup, when no clock had run out.
    let latest = "SELECT max(created_at) FROM games";
    let backed_up_at = restored.server.rows(latest).await[0]["max"].time();
    restored.set_clock(backed_up_at);

    let ids = game_ids(&restored.server, "status = 'active' AND NOT is_paused").await;
    assert!(ids.len() >= 2, "{ids:?}");
    let games: Vec<_> = ids
        .iter()
        .map(|id| json!({ "id": id, "home": "owner", "away": "opponent" }))
        .collect();
    for game in &games {
        let end = restored.game(game).await.play_plainly(usize::MAX).await;
        assert_eq!(end["status"], "COMPLETED");
    }
    restored.run_every_job().await;
    for game in &games {
        let paid = restored.game(game).await.read("rewards { xp }").await;
        assert_eq!(paid["rewards"].list().len(), 2);
    }
}

async fn game_ids(server: &Server, condition: &str) -> Vec<Value> {
    let query =
        format!("SELECT 'game_' || replace(id::text, '-', '') AS id FROM games WHERE {condition}");
    server.rows(&query).await.each("/id")
}
