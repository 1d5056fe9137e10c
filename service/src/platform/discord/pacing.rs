//! Keeps to Discord's rate limits, as its replies state them. Each node keeps its own count.

use std::{sync::Arc, time::Duration};

use chrono::{DateTime, Utc};
use moka::{policy::EvictionPolicy, sync::Cache};
use oauth2::http::Response;
use reqwest::StatusCode;
use serde_json::Value;
use tokio::{
    sync::Mutex,
    time::{self, Instant},
};
use url::Url;

use crate::{Error, Result};

const MOST_ROUTES: u64 = 10_000;
const WAIT_FOR_TURN: Duration = Duration::from_secs(20);
/// A pause up to this long is waited out on the spot, so that a burst does not use up its jobs'
/// attempts.
const SHORT_PAUSE: Duration = Duration::from_secs(5);
/// This is the pause after a 429 that names no wait.
const USUAL_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(24 * 3600);

type Reply = Response<Vec<u8>>;

/// What Discord counts requests by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Route {
    OpenDirectChannel,
    Channel(String),
    Webhook(Url),
    SignIn,
    Commands,
    /// The late answer to the interaction that has this token.
    Interaction(String),
}

impl Route {
    pub fn needs_bot_token(&self) -> bool {
        matches!(
            self,
            Self::OpenDirectChannel | Self::Channel(_) | Self::Commands
        )
    }

    /// What else a global limit on this route stops.
    fn global_scope(&self) -> Scope {
        if self.needs_bot_token() {
            Scope::Bot
        } else {
            Scope::WithoutBotToken
        }
    }
}

/// The requests that a pause holds back.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Scope {
    Route(Route),
    Bot,
    WithoutBotToken,
    Everything,
}

pub(super) struct Pacing {
    paused_until: Cache<Scope, Instant>,
    /// A route has one request under way at a time, since only its reply says whether another may
    /// follow.
    turns: Cache<Route, Arc<Mutex<()>>>,
}

impl Default for Pacing {
    fn default() -> Self {
        // The default policy would turn new entries away from a full cache.
        let policy = EvictionPolicy::lru;
        Self {
            paused_until: Cache::builder()
                .eviction_policy(policy())
                .max_capacity(MOST_ROUTES)
                .build(),
            turns: Cache::builder()
                .eviction_policy(policy())
                .max_capacity(MOST_ROUTES)
                .build(),
        }
    }
}

impl Pacing {
    /// Makes the request once the route is free. A long pause, or a reply that asks for one, is
    /// [`Error::RateLimited`].
    pub async fn call(
        &self,
        route: &Route,
        request: impl Future<Output = Result<Reply>>,
    ) -> Result<Reply> {
        let turn = self.turns.get_with_by_ref(route, Arc::default);
        let _turn = time::timeout(WAIT_FOR_TURN, turn.lock())
            .await
            .map_err(|_| Error::Unavailable("other requests to Discord are still ahead".into()))?;
        while let Some(pause) = self.pause_left(route) {
            if pause > SHORT_PAUSE {
                return Err(Error::RateLimited(pause));
            }
            time::sleep(pause).await;
        }

        let reply = request.await?;
        if header(&reply, "x-ratelimit-remaining") == Some("0")
            && let Some(reset) = header(&reply, "x-ratelimit-reset-after").and_then(parse_seconds)
        {
            self.pause(Scope::Route(route.clone()), reset);
        }
        if let Some((scope, wait)) = wait_asked_for(route, &reply) {
            self.pause(scope, wait);
            return Err(Error::RateLimited(wait));
        }
        Ok(reply)
    }

    fn pause_left(&self, route: &Route) -> Option<Duration> {
        let scopes = [
            Scope::Route(route.clone()),
            route.global_scope(),
            Scope::Everything,
        ];
        let until = scopes
            .iter()
            .filter_map(|scope| self.paused_until.get(scope))
            .max()?;
        until.checked_duration_since(Instant::now())
    }

    /// Holds back the requests of `scope`. It never shortens a pause that is under way.
    fn pause(&self, scope: Scope, wait: Duration) {
        let until = Instant::now() + wait;
        let longer = |old: Option<moka::Entry<_, Instant>>| {
            old.map_or(until, |old| old.into_value().max(until))
        };
        self.paused_until.entry(scope).and_upsert_with(longer);
    }
}

/// What a refusal says must wait, and for how long.
fn wait_asked_for(route: &Route, reply: &Reply) -> Option<(Scope, Duration)> {
    if reply.status().is_success() {
        return None;
    }
    let body: Value = serde_json::from_slice(reply.body()).unwrap_or_default();
    let in_body = body["retry_after"].as_f64().and_then(seconds);
    let in_header = header(reply, "retry-after").and_then(parse_retry_after);
    let wait = in_body.max(in_header);
    if reply.status() != StatusCode::TOO_MANY_REQUESTS {
        return wait.map(|wait| (Scope::Route(route.clone()), wait));
    }

    let is_global = body["global"] == true
        || header(reply, "x-ratelimit-global") == Some("true")
        || header(reply, "x-ratelimit-scope") == Some("global");
    let scope = if is_global {
        route.global_scope()
    } else if in_body.is_none() && header(reply, "x-ratelimit-scope").is_none() {
        // Such a 429 is not the API's own: Cloudflare has banned this machine's address.
        Scope::Everything
    } else {
        Scope::Route(route.clone())
    };
    Some((scope, wait.unwrap_or(USUAL_PAUSE)))
}

fn header<'a>(reply: &'a Reply, name: &str) -> Option<&'a str> {
    reply.headers().get(name)?.to_str().ok()
}

/// `Retry-After` holds seconds or a date.
fn parse_retry_after(text: &str) -> Option<Duration> {
    match DateTime::parse_from_rfc2822(text) {
        Ok(date) => seconds((date.to_utc() - Utc::now()).as_seconds_f64()),
        Err(_) => parse_seconds(text),
    }
}

fn parse_seconds(text: &str) -> Option<Duration> {
    seconds(text.parse().ok()?)
}

fn seconds(number: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(number.clamp(0.0, LONGEST_PAUSE.as_secs_f64())).ok()
}
