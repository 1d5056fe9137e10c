//! One run's batches of look-ups: within its allowance, bounded, and cancelled when the run is dropped.

use std::sync::atomic::{AtomicUsize, Ordering};

use async_graphql::dataloader::{DataLoader, HashMapCache, Loader};
use async_graphql_parser::types::OperationType;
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
/// A query that asks for more things than this loses its cache. What is cached is found at once, so it would never meet the other limit.
const MOST_WITH_A_CACHE: usize = 10_000;

pub(crate) struct Lookups {
    loader: DataLoader<BatchLoader, HashMapCache>,
    capacity: Semaphore,
    asked_for: AtomicUsize,
}

impl Lookups {
    pub fn new(allowance: Allowance, kind: OperationType) -> Self {
        let batches = BatchLoader(allowance.app.clone());
        let cancel_on_drop = CancellationToken::new().drop_guard();
        let spawn = move |batch: BoxFuture<'static, ()>| {
            let is_dropped = cancel_on_drop.token().clone();
            let allowance = allowance.clone();
            tokio::spawn(async move { is_dropped.run_until_cancelled(allowance.run(batch)).await })
        };
        let loader = DataLoader::with_cache(batches, spawn, HashMapCache::default());
        // A mutation changes what it has read, and a subscription outlives it.
        loader.enable_all_cache(kind == OperationType::Query);
        Self {
            loader,
            capacity: Semaphore::new(MOST_AT_ONCE),
            asked_for: AtomicUsize::new(0),
        }
    }

    /// Counts `things` against the run's limit, for as long as the permit is held.
    pub(super) fn reserve(&self, things: usize) -> service::Result<SemaphorePermit<'_>> {
        if self.asked_for.fetch_add(things, Ordering::Relaxed) > MOST_WITH_A_CACHE {
            self.loader.enable_all_cache(false);
        }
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
