//! Reads games, and commits changes to them.

use std::{collections::HashMap, sync::Arc};

use chrono::TimeDelta;
use entity::{game, game_setup, id::GameId};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use super::{GameRecord, autoplay, deadlines, draft::Draft, hub::Update, saving};
use crate::{App, Code, Error, Result, UserError};

/// A change that loses a race is mostly refused on its second look, so few need more.
const MOST_ATTEMPTS: usize = 10;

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
        .filter_map(|id| Some((id, app.game_setups.get(&id)?)))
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
            app.game_setups.insert(setup.game_id, loaded.clone());
        }
    }
    let downtime = app.outages.downtime();
    let records = rows.into_iter().map(|mut row| {
        row.deadline = row.deadline.map(|stored| stored + downtime);
        let copies = copies.remove(&row.id);
        GameRecord::new(row, copies)
    });
    Ok(records.collect())
}

/// Lets `edit` change the game as it now stands, plays on until a person must decide, then commits and publishes the result.
///
/// If another change lands first, `edit` runs again on the newer game. It must write nothing itself.
pub(super) async fn change<F>(
    app: &App,
    id: GameId,
    edit: impl Fn(Draft) -> F,
) -> Result<Arc<GameRecord>>
where
    F: Future<Output = Result<Draft>>,
{
    for _ in 0..MOST_ATTEMPTS {
        let downtime = app.outages.downtime();
        // Only a commit puts it back, so no conflict or failure leaves it there.
        let hot = app.hot_games.remove(&id);
        let hot = hot.filter(|&(_, downtime_then)| downtime_then == downtime);
        let may_be_stale = hot.is_some();
        // The futures are boxed, or their size would count in that of every caller.
        let record = match hot {
            Some((record, _)) => Arc::unwrap_or_clone(record),
            None => Box::pin(get(app, id)).await?,
        };
        if app.outages.has_missed_beats() {
            Box::pin(deadlines::keep_heartbeat(app)).await?;
            continue;
        }
        // The record's deadline must be stored with the downtime that it was read with.
        if app.outages.downtime() != downtime {
            continue;
        }
        let draft = match Box::pin(edit(Draft::new(record, app.clock.now()))).await {
            Ok(draft) if draft.is_changed() => draft,
            // The version check guards only writes, so any other answer comes from Postgres.
            _ if may_be_stale => continue,
            unchanged => return unchanged.map(|draft| Arc::new(draft.record)),
        };
        let draft = Box::new(Box::pin(autoplay::play_on(app, draft)).await?);
        // In a task of its own, so that a client that hangs up cannot stop it between the two.
        if let Some(record) = tokio::spawn(commit_and_publish(app.clone(), draft, downtime))
            .await
            .map_err(Error::internal)??
        {
            return Ok(record);
        }
    }
    Err(Error::Unavailable(format!("{id} kept changing")))
}

async fn commit_and_publish(
    app: App,
    mut draft: Box<Draft>,
    downtime: TimeDelta,
) -> Result<Option<Arc<GameRecord>>> {
    if !saving::commit(&app, &mut draft, downtime).await? {
        return Ok(None);
    }
    let record = Arc::new(draft.record);
    if record.in_play().is_some() {
        app.hot_games
            .insert(record.row.id, (record.clone(), downtime));
    }
    app.hub.publish(Update {
        record: record.clone(),
        events: draft.events.into(),
    });
    if let Some(relay) = &app.relay {
        relay.announce(record.row.id);
    }
    Ok(Some(record))
}
