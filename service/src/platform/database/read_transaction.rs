//! The transactions that hold clients' reads to a time limit.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use sea_orm::{ConnectionTrait, DatabaseTransaction, DbErr, TransactionTrait};
use tokio::time::{self, Instant};

use super::Database;

/// How long a transaction serves one read after another. Its table locks last as long.
const REUSE_FOR: Duration = Duration::from_millis(50);

/// A transaction that cannot write, so it is ended by dropping it.
///
/// Each statement in it sees all that was committed before that statement began.
pub(super) struct ReadTransaction {
    pub txn: DatabaseTransaction,
    /// The connection has this name only within the transaction, so a cancellation can hit
    /// nothing else.
    pub connection_name: String,
    expires_at: Instant,
}

impl ReadTransaction {
    /// Opens one in which each statement may take `limit`.
    async fn open(pool: &Database, limit: Duration) -> Result<Self, DbErr> {
        let txn = pool.begin().await?;
        let connection_name = format!("dugout read {:016x}", rand::random::<u64>());
        let settings = format!(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY;
             SET LOCAL application_name = '{connection_name}';
             SET LOCAL statement_timeout = {};
             SET LOCAL max_parallel_workers_per_gather = 0",
            limit.as_millis()
        );
        txn.execute_unprepared(&settings).await?;
        Ok(Self {
            txn,
            connection_name,
            expires_at: Instant::now() + REUSE_FOR,
        })
    }

    fn is_reusable(&self) -> bool {
        Instant::now() < self.expires_at
    }
}

/// Open transactions that all have the same limit, kept for the next few reads.
///
/// Opening and ending one takes four round trips, and a page of the site makes dozens of reads.
pub(super) struct ReadTransactions {
    limit: Duration,
    spare: Arc<Mutex<Vec<ReadTransaction>>>,
}

impl ReadTransactions {
    pub fn limited_to(limit: Duration) -> Self {
        Self {
            limit,
            spare: Arc::default(),
        }
    }

    pub fn limit(&self) -> Duration {
        self.limit
    }

    /// One is opened only if none is spare, so there are no more than have been in use at once.
    pub async fn take(&self, pool: &Database) -> Result<ReadTransaction, DbErr> {
        if let Some(spare) = lock(&self.spare).pop() {
            return Ok(spare);
        }
        let opened = ReadTransaction::open(pool, self.limit).await?;
        let expires_at = opened.expires_at;
        let spare = self.spare.clone();
        tokio::spawn(async move {
            time::sleep_until(expires_at).await;
            lock(&spare).retain(ReadTransaction::is_reusable);
        });
        Ok(opened)
    }

    /// Takes back a transaction whose statement succeeded.
    pub fn give_back(&self, transaction: ReadTransaction) {
        // The time is checked under the lock, so that none comes back just after its sweep.
        let mut spare = lock(&self.spare);
        if transaction.is_reusable() {
            spare.push(transaction);
        }
    }
}

fn lock(spare: &Mutex<Vec<ReadTransaction>>) -> MutexGuard<'_, Vec<ReadTransaction>> {
    spare.lock().unwrap_or_else(PoisonError::into_inner)
}
