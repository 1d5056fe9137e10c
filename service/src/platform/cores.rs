//! Runs work that takes a core for a while off the async threads, and only so much of it at once.

use std::{
    io,
    num::NonZero,
    sync::{Arc, LazyLock},
    thread,
    time::Duration,
};

use rustix::process::{getpid, getpriority_process, setpriority_process};
use tokio::{
    runtime::{Builder, Handle, Runtime},
    sync::Semaphore,
    task, time,
};

use crate::{Error, Result};

const WAIT_FOR_A_CORE: Duration = Duration::from_secs(20);

pub(crate) fn all() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// How many cores one sort of work for readers may take, so that turns have the rest.
pub(crate) fn half() -> usize {
    (all() / 2).max(1)
}

/// How work fares when it competes with turns for a core.
#[derive(Clone, Copy)]
pub(crate) enum Priority {
    Normal,
    /// The system runs turns first, and gives this about a tenth of a busy core.
    Low,
}

impl Priority {
    /// Runs `work` off the async threads.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        match self {
            Self::Normal => task::spawn_blocking(work).await.map_err(Error::internal),
            Self::Low => on_low_priority_thread(work).await,
        }
    }
}

/// A thread may not raise its priority again, so these are kept apart from the other blocking ones.
static LOW_PRIORITY_THREADS: LazyLock<io::Result<Runtime>> = LazyLock::new(|| {
    Builder::new_current_thread()
        .thread_name("low-priority")
        .on_thread_start(lower_priority_of_this_thread)
        .build()
});

async fn on_low_priority_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let threads = LOW_PRIORITY_THREADS
        .as_ref()
        .map_err(|error| Error::Internal(format!("no threads: {error}")))?;
    let runtime = Handle::current();
    let in_callers_runtime = move || {
        let _entered = runtime.enter();
        work()
    };
    let running = threads.spawn_blocking(in_callers_runtime);
    running.await.map_err(Error::internal)
}

fn lower_priority_of_this_thread() {
    const NICER_BY: i32 = 10;
    // On other systems this would slow the whole process.
    if cfg!(target_os = "linux") {
        // It is counted from the main thread, since one of these threads may start the next.
        let usual = getpriority_process(Some(getpid())).unwrap_or(0);
        // If it is refused, the work is still done.
        setpriority_process(None, usual + NICER_BY).ok();
    }
}

/// A share of the cores, by default all of them. Each sort of work has its own, so that none queues
/// behind another.
pub(crate) struct Cores {
    free: Arc<Semaphore>,
    priority: Priority,
}

impl Default for Cores {
    fn default() -> Self {
        Self::new(all())
    }
}

impl Cores {
    fn new(count: usize) -> Self {
        Self {
            free: Arc::new(Semaphore::new(count)),
            priority: Priority::Normal,
        }
    }

    pub fn one() -> Self {
        Self::new(1)
    }

    pub fn half() -> Self {
        Self::new(half())
    }

    pub fn at_low_priority(self) -> Self {
        Self {
            priority: Priority::Low,
            ..self
        }
    }

    /// Runs `work` on a blocking thread once a core is free.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let wait = time::timeout(WAIT_FOR_A_CORE, self.free.clone().acquire_owned()).await;
        let permit = wait
            .map_err(|_| Error::Unavailable("no core came free".into()))?
            .map_err(Error::internal)?;
        // The thread keeps the permit, so a client that hangs up does not free it early.
        let with_permit = move || {
            let _permit = permit;
            work()
        };
        self.priority.run(with_permit).await
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::process::getpriority_process;

    use super::{Handle, Priority};

    #[tokio::test]
    async fn low_priority_lowers_only_the_work_s_own_thread() {
        let niceness = || getpriority_process(None).unwrap();
        let usual = niceness();
        let low = Priority::Low.run(niceness).await.unwrap();
        assert_eq!(low, (usual + 10).min(19));
        assert_eq!(Priority::Normal.run(niceness).await.unwrap(), usual);
        assert_eq!(niceness(), usual);
    }

    #[tokio::test]
    async fn low_priority_work_that_starts_more_lowers_it_no_further() {
        let niceness = || getpriority_process(None).unwrap();
        let nested = move || Handle::current().block_on(Priority::Low.run(niceness));
        let inner = Priority::Low.run(nested).await.unwrap().unwrap();
        assert_eq!(inner, (niceness() + 10).min(19));
    }
}
