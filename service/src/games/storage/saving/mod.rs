//! Stores a change: with whatever other games' turns are waiting, or in a transaction of its own.

mod change;

use std::{sync::Arc, time::Duration};

pub(crate) use change::Change;
pub(super) use change::stored_name;
use chrono::{DateTime, TimeDelta, Utc};
use entity::game_event;
use sea_orm::{ConnectionTrait, DatabaseTransaction, Statement, TransactionTrait};

use super::{FORMAT, setups};
use crate::{
    App, Database, Error, Result,
    games::record::GameRecord,
    platform::{batching::Batcher, queue::Queued},
};

/// The statement itself costs Postgres as much as several turns in it do. A longer pace leaves the cores waiting.
const PACE: Duration = Duration::from_micros(1500);

/// All that one change to a game writes. It is stored whole or not at all.
pub(crate) struct Commit {
    /// The changed game. Its version is the one that it was read with, until it is saved.
    pub record: GameRecord,
    pub events: Vec<game_event::Model>,
    pub jobs: Vec<Queued>,
    /// Writes to other tables.
    pub other_writes: Vec<Statement>,
    /// Whether the game started in this change, so that its setup is still to be stored.
    pub is_start: bool,
    pub now: DateTime<Utc>,
    /// The server's downtime at the moment when the game was read.
    pub downtime: TimeDelta,
}

impl Commit {
    /// A deadline is stored less the downtime, so that an outage rewrites no game.
    fn stored_deadline(&self) -> Option<DateTime<Utc>> {
        Some(self.record.row.deadline? - self.downtime)
    }

    fn mark_saved(&mut self) {
        self.record.row.version += 1;
        self.record.row.format = FORMAT;
    }
}

/// Commits the turns that are waiting at one moment together, so that they share a write to the disk.
pub(crate) fn shared_commits(db: Database) -> Batcher<Arc<Change>, bool> {
    Batcher::start(PACE, move |changes: Vec<_>| {
        let db = db.clone();
        async move { change::save_many(&db, &changes).await }
    })
}

/// Gives false if the game has changed since it was read.
pub(crate) async fn save(app: &App, commit: &mut Commit) -> Result<bool> {
    let change = Change::of(commit)?;
    let needs_transaction = commit.is_start || !commit.other_writes.is_empty();
    let outcome = if needs_transaction {
        Box::pin(save_alone(app, commit, change.clone())).await
    } else {
        save_with_others(app, commit, change.clone()).await
    };
    if let Err(Error::Unavailable(_)) = outcome {
        let trial = change::trial_statement(change);
        app.games.outages.storage.suspect(Some(trial));
    }
    outcome
}

/// Saves a change within a transaction of the caller's.
pub(crate) async fn save_within(txn: &DatabaseTransaction, commit: &mut Commit) -> Result<bool> {
    let change = Change::of(commit)?;
    write_all(txn, commit, change).await
}

async fn save_alone(app: &App, commit: &mut Commit, change: Arc<Change>) -> Result<bool> {
    let txn = app.db.begin().await?;
    let is_saved = write_all(&txn, commit, change).await?;
    txn.commit().await?;
    Ok(is_saved)
}

async fn save_with_others(app: &App, commit: &mut Commit, change: Arc<Change>) -> Result<bool> {
    let is_saved = match app.games.commits.ask(change.clone()).await {
        Ok(true) => true,
        // It may have been committed, so it must not be tried again.
        Err(unknown @ Error::Unavailable(_)) => return Err(unknown),
        // The game may only have been locked, or the fault another game's.
        Ok(false) | Err(_) => Box::pin(change::save_one(&app.db, change)).await?,
    };
    if is_saved {
        commit.mark_saved();
    }
    Ok(is_saved)
}

async fn write_all(
    txn: &DatabaseTransaction,
    commit: &mut Commit,
    change: Arc<Change>,
) -> Result<bool> {
    if !change::save_one(txn, change).await? {
        return Ok(false);
    }
    if commit.is_start
        && let Some(copies) = commit.record.copies.as_deref()
    {
        setups::insert(txn, commit.record.row.id, copies).await?;
    }
    for write in commit.other_writes.drain(..) {
        txn.execute_raw(write).await?;
    }
    commit.mark_saved();
    Ok(true)
}
