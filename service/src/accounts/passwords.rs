//! Argon2id, off the async threads and only so many at once: each hash takes 19 MB and a core.

use std::{num::NonZero, sync::Arc, thread, time::Duration};

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::{sync::Semaphore, task, time};

use crate::{Error, Result};

const WAIT_FOR_A_CORE: Duration = Duration::from_secs(20);

pub(crate) struct Passwords(Arc<Semaphore>);

impl Default for Passwords {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(thread::available_parallelism().map_or(1, NonZero::get))))
    }
}

impl Passwords {
    pub async fn hash(&self, password: String) -> Result<String> {
        self.run(move || {
            Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string())
        })
        .await?
        .map_err(Error::internal)
    }

    /// Takes as long without a hash as with one, so that timing does not tell who has an account.
    pub async fn matches(&self, password: String, hash: Option<String>) -> Result<bool> {
        let Some(hash) = hash else { return self.hash(password).await.map(|_| false) };
        let hash = PasswordHash::new(&hash).map_err(Error::internal)?;
        self.run(move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
            .await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let wait = time::timeout(WAIT_FOR_A_CORE, self.0.clone().acquire_owned()).await;
        let permit = wait
            .map_err(|_| Error::Unavailable("too many passwords to hash".into()))?
            .map_err(Error::internal)?;
        // The thread keeps the permit, so a client that hangs up does not free it early.
        task::spawn_blocking(move || (work(), permit).0).await.map_err(Error::internal)
    }
}
