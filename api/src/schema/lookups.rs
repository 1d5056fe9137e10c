//! One run's batches of look-ups: within its allowance, bounded, and cancelled when the run is dropped.

use std::{collections::HashMap, hash::Hash};

use async_graphql::dataloader::{DataLoader, Loader};
use futures_util::future::BoxFuture;
use service::{Code, Error};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_util::sync::CancellationToken;

use super::loaders::Batches;
use crate::allowance::Allowance;

/// A plain list is priced at its usual length, so a query that goes round long ones can ask for far more than its cost says.
const MOST_AT_ONCE: usize = 100_000;

pub(crate) struct Lookups {
    loader: DataLoader<Batches>,
    room: Semaphore,
}

impl Lookups {
    pub fn new(allowance: Allowance) -> Self {
        let batches = Batches(allowance.app.clone());
        let cancel_on_drop = CancellationToken::new().drop_guard();
        let spawn = move |batch: BoxFuture<'static, ()>| {
            let is_dropped = cancel_on_drop.token().clone();
            let allowance = allowance.clone();
            tokio::spawn(async move { is_dropped.run_until_cancelled(allowance.run(batch)).await })
        };
        Self {
            loader: DataLoader::new(batches, spawn),
            room: Semaphore::new(MOST_AT_ONCE),
        }
    }

    /// For as long as a look-up of so many things lasts.
    pub(super) fn take_room(&self, things: usize) -> service::Result<SemaphorePermit<'_>> {
        let room = self
            .room
            .try_acquire_many(things.try_into().unwrap_or(u32::MAX));
        room.map_err(|_| {
            Code::LimitReached
                .at("", "This asks for too many things at once.")
                .into()
        })
    }

    pub(super) async fn load<K>(
        &self,
        keys: &[K],
    ) -> service::Result<HashMap<K, <Batches as Loader<K>>::Value>>
    where
        K: Send + Sync + Hash + Eq + Clone + 'static,
        Batches: Loader<K, Error = Error>,
    {
        let _room = self.take_room(keys.len())?;
        self.loader.load_many(keys.iter().cloned()).await
    }
}
