//! Reads games, and commits changes to them.

pub(super) mod archive;
pub(super) mod history;
pub(super) mod saving;

use crate::games::record::Onlooker;
use chrono::{DateTime, Utc};
use entity::game::Status;
use std::{collections::HashMap, sync::Arc};

use entity::{game, game_setup, id::GameId};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use crate::{App, Code, Result, UserError, games::record::GameRecord, platform::sql};

pub(crate) fn not_found() -> UserError {
    Code::GameNotFound.at("gameId", "There is no such game.")
}

pub(crate) async fn find(app: &App, id: GameId) -> Result<Option<GameRecord>> {
    Ok(
        with_copies(app, game::Entity::find_by_id(id).all(&app.db).await?)
            .await?
            .pop(),
    )
}

pub(crate) async fn get(app: &App, id: GameId) -> Result<GameRecord> {
    Ok(find(app, id).await?.ok_or_else(not_found)?)
}

pub(crate) async fn many(
    app: &App,
    ids: impl IntoIterator<Item = GameId>,
) -> Result<Vec<GameRecord>> {
    with_copies(
        app,
        game::Entity::find()
            .filter(game::Column::Id.eq_any(ids))
            .all(&app.db)
            .await?,
    )
    .await
}

/// The records of `rows`, in order, with one statement at most.
pub(crate) async fn with_copies(app: &App, rows: Vec<game::Model>) -> Result<Vec<GameRecord>> {
    with_copies_from(app, &app.db, rows).await
}

pub(super) async fn with_copies_from(
    app: &App,
    db: &impl ConnectionTrait,
    rows: Vec<game::Model>,
) -> Result<Vec<GameRecord>> {
    let started = || {
        rows.iter()
            .filter(|row| row.state.is_some())
            .map(|row| row.id)
    };
    let mut copies: HashMap<_, _> = started()
        .filter_map(|id| Some((id, app.games.setups.get(&id)?)))
        .collect();
    let missing: Vec<_> = started().filter(|id| !copies.contains_key(id)).collect();
    if !missing.is_empty() {
        for setup in game_setup::Entity::find()
            .filter(game_setup::Column::GameId.is_in(missing))
            .all(db)
            .await?
        {
            let loaded = copies
                .entry(setup.game_id)
                .or_insert(Arc::new(setup.copies));
            app.games.setups.insert(setup.game_id, loaded.clone());
        }
    }
    let downtime = app.games.outages.downtime();
    let records = rows.into_iter().map(|mut row| {
        row.deadline = row.deadline.map(|stored| stored + downtime);
        let copies = copies.remove(&row.id);
        GameRecord::new(row, copies)
    });
    Ok(records.collect())
}

/// Whether only the demo's clubs played in it.
pub(crate) async fn is_exhibition(db: &impl ConnectionTrait, game: GameId) -> Result<bool> {
    Ok(sql::count(db, "SELECT FROM exhibitions WHERE id = $1", [game.into()]).await? > 0)
}

/// The version of the stored seats, clock, state, copies and events.
pub(super) const FORMAT: i16 = 1;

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
    let records = many(app, ids.iter().copied()).await?.into_iter();
    Ok(records
        .filter(|record| record.check_visible_to(None.into()).is_ok())
        .map(Arc::new)
        .collect())
}

/// `None` unless there is such a game and it is completed. For the operator: it asks no permission.
pub async fn completed_at(app: &App, id: GameId) -> Result<Option<DateTime<Utc>>> {
    Ok(find(app, id).await?.and_then(|game| {
        game.row
            .ended_at
            .filter(|_| game.row.status == Status::Completed)
    }))
}
