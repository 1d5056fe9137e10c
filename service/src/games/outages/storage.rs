//! Finds out whether Postgres can store turns. With its disk full, it still answers and takes the heartbeat.
//!
//! Once a write has failed, this tries writing until that works, and rolls each trial back.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use sea_orm::{ConnectionTrait, Statement, TransactionTrait};

use crate::{Database, Error, Result};

const TRY_EVERY: Duration = Duration::from_millis(500);
/// A megabyte in a new file, since the tables' own files may have room for a little while.
const TAKE_ROOM: &str = "CREATE TEMPORARY TABLE storage_trial AS SELECT repeat('x', 1000) FROM generate_series(1, 1000)";

#[derive(Default)]
pub(crate) struct StorageCheck(Mutex<Option<Suspicion>>);

#[derive(Default)]
struct Suspicion {
    refused_write: Option<Statement>,
    tried_at: Option<Instant>,
    has_failed_a_trial: bool,
}

impl StorageCheck {
    /// The trials repeat `refused_write`, if there is one.
    pub fn suspect(&self, refused_write: Option<Statement>) {
        let mut suspicion = self.suspicion();
        let suspicion = suspicion.get_or_insert_default();
        if refused_write.is_some() {
            suspicion.refused_write = refused_write;
        }
    }

    /// Makes a trial if one is due, and tells the other nodes if it fails.
    pub async fn is_failing(&self, db: &Database) -> bool {
        let refused_write = match &mut *self.suspicion() {
            None => return false,
            Some(suspicion)
                if suspicion
                    .tried_at
                    .is_some_and(|at| at.elapsed() < TRY_EVERY) =>
            {
                return suspicion.has_failed_a_trial;
            }
            Some(suspicion) => {
                suspicion.tried_at = Some(Instant::now());
                suspicion.refused_write.clone()
            }
        };
        // Any other failure is that write's own, and one game's fault must not stop every clock.
        let Err(Error::Unavailable(cause)) = Box::pin(try_writing(db, refused_write)).await else {
            *self.suspicion() = None;
            return false;
        };
        self.note_failed_trial(&cause);
        // If this fails, so will the other nodes' beats.
        db.execute_unprepared("UPDATE heartbeat SET storage_failed_at = clock_timestamp()")
            .await
            .ok();
        true
    }

    fn note_failed_trial(&self, cause: &str) {
        let mut suspicion = self.suspicion();
        let suspicion = suspicion.get_or_insert_default();
        // The log may be on the same full disk, so it is told once.
        if !suspicion.has_failed_a_trial {
            tracing::error!(cause, "turns cannot be stored, so the clocks are stopped");
        }
        suspicion.has_failed_a_trial = true;
    }

    fn suspicion(&self) -> MutexGuard<'_, Option<Suspicion>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn try_writing(db: &Database, refused_write: Option<Statement>) -> Result<()> {
    let txn = db.begin().await?;
    if let Some(write) = refused_write {
        txn.execute_raw(write).await?;
    }
    txn.execute_unprepared(TAKE_ROOM).await?;
    Ok(txn.rollback().await?)
}
