//! How games are stored: a row for each turn, one row once they are over, and formats old and new side by side.

use entity::game_event;

use crate::support::*;

const PLAYS: &str = "recentPlays { sequence } playByPlay { totalCount } boxScore { away { batting { atBats hits walks } } }";

async fn count(server: &Server, from: &str) -> usize {
    server
        .rows(&format!("SELECT FROM {from}"))
        .await
        .list()
        .len()
}

/// Gives the server's events, without the number of their format.
async fn events(server: &Server) -> Vec<game_event::Model> {
    let events = server.events().await.into_iter();
    events
        .map(|row| game_event::Model { format: 0, ..row })
        .collect()
}

async fn assert_refused(server: &Server, sql: &str) {
    let error = server.sql(sql).await.unwrap_err().to_string();
    assert!(error.contains("append-only"), "{sql}: {error}");
}

async fn play_to_a_defence(game: &Match, earlier_defences: usize) -> Value {
    let mut defences = 0..earlier_defences;
    game.play(|turn| {
        let goes_on = turn["decision"]["kind"] != "DEFENCE" || defences.next().is_some();
        goes_on.then(|| default_option(turn))
    })
    .await
}

async fn undo(game: &Match, turn: &Value) {
    let input = json!({ "gameId": game.id });
    game.to_decide(turn)
        .mutate("gameUndo", input, "")
        .await
        .ok();
}

#[tokio::test]
async fn a_turn_is_one_row_and_a_finished_game_is_packed_into_one() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let opening_rows = count(&server, "game_turns").await;
    for _ in 0..10 {
        server.clock.advance(chrono::TimeDelta::milliseconds(1001));
        game.play_plainly(1).await;
    }
    assert_eq!(count(&server, "game_turns").await, opening_rows + 10);
    let id = game.id.text().parse().unwrap();
    service::games::pack(&server.app, id).await.unwrap();
    assert_eq!(count(&server, "packed_games").await, 0, "it is in play");

    let last_turn = game.turn().await;
    let answer = default_option(&last_turn);
    game.decide(&last_turn, &answer).await;
    game.concede().await;
    assert_refused(&server, "DELETE FROM game_turns").await;
    assert_refused(&server, "UPDATE game_turns SET bytes = ''").await;
    let events_before = events(&server).await;
    let plays_before = game.read(PLAYS).await;

    server.run(Workers::Queues).await;
    server.queue_rests().await;
    service::games::pack(&server.app, id).await.unwrap();

    assert_eq!(count(&server, "game_turns").await, 0);
    assert_eq!(count(&server, "packed_games").await, 1);
    assert_eq!(events(&server).await, events_before);
    assert_eq!(game.read(PLAYS).await, plays_before);
    // An answer that is sent again is still known for a repeat.
    game.decide(&last_turn, &answer).await;
    server.record_is_sound(&game.id).await;
    assert_refused(&server, "DELETE FROM packed_games").await;
    assert_refused(&server, "UPDATE packed_games SET bytes = ''").await;
}

#[tokio::test]
async fn a_reader_sees_every_event_while_games_are_being_packed() {
    let server = Server::start().await;
    for game in Match::several(&server.stranger(), 6).await {
        game.play_plainly(4).await;
        game.concede().await;
    }
    let before = events(&server).await;
    server.run(Workers::Queues).await;
    while count(&server, "packed_games").await < 6 {
        assert_eq!(events(&server).await, before);
    }
    assert_eq!(events(&server).await, before);
}

