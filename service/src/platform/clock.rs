//! The time as the service sees it, which a test can stop and move by hand.

use chrono::{DateTime, TimeDelta, Utc};
use tokio::{sync::watch, time};

/// The source of the time, in whole milliseconds so that it survives Postgres and JSON unchanged.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// The time of a stopped clock, in milliseconds. Without it, the clock follows the system's.
    stopped_at: Option<watch::Sender<i64>>,
}

impl Clock {
    /// A clock that moves only by [`Clock::advance`].
    pub fn stopped() -> Self {
        Self {
            stopped_at: Some(watch::Sender::new(Utc::now().timestamp_millis())),
        }
    }

    /// Moves a stopped clock, and all its clones.
    pub fn advance(&self, by: TimeDelta) {
        if let Some(millis) = &self.stopped_at {
            millis.send_modify(|millis| *millis += by.num_milliseconds());
        }
    }

    pub fn now(&self) -> DateTime<Utc> {
        let millis = match &self.stopped_at {
            Some(millis) => *millis.borrow(),
            None => Utc::now().timestamp_millis(),
        };
        DateTime::from_timestamp_millis(millis).unwrap_or_default()
    }

    /// Waits until [`Clock::now`] has reached `moment`.
    pub(crate) async fn sleep_until(&self, moment: DateTime<Utc>) {
        let mut moves = self.stopped_at.as_ref().map(watch::Sender::subscribe);
        while self.now() < moment {
            match &mut moves {
                Some(moves) => drop(moves.changed().await),
                None => time::sleep((moment - self.now()).to_std().unwrap_or_default()).await,
            }
        }
    }
}
