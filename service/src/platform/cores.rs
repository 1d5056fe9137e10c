//! Work that takes a core for a while: off the async threads, and only so much of it at once.

use std::{num::NonZero, sync::Arc, thread, time::Duration};

use tokio::{sync::Semaphore, task, time};

use crate::{Error, Result};

const WAIT_FOR_A_CORE: Duration = Duration::from_secs(20);

fn all() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// What one sort of work for readers may take, so that turns have the rest.
pub(crate) fn half() -> usize {
    (all() / 2).max(1)
}

/// Each sort of work has its own, so that one sort cannot queue behind another.
pub(crate) struct Cores(Arc<Semaphore>);

impl Default for Cores {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(all())))
    }
}

impl Cores {
    pub fn one() -> Self {
        Self(Arc::new(Semaphore::new(1)))
    }

    pub fn half() -> Self {
        Self(Arc::new(Semaphore::new(half())))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let wait = time::timeout(WAIT_FOR_A_CORE, self.0.clone().acquire_owned()).await;
        let permit = wait
            .map_err(|_| Error::Unavailable("no core came free".into()))?
            .map_err(Error::internal)?;
        // The thread keeps the permit, so a client that hangs up does not free it early.
        task::spawn_blocking(move || (work(), permit).0)
            .await
            .map_err(Error::internal)
    }
}