#[tokio::test]
async fn a_game_in_format_1_goes_on_in_format_2_and_is_packed_whole() {
    let first_node = Server::start().await;
    let mut game = Match::live(&first_node.stranger()).await;
    let turn = play_to_a_defence(&game, 4).await;
    let plays_before = game.read(PLAYS).await;
    game.decide(&turn, &option(&turn, "Walk")).await;
    store_in_format_1(&first_node).await;
    let old_events = count(&first_node, "game_events").await;

    // This node has nothing of the game in its caches.
    let server = first_node.sibling(None).await;
    game.reconnect(&server.stranger());
    undo(&game, &turn).await;
    assert_eq!(game.read(PLAYS).await, plays_before);
    game.play_plainly(usize::MAX).await;
    assert_eq!(
        count(&server, "games WHERE format = 2 AND state IS NULL").await,
        1
    );
    assert_eq!(count(&server, "game_events").await, old_events);
    assert_refused(&server, "DELETE FROM game_events").await;
    let before = events(&server).await;

    server.run(Workers::Queues).await;
    server.queue_rests().await;
    assert_eq!(count(&server, "game_events").await, 0);
    assert_eq!(events(&server).await, before);
    server.record_is_sound(&game.id).await;
}

#[tokio::test]
async fn how_a_game_ended_is_known_to_sql_in_either_format() {
    let server = Server::start().await;
    let games = Match::several(&server.stranger(), 2).await;
    games[0].concede().await;
    let endings = "SELECT ending_of(games) FROM games ORDER BY id";
    let expected = [json!("concession"), Value::Null];
    assert_eq!(server.rows(endings).await.each("/ending_of"), expected);
    store_in_format_1(&server).await;
    assert_eq!(server.rows(endings).await.each("/ending_of"), expected);
}

#[tokio::test]
async fn the_last_plays_are_found_behind_any_number_of_undos() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    play_to_a_defence(&game, 4).await;
    let last_plays = "recentPlays(last: 2) { sequence }";
    let before = game.read(last_plays).await;
    assert_eq!(before["recentPlays"].list().len(), 2);
    for _ in 0..20 {
        let turn = game.turn().await;
        game.decide(&turn, &option(&turn, "Walk")).await;
        undo(&game, &turn).await;
        assert_eq!(game.read(last_plays).await, before);
    }
}

#[tokio::test]
async fn a_replay_finds_a_missing_turn() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    game.play_plainly(6).await;
    let turns = server
        .rows("SELECT first_sequence FROM game_turns ORDER BY 1 DESC")
        .await;
    let first = turns[2]["first_sequence"].number() as i32;
    let erase = format!(
        "ALTER TABLE game_turns DISABLE TRIGGER USER; DELETE FROM game_turns WHERE first_sequence = {first}"
    );
    server.sql(&erase).await.unwrap();
    let replay = service::games::replay(&server.app, game.id.text().parse().unwrap());
    assert_eq!(
        replay.await.unwrap(),
        Err(service::games::ReplayFault::Missing(first))
    );
}

#[tokio::test]
async fn a_format_that_is_too_new_is_refused_by_name_and_hides_no_other_game() {
    let first_node = Server::start().await;
    let games = Match::several(&first_node.stranger(), 5).await;
    let changes = [
        "UPDATE games SET format = 3 WHERE id",
        "UPDATE game_setups SET format = 3 WHERE game_id",
        "ALTER TABLE game_turns DISABLE TRIGGER USER; UPDATE game_turns SET format = 3 WHERE game_id",
    ];
    let server = first_node.sibling(None).await;
    for (game, change) in games[1..].iter().zip(changes) {
        server
            .sql(&format!("{change} = '{}'", uuid(&game.id)))
            .await
            .unwrap();
        let replay = service::games::replay(&server.app, game.id.text().parse().unwrap());
        let error = replay.await.unwrap_err().to_string();
        let expected = format!("{} is stored in format 3", game.id.text());
        assert!(error.contains(&expected), "{error}");
    }

    let list = service::games::GameList::in_play(None);
    let page_of = async |size| {
        let request = service::platform::paging::PageRequest::new(Some(size), None).unwrap();
        list.page(&server.app, &request).await.unwrap()
    };
    let listed = page_of(5).await.items.into_iter();
    let listed: Vec<_> = listed.map(|(_, game)| game.row.id.to_string()).collect();
    assert_eq!(listed, [4, 3, 0].map(|index| games[index].id.text()));
    assert!(page_of(3).await.has_next);
}
