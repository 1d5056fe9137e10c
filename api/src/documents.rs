//! Parses each document once. Parsing takes longer than a turn does.

use std::{sync::Arc, time::Duration};

use async_graphql::Variables;
use async_graphql_parser::types::{ExecutableDocument, OperationDefinition};
use moka::sync::Cache;
use sha2::{Digest, Sha256};

use crate::{
    allowance::ReplySize,
    fault::Result,
    guard::{self, VALUE_BYTES},
    normalise::normalise,
};

const MOST_BYTES: u64 = 16 << 20;
const FORGET_AFTER: Duration = Duration::from_secs(600);

/// A SHA-256 hash.
pub(crate) type Fingerprint = [u8; 32];

/// One operation of a text, guarded and normalised.
pub(crate) struct Document {
    /// It covers the text, the operation's name and the names of the variables that were given.
    pub fingerprint: Fingerprint,
    pub parsed: ExecutableDocument,
    pub reply_size: ReplySize,
    /// About how much memory it takes.
    bytes: usize,
}

impl Document {
    pub fn operation(&self) -> &OperationDefinition {
        only_operation(&self.parsed)
    }
}

fn only_operation(normalised: &ExecutableDocument) -> &OperationDefinition {
    let first = normalised.operations.iter().next();
    let (_name, operation) = first.expect("normalising leaves one operation");
    &operation.node
}

/// The documents that this node has parsed lately.
#[derive(Clone)]
pub(crate) struct Documents(Cache<Fingerprint, Arc<Document>>);

impl Default for Documents {
    fn default() -> Self {
        let weigh = |_: &_, document: &Arc<Document>| document.bytes.try_into().unwrap_or(u32::MAX);
        let cache = Cache::builder()
            .max_capacity(MOST_BYTES)
            .weigher(weigh)
            .time_to_idle(FORGET_AFTER);
        Self(cache.build())
    }
}

impl Documents {
    /// Gives the operation of `text` that is called `name`, parsing it if it is not known.
    pub fn get(
        &self,
        text: &str,
        name: Option<&str>,
        variables: &Variables,
    ) -> Result<Arc<Document>> {
        // Normalising depends on which variables are given, and not on their values.
        let given = variables.keys().map(|name| name.as_str());
        let fingerprint = fingerprint([text, name.unwrap_or_default()].into_iter().chain(given));
        if let Some(known) = self.0.get(&fingerprint) {
            guard::check_expansion(&known.parsed, variables)?;
            return Ok(known);
        }
        let parsed = normalise(guard::parse(text, variables)?, name, variables)?;
        // The text stands for the definitions of variables, which the guard does not measure.
        let bytes = guard::check_expansion(&parsed, variables)? + text.len() * VALUE_BYTES / 2;
        let reply_size = ReplySize::of(&only_operation(&parsed).selection_set.node);
        let document = Arc::new(Document {
            fingerprint,
            parsed,
            reply_size,
            bytes,
        });
        self.0.insert(fingerprint, document.clone());
        Ok(document)
    }
}

/// Hashes each part with its length, so that no two lists of parts run together alike.
pub(crate) fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Fingerprint {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update(part.as_ref().len().to_le_bytes());
        hash.update(part);
    }
    hash.finalize().into()
}
