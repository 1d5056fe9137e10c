//! Notes who has just made a request, since a manager who polls is present though they have no socket.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use chrono::{DateTime, Utc};
use entity::id::UserId;
use tokio::sync::Notify;

/// This is reached only if the database is away for long, or presence is never updated.
const MOST_REQUESTERS: usize = 100_000;

/// The time of each user's latest request.
pub(crate) type Requests = HashMap<UserId, DateTime<Utc>>;

/// The requests to this node that the other nodes have yet to hear of.
#[derive(Default)]
pub(crate) struct RecentRequests {
    requests: Mutex<Requests>,
    first_noted: Notify,
}

impl RecentRequests {
    pub fn note(&self, user: UserId, at: DateTime<Utc>) {
        let mut requests = self.lock();
        if requests.is_empty() {
            self.first_noted.notify_one();
        }
        if requests.len() < MOST_REQUESTERS {
            requests.insert(user, at);
        }
    }

    /// Waits until there is a request to report.
    pub async fn until_any(&self) {
        while self.lock().is_empty() {
            self.first_noted.notified().await;
        }
    }

    pub fn unreported(&self) -> Requests {
        self.lock().clone()
    }

    /// Forgets the requests that have been reported, and keeps any that came since.
    pub fn forget(&self, reported: &Requests) {
        self.lock()
            .retain(|user, at| reported.get(user) != Some(at));
    }

    fn lock(&self) -> MutexGuard<'_, Requests> {
        self.requests.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
