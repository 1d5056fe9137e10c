//! One run's batches of look-ups: within its allowance, bounded, and cancelled when the run is dropped.

use async_graphql::dataloader::{DataLoader, Loader};
use futures_util::future::BoxFuture;
use service::{App, Code, Error};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_util::sync::CancellationToken;

use super::loaders::{Found, Key};
use crate::{allowance::Allowance, sync::try_acquire};

/// How many things a run may be looking up at one time.
///
/// A plain list is priced at its usual length, so a query that goes round long ones can ask for far more than its cost says.
const MOST_AT_ONCE: usize = 100_000;

pub(crate) struct Lookups {
    loader: DataLoader<BatchLoader>,
    capacity: Semaphore,
}

impl Lookups {
    pub fn new(allowance: Allowance) -> Self {
        let batches = BatchLoader(allowance.app.clone());
        let cancel_on_drop = CancellationToken::new().drop_guard();
        let spawn = move |batch: BoxFuture<'static, ()>| {
            let is_dropped = cancel_on_drop.token().clone();
            let allowance = allowance.clone();
            tokio::spawn(async move { is_dropped.run_until_cancelled(allowance.run(batch)).await })
        };
        Self {
            loader: DataLoader::new(batches, spawn),
            capacity: Semaphore::new(MOST_AT_ONCE),
        }
    }

    /// Counts `things` against the run's limit, for as long as the permit is held.
    pub(super) fn reserve(&self, things: usize) -> service::Result<SemaphorePermit<'_>> {
        let too_many = || Code::LimitReached.at("", "This asks for too many things at once.");
        Ok(try_acquire(&self.capacity, things).ok_or_else(too_many)?)
    }

    pub(super) async fn load<K: Key>(&self, keys: &[K]) -> Found<K> {
        let _permit = self.reserve(keys.len())?;
        self.loader.load_many(keys.iter().cloned()).await
    }
}

struct BatchLoader(App);

impl<K: Key> Loader<K> for BatchLoader {
    type Value = K::Value;
    type Error = Error;

    async fn load(&self, keys: &[K]) -> Found<K> {
        K::load(&self.0, keys).await
    }
}
