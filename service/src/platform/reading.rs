//! What serving a client may take from the node, whatever it asks for.

use std::{
    hash::Hash,
    sync::Arc,
    task::{Context, Poll, Wake, Waker},
    time::{Duration, Instant},
};

use tokio::sync::{Notify, Semaphore};

use crate::{
    App, Error, Result,
    platform::cores::{self, Priority},
};

/// A reply that has taken this long to build goes on at a low priority. An ordinary page takes less.
const HEAVY_AFTER: Duration = Duration::from_millis(10);

/// The cores that build large replies.
pub(crate) struct LargeReplies(Arc<Semaphore>);

impl Default for LargeReplies {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(cores::half())))
    }
}

#[derive(Default)]
struct WakeUp(Notify);

impl Wake for WakeUp {
    fn wake(self: Arc<Self>) {
        self.0.notify_one();
    }
}

impl App {
    /// This `App` with the limits on a client's reads.
    ///
    /// Such reads have a time limit, are cancelled when dropped, and cannot take the connections
    /// that turns need. Readers with the same `identity` have one share between them.
    pub fn for_reader(&self, identity: impl Hash) -> Self {
        let mut app = self.clone();
        app.db = self.db.for_reader(identity);
        app
    }

    /// Fails within some seconds if Postgres stops answering, where `work` would wait for as long
    /// as that lasts.
    pub async fn unless_database_is_silent<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        self.silence.guard(work).await
    }

    /// Lets a reader queue one piece of `work` at a time, so that one who asks for hundreds keeps
    /// nobody else waiting.
    pub(crate) async fn in_readers_turn<T>(&self, work: impl Future<Output = T>) -> T {
        let _turn = match self.db.reader() {
            Some(reader) => Some(reader.computing_turn.lock().await),
            None => None,
        };
        work.await
    }

    /// Runs a future that computes for long between its awaits, so that it holds up no async
    /// thread.
    ///
    /// Each step takes its turn on a blocking thread. While the future waits, it has no thread and
    /// no core.
    pub async fn run_large_reply<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Result<T> {
        let wake_up = Arc::new(WakeUp::default());
        let mut work = Box::pin(work);
        let mut time_taken = Duration::ZERO;
        loop {
            let own_turn = match self.db.reader() {
                Some(reader) => Some(reader.large_reply_turn.lock().await),
                None => None,
            };
            let cores = self.large_replies.0.clone();
            let core = cores.acquire_owned().await.map_err(Error::internal)?;
            let waker = Waker::from(wake_up.clone());
            let priority = if time_taken < HEAVY_AFTER {
                Priority::Normal
            } else {
                Priority::Low
            };
            let began = Instant::now();
            let step = priority.run(move || {
                let progress = work.as_mut().poll(&mut Context::from_waker(&waker));
                drop(core);
                (progress, work)
            });
            match step.await? {
                (Poll::Ready(outcome), _) => return Ok(outcome),
                (Poll::Pending, rest) => work = rest,
            }
            time_taken += began.elapsed();
            drop(own_turn);
            wake_up.0.notified().await;
        }
    }
}
