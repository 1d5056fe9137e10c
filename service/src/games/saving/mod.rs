//! Commits a draft: with whatever other games' turns are waiting, or in a transaction of its own.

mod change;

use std::{sync::Arc, time::Duration};

pub(crate) use change::Change;
use chrono::TimeDelta;
use entity::game_setup;
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, IntoActiveModel, TransactionTrait,
};

use super::{FORMAT, GameRecord, draft::Draft};
use crate::{App, Database, Error, Result, batching::Batcher};

/// The statement itself costs Postgres as much as several turns in it do.
const PACE: Duration = Duration::from_millis(3);

/// Commits the turns that are waiting at one moment together, so that they share a write to the disk.
pub(crate) fn shared_commits(db: Database) -> Batcher<Arc<Change>, bool> {
    Batcher::start(PACE, move |changes: Vec<_>| {
        let db = db.clone();
        async move { change::save_many(&db, &changes).await }
    })
}

/// False if the game has changed since the draft was made.
pub(super) async fn commit(app: &App, draft: &mut Draft, downtime: TimeDelta) -> Result<bool> {
    let change = Change::of(draft, downtime)?;
    let outcome = if draft.needs_transaction() {
        Box::pin(commit_alone(app, draft, change.clone())).await
    } else {
        commit_with_others(app, draft, change.clone()).await
    };
    if let Err(Error::Unavailable(_)) = outcome {
        app.outages
            .storage
            .suspect(Some(change::trial_statement(change)));
    }
    outcome
}

async fn commit_alone(app: &App, draft: &mut Draft, change: Arc<Change>) -> Result<bool> {
    let txn = app.db.begin().await?;
    let is_saved = save_change(&txn, draft, change).await?;
    txn.commit().await?;
    Ok(is_saved)
}

async fn commit_with_others(app: &App, draft: &mut Draft, change: Arc<Change>) -> Result<bool> {
    let is_saved = match app.commits.ask(change.clone()).await {
        Ok(true) => true,
        // It may have been committed, so it must not be tried again.
        Err(unknown @ Error::Unavailable(_)) => return Err(unknown),
        // The game may only have been locked, or the fault another game's.
        Ok(false) | Err(_) => Box::pin(change::save_one(&app.db, change)).await?,
    };
    draft.record.row.version += i32::from(is_saved);
    Ok(is_saved)
}

/// As [`commit`], for a new game, within a transaction of the caller's.
pub(super) async fn save_new(
    app: &App,
    txn: &DatabaseTransaction,
    draft: &mut Draft,
) -> Result<bool> {
    let change = Change::of(draft, app.outages.downtime())?;
    save_change(txn, draft, change).await
}

async fn save_change(
    txn: &DatabaseTransaction,
    draft: &mut Draft,
    change: Arc<Change>,
) -> Result<bool> {
    if !change::save_one(txn, change).await? {
        return Ok(false);
    }
    let GameRecord { row, copies, .. } = &mut draft.record;
    if let Some(copies) = copies.as_deref().filter(|_| draft.is_start) {
        game_setup::Model {
            game_id: row.id,
            format: FORMAT,
            copies: copies.clone(),
        }
        .into_active_model()
        .insert(txn)
        .await?;
    }
    for write in draft.beside.drain(..) {
        txn.execute_raw(write).await?;
    }
    if let Some(act) = draft.act.take() {
        act.log(txn).await?;
    }
    row.version += 1;
    Ok(true)
}
