//! Runs work that takes a core for a while off the async threads, and only so much of it at once.

use std::{num::NonZero, sync::Arc, thread, time::Duration};

use tokio::{sync::Semaphore, task, time};

use crate::{Error, Result};

const WAIT_FOR_A_CORE: Duration = Duration::from_secs(20);

fn all() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// How many cores one sort of work for readers may take, so that turns have the rest.
pub(crate) fn half() -> usize {
    (all() / 2).max(1)
}

/// A share of the cores, by default all of them. Each sort of work has its own, so that none queues
/// behind another.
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

    /// Runs `work` on a blocking thread once a core is free.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let wait = time::timeout(WAIT_FOR_A_CORE, self.0.clone().acquire_owned()).await;
        let permit = wait
            .map_err(|_| Error::Unavailable("no core came free".into()))?
            .map_err(Error::internal)?;
        // The thread keeps the permit, so a client that hangs up does not free it early.
        let running = task::spawn_blocking(move || {
            let _permit = permit;
            work()
        });
        running.await.map_err(Error::internal)
    }
}
