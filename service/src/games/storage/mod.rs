//! Owns the bytes of a game: reads games, and commits changes to them.
//!
//! | Part of a game | Format 2, which is written | Format 1, which is only read |
//! |---|---|---|
//! | Seats, clock, state and undo | `games.snapshot` | JSON columns of `games` |
//! | Rules and cards | `game_setups.bytes` | `game_setups.copies` |
//! | Events | `game_turns`, a row for each change | `game_events`, a row for each event |
//! | Events, once it is over | `packed_games` | `game_archives` |
//!
//! Each row has the number of its own format, so a game that began in format 1 simply goes on in format 2.

mod event_rows;
mod finished_games;
mod format;
mod format_2;
pub(super) mod history;
pub(super) mod packing;
mod rows;
pub(super) mod saving;
mod setups;

use std::sync::Arc;

use chrono::{DateTime, Utc};
use entity::{
    game::{self, Status},
    id::GameId,
};
pub(super) use finished_games::{EncodedGame, insert_finished};
pub(super) use format::FORMAT;
pub(crate) use rows::with_copies;
pub(super) use rows::{
    insert, readable, readable_page, terms_statement, with_copies_from, without_copies,
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use crate::{
    App, Code, Result, UserError,
    games::record::{GameRecord, Onlooker},
    platform::sql,
};

pub(crate) fn not_found() -> UserError {
    Code::GameNotFound.at("gameId", "There is no such game.")
}

pub(crate) async fn find(app: &App, id: GameId) -> Result<Option<GameRecord>> {
    let rows = game::Entity::find_by_id(id).all(&app.db).await?;
    Ok(with_copies(app, rows).await?.pop())
}

pub(crate) async fn get(app: &App, id: GameId) -> Result<GameRecord> {
    Ok(find(app, id).await?.ok_or_else(not_found)?)
}

/// Those of the games that exist, in no order. It fails if any of them cannot be read.
pub(crate) async fn many(
    app: &App,
    ids: impl IntoIterator<Item = GameId>,
) -> Result<Vec<GameRecord>> {
    with_copies(app, rows_of(app, ids).await?).await
}

/// Those of the games that exist and can be read, in no order.
pub(crate) async fn many_readable(
    app: &App,
    ids: impl IntoIterator<Item = GameId>,
) -> Result<Vec<GameRecord>> {
    readable(app, rows_of(app, ids).await?).await
}

async fn rows_of(app: &App, ids: impl IntoIterator<Item = GameId>) -> Result<Vec<game::Model>> {
    let select = game::Entity::find().filter(game::Column::Id.eq_any(ids));
    Ok(select.all(&app.db).await?)
}

/// Whether only the demo's clubs played in it.
pub(crate) async fn is_exhibition(db: &impl ConnectionTrait, game: GameId) -> Result<bool> {
    Ok(sql::count(db, "SELECT FROM exhibitions WHERE id = $1", [game.into()]).await? > 0)
}

/// The game, if there is one and the onlooker may see it.
pub async fn by_id(
    app: &App,
    onlooker: impl Into<Onlooker<'_>>,
    id: GameId,
) -> Result<Option<Arc<GameRecord>>> {
    let onlooker = onlooker.into();
    let Some(record) = find(app, id).await? else {
        return Ok(None);
    };
    record.check_visible_to(onlooker)?;
    Ok(Some(Arc::new(record)))
}

/// Those of `ids` that anyone may see.
pub async fn public(app: &App, ids: &[GameId]) -> Result<Vec<Arc<GameRecord>>> {
    let records = many_readable(app, ids.iter().copied()).await?.into_iter();
    Ok(records
        .filter(|record| record.check_visible_to(None.into()).is_ok())
        .map(Arc::new)
        .collect())
}

/// When the game ended, if there is such a game and it is completed. This is for the operator: it asks no permission.
pub async fn completed_at(app: &App, id: GameId) -> Result<Option<DateTime<Utc>>> {
    match find(app, id).await? {
        Some(game) if game.row.status == Status::Completed => Ok(game.row.ended_at),
        _ => Ok(None),
    }
}
