//! Reads what is stored of all games, and rewrites them as an earlier release would have stored them.

use entity::{game, game_event, game_setup};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ConnectionTrait, EntityTrait, IntoActiveModel, QueryOrder,
};
use service::{
    App, Database,
    games::{self, EventRange, GameRecord},
};

use super::Server;

/// Gives the events of all games, even private ones, in the order of the games' ids.
pub async fn all_events(app: &App, db: &Database) -> Vec<game_event::Model> {
    let rows = game::Entity::find()
        .order_by_asc(game::Column::Id)
        .all(db)
        .await
        .unwrap();
    let range_of = |row| {
        EventRange::all(&GameRecord {
            row,
            play: None,
            copies: None,
        })
    };
    let ranges: Vec<_> = rows.into_iter().map(range_of).collect();
    games::events(app, &ranges).await.unwrap().concat()
}

/// Rewrites every game in format 1. They must all be public.
pub async fn store_in_format_1(server: &Server) {
    let rows = game::Entity::find().all(server.db()).await.unwrap();
    let ids: Vec<_> = rows.iter().map(|row| row.id).collect();
    let records = games::public(&server.app, &ids).await.unwrap();
    assert_eq!(records.len(), ids.len());
    let events = all_events(&server.app, server.db()).await;

    let txn = server.begin().await;
    let clear = "TRUNCATE game_turns, packed_games, game_events, game_setups; UPDATE games SET ending = NULL";
    txn.execute_unprepared(clear).await.unwrap();
    for record in records {
        let state = record.play.as_ref().map(|play| play.state().clone());
        let row = game::ActiveModel {
            id: Set(record.row.id),
            format: Set(1),
            snapshot: Set(None),
            seats: Set(record.row.seats.clone()),
            clock: Set(record.row.clock.clone()),
            state: Set(state.map(game::StoredState)),
            undo: Set(record.row.undo.clone()),
            ..Default::default()
        };
        row.update(&txn).await.unwrap();
        if let Some(copies) = record.copies.as_deref() {
            let setup = game_setup::Model {
                game_id: record.row.id,
                format: 1,
                copies: copies.clone(),
            };
            setup.into_active_model().insert(&txn).await.unwrap();
        }
    }
    for event in events {
        let event = game_event::Model { format: 1, ..event };
        event.into_active_model().insert(&txn).await.unwrap();
    }
    txn.commit().await.unwrap();
}

/// Archives every game, as it was done in format 1. They must all be in that format.
pub async fn archive_in_format_1(server: &Server) {
    let archive = "INSERT INTO game_archives (game_id, events)
            SELECT game_id, jsonb_agg(to_jsonb(game_events) ORDER BY sequence) FROM game_events GROUP BY game_id;
        DELETE FROM game_events;
        UPDATE games SET is_archived = true";
    server.sql(archive).await.unwrap();
}
