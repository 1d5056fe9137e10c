//! Reads games, and commits changes to them.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use entity::{game, game_setup, id::GameId};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, QueryFilter,
    TransactionTrait,
};
use serde_json::json;

use super::{FORMAT, GameRecord, autoplay, deadlines, draft::Draft, hub::Update};
use crate::{
    App, Code, Error, Result, UserError,
    queue::{CheckDeadline, Queued},
    sql::statement,
};

/// A change that loses a race is mostly refused on its second look, so few need more.
const MOST_ATTEMPTS: usize = 10;

/// The row, its events and its jobs, in one statement.
static SAVE: LazyLock<String> = LazyLock::new(|| {
    format!(
        "WITH saved AS (
             UPDATE games
             SET version = version + 1, format = $3, status = $4, seats = $5, clock = $6, state = $7, sequence = $8,
                 decision = $9, deadline = $10, started_at = $11, ended_at = $12, league_version = $13,
                 check_at = CASE WHEN $17::timestamptz IS NOT NULL THEN least(check_at, $17) END,
                 away_team_id = $18, undo = $19, is_warned = $20, waits_for = $21, mode = $22, is_paused = $23
             WHERE id = $1 AND version = $2
             RETURNING id, check_at
         ), events AS (
             INSERT INTO game_events (game_id, sequence, format, kind, event, decision, user_id, created_at)
             SELECT saved.id, sequence, $3, kind, event, decision, user_id, $15
             FROM saved, jsonb_to_recordset($14)
                 AS (sequence integer, kind text, event jsonb, decision integer, user_id uuid)
         ), check_job AS ({enqueue}), other_jobs AS ({enqueue_others})
         SELECT FROM saved",
        // A check that is pending for an earlier time will re-arm itself.
        enqueue = CheckDeadline::enqueue_sql("saved WHERE check_at = $17", "$15"),
        enqueue_others = Queued::enqueue_sql("$16", "EXISTS (SELECT FROM saved)"),
    )
});

pub(crate) fn not_found() -> UserError {
    Code::GameNotFound.at("gameId", "There is no such game.")
}

pub(crate) async fn find(app: &App, id: GameId) -> Result<Option<GameRecord>> {
    Ok(with_copies(app, game::Entity::find_by_id(id).all(&app.db).await?).await?.pop())
}

pub(crate) async fn many(
    app: &App,
    ids: impl IntoIterator<Item = GameId>,
) -> Result<Vec<GameRecord>> {
    with_copies(app, game::Entity::find().filter(game::Column::Id.eq_any(ids)).all(&app.db).await?)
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
    let started = || rows.iter().filter(|row| row.state.is_some()).map(|row| row.id);
    let mut copies: HashMap<_, _> =
        started().filter_map(|id| Some((id, app.game_setups.get(&id)?))).collect();
    let missing: Vec<_> = started().filter(|id| !copies.contains_key(id)).collect();
    if !missing.is_empty() {
        for setup in game_setup::Entity::find()
            .filter(game_setup::Column::GameId.is_in(missing))
            .all(db)
            .await?
        {
            let loaded = copies.entry(setup.game_id).or_insert(Arc::new(setup.copies));
            app.game_setups.insert(setup.game_id, loaded.clone());
        }
    }
    Ok(rows
        .into_iter()
        .map(|row| (copies.remove(&row.id), row))
        .map(|(copies, row)| GameRecord::new(row, copies))
        .collect())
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
        let record = find(app, id).await?.ok_or_else(not_found)?;
        if deadlines::has_missed_beats(app) {
            deadlines::keep_heartbeat(app).await?;
            continue;
        }
        // Boxed, or its size would count in the stack frame of every caller.
        let draft = Box::pin(edit(Draft::new(record, app.clock.now()))).await?;
        if !draft.is_changed() {
            return Ok(Arc::new(draft.record));
        }
        let draft = autoplay::play_on(app, draft).await?;
        // In a task of its own, so that a client that hangs up cannot stop it between the two.
        if let Some(record) = tokio::spawn(commit_and_publish(app.clone(), draft))
            .await
            .map_err(Error::internal)??
        {
            return Ok(record);
        }
    }
    Err(Error::Unavailable(format!("{id} kept changing")))
}

async fn commit_and_publish(app: App, mut draft: Draft) -> Result<Option<Arc<GameRecord>>> {
    let is_saved = if draft.needs_transaction() {
        let txn = app.db.begin().await?;
        let is_saved = save(&txn, &mut draft).await?;
        if let Some(act) = draft.act.take().filter(|_| is_saved) {
            act.log(&txn).await?;
        }
        txn.commit().await?;
        is_saved
    } else {
        save(&app.db, &mut draft).await?
    };
    if !is_saved {
        return Ok(None);
    }
    let record = Arc::new(draft.record);
    app.hub.publish(Update { record: record.clone(), events: draft.events.into() });
    if let Some(relay) = &app.relay {
        relay.announce(record.row.id);
    }
    Ok(Some(record))
}

/// False if the game has changed since the draft was made. It may need a transaction around it.
pub(super) async fn save(db: &impl ConnectionTrait, draft: &mut Draft) -> Result<bool> {
    let GameRecord { row, play, copies } = &draft.record;
    let events = draft.events.iter().map(|row| {
        json!({
            "sequence": row.sequence,
            "kind": row.kind,
            "event": row.event,
            "decision": row.decision,
            "user_id": row.user_id,
        })
    });
    let values = [
        row.id.into(),
        row.version.into(),
        FORMAT.into(),
        row.status.into(),
        row.seats.clone().into(),
        row.clock.clone().into(),
        play.as_ref().map(|game| serde_json::to_value(game.state())).transpose()?.into(),
        row.sequence.into(),
        row.decision.into(),
        row.deadline.into(),
        row.started_at.into(),
        row.ended_at.into(),
        row.league_version.into(),
        serde_json::Value::from_iter(events).into(),
        draft.now.into(),
        serde_json::to_value(&draft.jobs)?.into(),
        draft.record.next_check().into(),
        row.away_team_id.into(),
        row.undo.as_ref().map(serde_json::to_value).transpose()?.into(),
        row.is_warned.into(),
        row.waits_for.clone().into(),
        row.mode.into(),
        row.is_paused.into(),
    ];
    if db.query_one_raw(statement(&SAVE, values)).await?.is_none() {
        return Ok(false);
    }
    if let Some(copies) = copies.as_deref().filter(|_| draft.is_start) {
        game_setup::Model { game_id: row.id, format: FORMAT, copies: copies.clone() }
            .into_active_model()
            .insert(db)
            .await?;
    }
    for write in draft.beside.drain(..) {
        db.execute_raw(write).await?;
    }
    draft.record.row.version += 1;
    Ok(true)
}
