//! Today's code gives the replies that commit 84b78f8 gave on the same backups.
//!
//! The files in `replies` were written by that commit, and never change. For each game they hold its replies when it
//! was `restored`, `afterUndo` if one was on offer, and once it was `playedOut` with the default options.

use std::{fs, path::Path};

use super::restored::{Restored, as_recorded, read_part, run_command, stored_path};
use crate::support::*;

/// A backup, and what commit 84b78f8 replied on it.
struct Recording {
    backup: &'static str,
    replies: &'static str,
}

/// This backup has short games of random choices, and a paused game whose results are read off card
/// images.
const FIRST_RELEASE: Recording = Recording {
    backup: "0.1.0.dump",
    replies: "replies/0.1.0.json",
};

/// This backup has games at every stage, archives, undos, a season half played, and jobs in the
/// queue.
const MANY_GAMES: Recording = Recording {
    backup: "replies/84b78f8.dump",
    replies: "replies/84b78f8.json",
};

impl Recording {
    /// Gives a server whose clock stands at the time of the backup, and the recorded replies.
    async fn restore(&self) -> (Restored, Value) {
        let text = fs::read_to_string(stored_path(self.replies)).unwrap();
        let recorded: Value = serde_json::from_str(&text).unwrap();
        let mut restored = Restored::from_backup(&stored_path(self.backup)).await;
        restored.set_clock(recorded["time"].time());
        (restored, recorded)
    }
}

/// Describes each part that differs from what was recorded of a game at one `stage`, and saves its whole reply.
async fn differences_at(stage: &str, game: &Match, recorded: &Value) -> Vec<String> {
    let mut differences = Vec::new();
    for (part, expected) in recorded[stage].as_object().unwrap() {
        let reply = read_part(game, part).await;
        let found = as_recorded(&reply);
        if found != *expected {
            let name = format!("{}.{stage}.{part}.json", game.id.text());
            let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
            fs::write(&file, format!("{reply:#}")).unwrap();
            differences.push(format!(
                "{}, {stage}: {part}\n  was {expected}\n  and is {found}\n  as saved in {}",
                recorded["about"],
                file.display()
            ));
        }
    }
    differences
}

/// Checks that a game replays, and that its dice follow from its seed once that is public.
async fn assert_record_is_sound(server: &Server, game: &Match) {
    let id = game.id.text().parse().unwrap();
    let found = game.read("status visibility").await;
    let status = &found["status"];
    if status == "COMPLETED" && found["visibility"] == "PUBLIC" {
        // This also downloads the exports, as a stranger.
        server.record_is_sound(&game.id).await;
        return;
    }
    let replay = service::games::replay(&server.app, id).await.unwrap();
    assert_eq!(replay, Ok(()), "{id}");
    if status == "COMPLETED" || status == "ABANDONED" {
        let dice = service::games::verify_dice(&server.app, id).await.unwrap();
        assert!(dice.is_ok(), "{id}");
    }
}

