//! How often anyone may do what.
//!
//! Each limit counts in fixed windows. A node always counts for itself, and with Redis also adds to
//! the count that all nodes share, so that the limits still hold, node by node, while Redis is
//! away.

use std::{
    fmt::Display,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use moka::{policy::EvictionPolicy, sync::Cache};
use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use sha2::{Digest, Sha256};
use tokio::time;

use crate::{App, Error, Result};

const MINUTE: u64 = 60;
const HOUR: u64 = 3600;
const MOST_COUNTERS: u64 = 100_000;
const WAIT_FOR_REDIS: Duration = Duration::from_millis(250);
/// After a failure Redis is not asked for this long, so that requests do not each wait for it.
const LEAVE_REDIS_FOR: Duration = Duration::from_secs(5);

/// What is counted, and against whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    RequestsByUser,
    RequestsByAddress,
    /// This counts anything that checks a password, a code or a link.
    SignInsByAddress,
    /// This counts guesses at one account's password, from wherever they come. One address cannot
    /// use it up.
    SignInsByLogin,
    /// This counts guesses by someone who is signed in already.
    PasswordsByUser,
    RegistrationsByAddress,
    EmailsByAddress,
    EmailsByRecipient,
    /// Games are limited because, under standing orders, one request plays a whole game.
    GamesByUser,
    ChatByUser,
    InvitationsByUser,
    SimulatedGamesByUser,
    SeasonExportsByAddress,
    AccountExportsByUser,
    ClientEventsByUser,
    /// This is lower than the managers' own, since one message can reach a crowd.
    SpectatorChatByUser,
    PostsByUser,
    /// This counts a commissioner's tests of webhooks, and their requests to send again.
    WebhookSendsByUser,
}

impl Limit {
    /// How many times are allowed in one window, and the window's length in seconds.
    pub const fn allowance(self) -> (u64, u64) {
        match self {
            Self::RequestsByUser => (3000, MINUTE),
            Self::RequestsByAddress => (12_000, MINUTE),
            Self::SignInsByAddress => (60, 5 * MINUTE),
            Self::SignInsByLogin => (800, HOUR),
            Self::PasswordsByUser => (20, HOUR),
            Self::RegistrationsByAddress => (40, HOUR),
            Self::EmailsByAddress => (40, HOUR),
            Self::EmailsByRecipient => (5, HOUR),
            Self::GamesByUser => (200, 5 * MINUTE),
            Self::ChatByUser => (60, MINUTE),
            Self::SpectatorChatByUser => (12, MINUTE),
            Self::WebhookSendsByUser => (60, MINUTE),
            Self::PostsByUser => (30, HOUR),
            Self::InvitationsByUser => (20, HOUR),
            Self::SimulatedGamesByUser => (2500, 5 * MINUTE),
            Self::SeasonExportsByAddress => (60, HOUR),
            Self::AccountExportsByUser => (5, HOUR),
            Self::ClientEventsByUser => (1000, HOUR),
        }
    }
}

/// Whether the limits are enforced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RateLimits {
    #[default]
    On,
    Off,
}

/// This node's counts, and the connection to those that all nodes share.
pub(crate) struct Counters {
    own: Cache<String, Arc<AtomicU64>>,
    shared: Option<ConnectionManager>,
    shared_failed_at: Mutex<Option<Instant>>,
}

impl Counters {
    pub fn new(redis: Option<redis::Client>) -> Result<Self> {
        let connect = |client| {
            ConnectionManager::new_lazy_with_config(client, ConnectionManagerConfig::new())
        };
        Ok(Self {
            // The default policy would turn new counters away from a full cache.
            own: Cache::builder()
                .eviction_policy(EvictionPolicy::lru())
                .max_capacity(MOST_COUNTERS)
                .time_to_live(Duration::from_secs(HOUR))
                .build(),
            shared: redis.map(connect).transpose().map_err(Error::internal)?,
            shared_failed_at: Mutex::default(),
        })
    }

    /// Adds to a counter that lasts for `seconds`, and gives the higher of this node's count and
    /// the shared one.
    async fn add(&self, key: &str, times: u64, seconds: u64) -> u64 {
        let counter = self.own.get_with_by_ref(key, Arc::default);
        let own = counter.fetch_add(times, Ordering::Relaxed) + times;
        own.max(self.add_shared(key, times, seconds).await.unwrap_or(0))
    }

    async fn add_shared(&self, key: &str, times: u64, seconds: u64) -> Option<u64> {
        let failed_at = || {
            self.shared_failed_at
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if failed_at().is_some_and(|at| at.elapsed() < LEAVE_REDIS_FOR) {
            return None;
        }
        let mut redis = self.shared.clone()?;
        let mut add = redis::pipe();
        add.atomic()
            .incr(key, times)
            .expire(key, seconds.cast_signed())
            .ignore();
        match time::timeout(WAIT_FOR_REDIS, add.query_async(&mut redis)).await {
            Ok(Ok((count,))) => Some(count),
            _ => {
                *failed_at() = Some(Instant::now());
                None
            }
        }
    }
}

/// Counts `times` against `who`, and refuses if that passes the limit.
pub async fn spend(app: &App, limit: Limit, who: impl Display, times: u64) -> Result<()> {
    if app.rate_limits == RateLimits::Off {
        return Ok(());
    }
    let (most, seconds) = limit.allowance();
    let now = app.clock.now().timestamp().unsigned_abs();
    // It is hashed, so that a key is short and Redis holds no email address.
    let who = hex::encode(&Sha256::digest(who.to_string())[..12]);
    let key = format!("dugout:limit:{limit:?}:{who}:{}", now / seconds);
    if app.counters.add(&key, times, seconds).await > most {
        let rest_of_window = Duration::from_secs(seconds - now % seconds);
        return Err(Error::RateLimited(rest_of_window));
    }
    Ok(())
}
