//! The time as the service sees it, which a test can stop and move by hand.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use chrono::{DateTime, TimeDelta, Utc};

/// The source of the time, in whole milliseconds so that it survives Postgres and JSON unchanged.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// The time of a stopped clock, in milliseconds. Without it, the clock follows the system's.
    stopped_at: Option<Arc<AtomicI64>>,
}

impl Clock {
    /// A clock that moves only by [`Clock::advance`].
    pub fn stopped() -> Self {
        Self {
            stopped_at: Some(Arc::new(Utc::now().timestamp_millis().into())),
        }
    }

    /// Moves a stopped clock, and all its clones.
    pub fn advance(&self, by: TimeDelta) {
        if let Some(millis) = &self.stopped_at {
            millis.fetch_add(by.num_milliseconds(), Ordering::SeqCst);
        }
    }

    pub fn now(&self) -> DateTime<Utc> {
        let millis = match &self.stopped_at {
            Some(millis) => millis.load(Ordering::SeqCst),
            None => Utc::now().timestamp_millis(),
        };
        DateTime::from_timestamp_millis(millis).unwrap_or_default()
    }
}