#[tokio::test]
async fn every_game_reads_as_it_did_and_replays() {
    let mut differences = Vec::new();
    for recording in [FIRST_RELEASE, MANY_GAMES] {
        let (mut restored, recorded) = recording.restore().await;
        for entry in recorded["games"].list() {
            let game = restored.game(entry).await;
            differences.extend(differences_at("restored", &game, entry).await);
            assert_record_is_sound(&restored.server, &game).await;
            let is_archived = game.read("isArchived").await["isArchived"].take();
            assert_eq!(is_archived, entry["isArchived"], "{}", entry["about"]);
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[tokio::test]
async fn games_in_play_take_their_undos_and_end_as_they_did() {
    let mut differences = Vec::new();
    for recording in [FIRST_RELEASE, MANY_GAMES] {
        let (mut restored, recorded) = recording.restore().await;
        for entry in recorded["games"].list() {
            if entry["playedOut"].is_null() {
                continue;
            }
            let game = restored.game(entry).await;
            if !entry["afterUndo"].is_null() {
                let input = json!({ "gameId": game.id });
                game.home.mutate("gameUndo", input, "").await.ok();
                differences.extend(differences_at("afterUndo", &game, entry).await);
            }
            game.play_plainly(usize::MAX).await;
            differences.extend(differences_at("playedOut", &game, entry).await);
            assert_record_is_sound(&restored.server, &game).await;
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[tokio::test]
async fn the_command_verifies_an_archived_game() {
    let (restored, recorded) = MANY_GAMES.restore().await;
    let archived = &recorded["games"][0];
    assert_eq!(archived["isArchived"], true);
    let database = restored.server.database_url();
    let printed = run_command(database, "verify", archived["id"].text()).await;
    assert!(printed.contains("the game is the same"), "{printed}");
    assert!(printed.contains("dice follow from it"), "{printed}");
}

#[tokio::test]
async fn a_repeat_of_a_mutation_with_a_key_gets_its_first_reply() {
    let (mut restored, recorded) = MANY_GAMES.restore().await;
    let mut replies = json!({});
    let mut first_replies = json!({});
    for repeat in recorded["repeats"].list() {
        let user = restored.user(repeat["user"].text()).await;
        let name = repeat["mutation"].text();
        let reply = user.mutate(name, repeat["input"].clone(), repeat["fields"].text());
        replies[name] = reply.await.0["data"][name].take();
        first_replies[name] = repeat["reply"].clone();
    }
    assert_eq!(replies, first_replies);
}

#[tokio::test]
async fn the_waiting_jobs_run_and_the_season_finishes() {
    let (mut restored, recorded) = MANY_GAMES.restore().await;
    let season = &recorded["season"];
    // The queue goes by today's date. Each job gets the wait that it had at the backup, less a day.
    let restore_waits = "UPDATE apalis.jobs
        SET run_at = run_at + (now() - (SELECT max(done_at) FROM apalis.jobs)) - interval '1 day'
        WHERE status = 'Pending'";
    restored.server.sql(restore_waits).await.unwrap();
    restored.server.run(Workers::Queues).await;
    restored.server.queue_rests().await;
    while play_open_fixtures(&mut restored, season).await > 0 {
        restored.server.queue_rests().await;
    }

    let stranger = restored.server.stranger();
    let fields = "status champion { id } fixtures { nodes { game { officialResult { winner } rewards { side } pots { isFinal } } } }";
    let end = stranger.read(season, "Competition", fields).await;
    assert_eq!(end["status"], "COMPLETED");
    assert!(!end["champion"].is_null());
    let games = end["fixtures"]["nodes"].each("/game");
    assert_eq!(games.len(), 7, "three rounds of two games, and a final");
    for game in games {
        assert!(!game["officialResult"].is_null(), "{game}");
        assert_eq!(game["rewards"].list().len(), 2, "{game}");
        assert_eq!(game["pots"].each("/isFinal"), [true; 4], "{game}");
    }
    restored.server.audit_is_clean().await;
}

#[tokio::test]
async fn a_pot_that_was_paid_by_the_box_score_still_shows_that_count() {
    let (restored, recorded) = MANY_GAMES.restore().await;
    let fields = "fixtures { nodes { game { id pots { count countInGame } } } }";
    let stranger = restored.server.stranger();
    let season = stranger
        .read(&recorded["season"], "Competition", fields)
        .await;
    let paid = "SELECT 'game_' || replace(game_id::text, '-', '') AS id FROM pots WHERE was_paid_by_box_score";
    let paid = restored.server.rows(paid).await.each("/id");
    let mut games = season["fixtures"]["nodes"].each("/game");
    games.retain(|game| paid.contains(&game["id"]));
    assert!(!games.is_empty());
    for game in games {
        assert_eq!(
            game["pots"].each("/count"),
            game["pots"].each("/countInGame")
        );
    }
}

/// Plays each of a season's games that is in its lobby or under way, and counts them.
async fn play_open_fixtures(restored: &mut Restored, season: &Value) -> usize {
    let fields = "fixtures { nodes { game { id status } homeTeam { managers { username } } awayTeam { managers { username } } } }";
    let stranger = restored.server.stranger();
    let season = stranger.read(season, "Competition", fields).await;
    let mut played = 0;
    for fixture in season["fixtures"]["nodes"].list() {
        let status = &fixture["game"]["status"];
        if status != "PENDING" && status != "ACTIVE" {
            continue;
        }
        let sides = json!({
            "id": fixture["game"]["id"],
            "home": fixture["homeTeam"]["managers"][0]["username"],
            "away": fixture["awayTeam"]["managers"][0]["username"],
        });
        let game = restored.game(&sides).await;
        if status == "PENDING" {
            for manager in [&game.home, &game.away] {
                let ready = manager.call("Ready", json!({ "gameId": game.id }));
                ready.await.ok();
            }
        }
        assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");
        played += 1;
    }
    played
}
