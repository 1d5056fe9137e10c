//! Packs the events of a game that is over into one compressed row, and archives old games. They read as before.

use chrono::{DateTime, TimeDelta, Utc};
use entity::{
    game_event,
    id::{GameId, LeagueId},
};
use sea_orm::{ConnectionTrait, DatabaseTransaction, TransactionTrait};
use uuid::Uuid;

use super::{
    event_rows::{self, Span},
    format::FORMAT,
    format_2,
};
use crate::{
    App, Error, Result,
    holdings::leagues,
    platform::sql::{self, statement},
};

/// One run archives no more than this many games of a league.
const MOST_ARCHIVED_A_RUN: i64 = 5000;

/// Packs the game, unless it is not over, is gone, or is packed already.
pub async fn pack(app: &App, game: GameId) -> Result<()> {
    let txn = app.db.begin().await?;
    let lock = "SELECT id FROM games WHERE id = $1 AND ended_at IS NOT NULL FOR NO KEY UPDATE";
    if sql::count(&txn, lock, [game.into()]).await? == 1 {
        pack_locked(&txn, game).await?;
    }
    Ok(txn.commit().await?)
}

async fn pack_locked(txn: &DatabaseTransaction, game: GameId) -> Result<()> {
    let packed = "SELECT FROM packed_games WHERE game_id = $1 UNION ALL SELECT FROM game_archives WHERE game_id = $1";
    if sql::count(txn, packed, [game.into()]).await? > 0 {
        return Ok(());
    }
    let events = event_rows::read(txn, &[Span::whole(game)])
        .await?
        .pop()
        .unwrap_or_default();
    let Some(last_sequence) = events.last().map(|event| event.sequence) else {
        return Ok(());
    };
    let bytes = encode(game, events)?;

    let insert =
        "INSERT INTO packed_games (game_id, last_sequence, format, bytes) VALUES ($1, $2, $3, $4)";
    let values = [
        game.into(),
        last_sequence.into(),
        FORMAT.into(),
        bytes.into(),
    ];
    txn.execute_raw(statement(insert, values)).await?;
    for delete in [
        "DELETE FROM game_turns WHERE game_id = $1",
        "DELETE FROM game_events WHERE game_id = $1",
    ] {
        txn.execute_raw(statement(delete, [game.into()])).await?;
    }
    Ok(())
}

pub(super) fn encode(game: GameId, events: Vec<game_event::Model>) -> Result<Vec<u8>> {
    let bytes = format_2::encode_packed(event_rows::turns_of(&events))?;
    check_reads_back(game, &bytes, events)?;
    Ok(bytes)
}

/// The packed bytes are about to be the only copy, so they must give back the very same events.
fn check_reads_back(game: GameId, bytes: &[u8], mut events: Vec<game_event::Model>) -> Result<()> {
    for event in &mut events {
        event.format = FORMAT;
    }
    let turns = format_2::decode_packed(bytes).map_err(|why| why.in_game(game))?;
    if event_rows::events_of(turns, Span::whole(game), FORMAT) != events {
        return Err(Error::internal(format!(
            "{game} would not read the same if it were packed"
        )));
    }
    Ok(())
}

/// Archives the completed games that are older than their league's `archive.after_days`.
pub(crate) async fn archive_old(app: &App) -> Result<()> {
    for league in leagues::all(app).await? {
        if let Some(cutoff) = days_ago(app, league.rules.archive.after_days.map(i64::from)) {
            archive_ended_by(app, league.id, cutoff).await?;
        }
    }
    Ok(())
}

/// Gives `None` for a time so long ago that no game had ended, and Postgres might not hold it.
fn days_ago(app: &App, days: Option<i64>) -> Option<DateTime<Utc>> {
    let time = app
        .clock
        .now()
        .checked_sub_signed(TimeDelta::try_days(days?)?)?;
    (time > DateTime::UNIX_EPOCH).then_some(time)
}

async fn archive_ended_by(app: &App, league: LeagueId, cutoff: DateTime<Utc>) -> Result<()> {
    let due = "SELECT id FROM games WHERE league_id = $1 AND status = 'completed' AND NOT is_archived AND ended_at <= $2
        ORDER BY ended_at LIMIT $3";
    let values = [league.into(), cutoff.into(), MOST_ARCHIVED_A_RUN.into()];
    for game in sql::column(&app.db, due, values).await? {
        match archive(app, game).await {
            Ok(()) => {}
            Err(outage @ Error::Unavailable(_)) => return Err(outage),
            Err(error) => {
                tracing::error!(%error, %game, "a game is left as it is, and not archived")
            }
        }
    }
    Ok(())
}

/// A game that ended in format 1 is still to be packed. Any other is only marked.
async fn archive(app: &App, game: GameId) -> Result<()> {
    let txn = app.db.begin().await?;
    let mark = "UPDATE games SET is_archived = true
        WHERE id = (SELECT id FROM games WHERE id = $1 AND NOT is_archived FOR NO KEY UPDATE SKIP LOCKED)";
    if txn
        .execute_raw(statement(mark, [game.into()]))
        .await?
        .rows_affected()
        == 1
    {
        pack_locked(&txn, game).await?;
    }
    Ok(txn.commit().await?)
}

/// Deletes the events and setups of these games. Postgres allows it only for the demo's own finished ones.
pub(crate) async fn delete_histories(txn: &DatabaseTransaction, games: &[Uuid]) -> Result<()> {
    for of_games in [
        // The lock keeps a game from being packed meanwhile.
        "SELECT FROM games WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE",
        "DELETE FROM game_turns WHERE game_id = ANY ($1)",
        "DELETE FROM packed_games WHERE game_id = ANY ($1)",
        "DELETE FROM game_events WHERE game_id = ANY ($1)",
        "DELETE FROM game_setups WHERE game_id = ANY ($1)",
    ] {
        txn.execute_raw(statement(of_games, [games.to_vec().into()]))
            .await?;
    }
    Ok(())
}
