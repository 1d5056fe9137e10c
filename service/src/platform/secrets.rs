//! The keys that all nodes share.

use crate::{Database, Result, platform::sql};

/// The 32 random bytes that are kept under this name. The first node to ask makes them.
pub(crate) async fn shared(db: &Database, name: &str) -> Result<Vec<u8>> {
    let keep_first = "INSERT INTO secrets AS old (name, value) VALUES ($1, $2)
        ON CONFLICT (name) DO UPDATE SET value = old.value RETURNING value";
    let candidate = rand::random::<[u8; 32]>().to_vec();
    sql::value(db, keep_first, [name.into(), candidate.into()]).await
}
