//! Commits a draft: with whatever other games' turns are waiting, or in a transaction of its own.

mod change;

use std::{sync::Arc, time::Duration};

pub(crate) use change::Change;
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
pub(super) async fn commit(app: &App, draft: &mut Draft) -> Result<bool> {
    if draft.needs_transaction() {
        let txn = app.db.begin().await?;
        let is_saved = Box::pin(save(&txn, draft)).await?;
        txn.commit().await?;
        return Ok(is_saved);
    }
    let change = Change::of(draft)?;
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

/// As [`commit`], within a transaction of the caller's.
pub(super) async fn save(txn: &DatabaseTransaction, draft: &mut Draft) -> Result<bool> {
    if !change::save_one(txn, Change::of(draft)?).await? {
        return Ok(false);
    }
    let GameRecord { row, copies, .. } = &mut draft.record;
    if let Some(copies) = copies.as_deref().filter(|_| draft.is_start) {
        game_setup::Model { game_id: row.id, format: FORMAT, copies: copies.clone() }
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
