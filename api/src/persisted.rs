//! Automatic persisted queries: a client sends a document's hash, and the text only when asked for it.
//!
//! Each node keeps its own, since a miss costs the client just one more request.

use std::sync::Arc;

use moka::sync::Cache;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::fault::{Fault, FaultCode, Result};

const MOST_BYTES: u64 = 16 << 20;
/// An entry takes about this much memory besides its text.
const ENTRY_BYTES: usize = 512;

/// A request's `extensions.persistedQuery`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PersistedQuery {
    version: u32,
    sha256_hash: String,
}

/// The texts that this node knows, by their hashes.
#[derive(Clone)]
pub(crate) struct PersistedQueries(Cache<String, Arc<str>>);

impl Default for PersistedQueries {
    fn default() -> Self {
        let weigh =
            |_: &String, text: &Arc<str>| (ENTRY_BYTES + text.len()).try_into().unwrap_or(u32::MAX);
        let cache = Cache::builder().max_capacity(MOST_BYTES).weigher(weigh);
        Self(cache.build())
    }
}

impl PersistedQueries {
    /// Parses the document that `wanted` names. One that is `sent` is kept if it parses.
    pub fn resolve<T>(
        &self,
        wanted: PersistedQuery,
        sent: Option<String>,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        if wanted.version != 1 {
            return Err(Fault::bad_request("`persistedQuery.version` must be 1."));
        }
        let hash = wanted.sha256_hash.to_ascii_lowercase();
        let Some(text) = sent.filter(|text| !text.is_empty()) else {
            // Clients look for this very message.
            let unknown =
                || Fault::new(FaultCode::PersistedQueryNotFound, "PersistedQueryNotFound");
            return parse(&self.0.get(&hash).ok_or_else(unknown)?);
        };
        if hex::encode(Sha256::digest(&text)) != hash {
            return Err(Fault::bad_request(
                "`sha256Hash` is not the hash of `query`.",
            ));
        }
        let parsed = parse(&text)?;
        self.0.insert(hash, text.into());
        Ok(parsed)
    }
}
