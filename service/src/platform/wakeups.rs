//! Lets background work rest until it is due.
//!
//! Triggers send the name of a table or a queue by NOTIFY whenever work in it may have come due
//! sooner, so it does not matter which node or command wrote it. A wake-up only prompts a look.

use std::{
    collections::HashMap,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use chrono::{DateTime, Utc};
use futures_util::{StreamExt, stream::FuturesUnordered};
use sea_orm::sqlx;
use tokio::{sync::watch, time};

use crate::{
    App, Result,
    platform::{database::Listener, sql},
};

const CHANNEL: &str = "dugout_work";
/// This bounds the harm of a system clock that jumps.
const LONGEST_REST: Duration = Duration::from_secs(120);
/// A node that cannot hear of new work looks for it this often.
const REST_WHILE_DEAF: Duration = Duration::from_millis(250);
/// The wake-ups that come within this time share one look.
const SHORTEST_REST: Duration = Duration::from_millis(50);

/// The name of a table that has the `wake_timers` trigger, or of a queue.
pub(crate) type Topic = &'static str;

/// When some work next needs doing.
#[derive(Clone, Copy)]
pub(crate) enum Due {
    /// A moment on the service's clock.
    At(DateTime<Utc>),
    /// A wait in real time, which is what the queue goes by.
    In(Duration),
    Never,
}

impl Due {
    pub const NOW: Self = Self::In(Duration::ZERO);

    /// Runs a query that gives one time on the service's clock, or null.
    pub async fn read(app: &App, query: &str) -> Result<Self> {
        let time: Option<DateTime<Utc>> = sql::value(&app.db, query, []).await?;
        Ok(time.map_or(Self::Never, Self::At))
    }

    pub fn later_by(self, delay: chrono::TimeDelta) -> Self {
        match self {
            Self::At(time) => Self::At(time + delay),
            Self::In(wait) => Self::In(wait + delay.to_std().unwrap_or_default()),
            Self::Never => Self::Never,
        }
    }

    async fn wait(self, app: &App) {
        match self {
            Self::At(time) => app.clock.sleep_until(time).await,
            Self::In(Duration::ZERO) => {}
            Self::In(wait) => time::sleep(wait).await,
            Self::Never => std::future::pending().await,
        }
    }
}

/// Passes the wake-ups that this node hears on to the work that rests.
#[derive(Default)]
pub(crate) struct Wakeups {
    topics: Mutex<HashMap<Topic, watch::Sender<()>>>,
    is_listening: AtomicBool,
    /// Whoever holds this listens for the whole node.
    listener: tokio::sync::Mutex<()>,
}

impl Wakeups {
    /// Wakes the work on this node that rests on `topic`.
    pub fn wake(&self, topic: &str) {
        if let Some(sender) = self.topics().get(topic) {
            sender.send_replace(());
        }
    }

    /// Wakes everything too, since a wake-up may have been missed.
    fn set_listening(&self, is_listening: bool) {
        self.is_listening.store(is_listening, Ordering::SeqCst);
        for sender in self.topics().values() {
            sender.send_replace(());
        }
    }

    fn subscribe(&self, topics: &[Topic]) -> Vec<watch::Receiver<()>> {
        let mut senders = self.topics();
        let subscribe = |&topic| senders.entry(topic).or_default().subscribe();
        topics.iter().map(subscribe).collect()
    }

    fn longest_rest(&self) -> Duration {
        if self.is_listening.load(Ordering::SeqCst) {
            LONGEST_REST
        } else {
            REST_WHILE_DEAF
        }
    }

    fn topics(&self) -> MutexGuard<'_, HashMap<Topic, watch::Sender<()>>> {
        self.topics.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Waits for the time that `next_due` gives, and asks it again whenever one of `topics` changes.
///
/// If `next_due` fails, this ends at once, and leaves the fault for the work itself to meet.
pub(crate) async fn until_due<F: Future<Output = Result<Due>>>(
    app: &App,
    topics: &[Topic],
    next_due: impl Fn() -> F,
) {
    loop {
        // It listens first and reads second, so no change falls between.
        let mut receivers = app.wakeups.subscribe(topics);
        let longest_rest = app.wakeups.longest_rest();
        let due = Box::pin(next_due()).await.unwrap_or(Due::NOW);
        let look_again = async {
            time::sleep(SHORTEST_REST).await;
            let changes = receivers.iter_mut().map(watch::Receiver::changed);
            let mut changes = FuturesUnordered::from_iter(changes);
            time::timeout(longest_rest, changes.next()).await.ok();
        };
        tokio::select! {
            biased;
            () = due.wait(app) => return,
            () = look_again => {}
        }
    }
}

/// Listens for wake-ups, and reconnects as needed, for ever. The callers on one node share a connection.
pub async fn listen(app: &App) {
    let _listener = app.wakeups.listener.lock().await;
    loop {
        let error = listen_until_lost(app).await.err();
        app.wakeups.set_listening(false);
        let error = error.map(tracing::field::display);
        tracing::warn!(error, "lost the connection that wakes the workers");
        time::sleep(Listener::RECONNECT_AFTER).await;
    }
}

async fn listen_until_lost(app: &App) -> sqlx::Result<()> {
    let mut listener = Listener::open(app.pool(), CHANNEL).await?;
    app.wakeups.set_listening(true);
    while let Some(notification) = listener.next().await? {
        app.wakeups.wake(notification.payload());
    }
    Ok(())
}
