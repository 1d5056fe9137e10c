//! This floor's part of an [`App`](crate::App).

use std::sync::Arc;

use entity::id::CardSetId;
use moka::sync::Cache;

use crate::holdings::{cards::LoadedSet, imports::Imports};

const CACHED_SETS: u64 = 32;

pub(crate) struct HoldingsState {
    /// The key is a set and its revision. A revision never changes, so an entry cannot be stale.
    pub card_sets: Cache<(CardSetId, i32), Arc<LoadedSet>>,
    pub imports: Imports,
}

impl Default for HoldingsState {
    fn default() -> Self {
        Self {
            card_sets: Cache::new(CACHED_SETS),
            imports: Imports::default(),
        }
    }
}
