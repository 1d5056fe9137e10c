use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use chrono::{DateTime, TimeDelta, Utc};

/// The source of the time, in whole milliseconds so that it survives Postgres and JSON unchanged.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// `None` follows the system.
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
        let millis = self.stopped_at.as_ref().map_or_else(
            || Utc::now().timestamp_millis(),
            |millis| millis.load(Ordering::SeqCst),
        );
        DateTime::from_timestamp_millis(millis).unwrap_or_default()
    }
}
