//! Direct messages, and posts by webhook.

use std::{
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use reqwest::{Method, StatusCode, header::AUTHORIZATION};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use super::{introduce, is_safe_id};
use crate::{App, Error, Result, outbound::Delivery};

const LONGEST_MESSAGE: usize = 2000;
const LONGEST_NONCE: usize = 25;
const SUPPRESS_EMBEDS: u8 = 1 << 2;
const LONGEST_PAUSE_SECONDS: f64 = 3600.0;

pub(crate) struct Message<'a> {
    /// Discord's markup. Whatever a user wrote must have been through [`escape`].
    pub content: String,
    /// The one user whom it may ping.
    pub snowflake: Option<&'a str>,
    /// The same for each attempt, so that Discord can drop a repeat.
    pub key: &'a str,
}

impl Message<'_> {
    fn body(&self) -> Value {
        json!({
            "content": self.content.chars().take(LONGEST_MESSAGE).collect::<String>(),
            "allowed_mentions": { "parse": [], "users": self.snowflake.as_slice() },
            "flags": SUPPRESS_EMBEDS,
        })
    }
}

/// Text that Discord shows as it is: no markup, mention, emoji or link.
pub(crate) fn escape(text: &str) -> String {
    let is_markup = |c: char| c.is_ascii_punctuation() && !".,'!?".contains(c);
    text.chars().flat_map(|c| is_markup(c).then_some('\\').into_iter().chain([c])).collect()
}

pub(crate) async fn send_direct(app: &App, message: Message<'_>) -> Result<Delivery> {
    let discord = &app.discord;
    let recipient = json!({ "recipient_id": message.snowflake });
    let Some(channel) = post(app, None, discord.api("users/@me/channels"), recipient).await? else {
        return Ok(Delivery::Refused);
    };
    let channel = channel["id"].as_str().filter(|id| is_safe_id(id));
    let channel = channel.ok_or_else(|| Error::Unavailable("Discord named no channel".into()))?;

    let mut body = message.body();
    body["nonce"] = hex::encode(Sha256::digest(message.key))[..LONGEST_NONCE].into();
    body["enforce_nonce"] = true.into();
    let sent = post(app, None, discord.api(&format!("channels/{channel}/messages")), body).await?;
    Ok(sent.map_or(Delivery::Refused, |_| Delivery::Sent))
}

pub(crate) async fn post_to_webhook(
    app: &App,
    webhook: &Url,
    message: Message<'_>,
) -> Result<Delivery> {
    let mut url = webhook.clone();
    // Without it, Discord answers before it knows whether the post worked.
    url.query_pairs_mut().append_pair("wait", "true");
    let sent = post(app, Some(webhook.clone()), url, message.body()).await?;
    Ok(sent.map_or(Delivery::Refused, |_| Delivery::Sent))
}

/// Posts by a webhook, or else as the bot. `None` if that is refused for good.
async fn post(app: &App, webhook: Option<Url>, url: Url, body: Value) -> Result<Option<Value>> {
    let discord = &app.discord;
    let token = discord.settings.bot_token.as_ref().filter(|_| webhook.is_none());
    if token.is_some() && discord.is_token_refused.load(Ordering::Relaxed) {
        return Ok(None);
    }
    if let Some(wait) = discord.pause_left(&webhook) {
        return Err(Error::RateLimited(wait));
    }
    let fill = |request| {
        let request = introduce(app, request).json(&body);
        token
            .iter()
            .fold(request, |request, token| request.header(AUTHORIZATION, format!("Bot {token}")))
    };
    let reply = app.outbound.call(Method::POST, url, fill).await?;
    let (status, reply) = (reply.status(), serde_json::from_slice(reply.body()));
    let reply: Value = reply.unwrap_or_default();

    match (status, reply["code"].as_u64()) {
        _ if status.is_success() => Ok(Some(reply)),
        // The user has closed their messages, or shares no server with the bot.
        (_, Some(50007 | 50278)) => Ok(None),
        (StatusCode::TOO_MANY_REQUESTS, _) => {
            let seconds = reply["retry_after"].as_f64().unwrap_or(1.0);
            let wait = Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_PAUSE_SECONDS));
            discord.paused_until.insert(webhook, Instant::now() + wait);
            Err(Error::RateLimited(wait))
        }
        (StatusCode::UNAUTHORIZED, _) if token.is_some() => {
            tracing::error!(
                "Discord refuses the bot token; no direct message is sent until a restart"
            );
            discord.is_token_refused.store(true, Ordering::Relaxed);
            Ok(None)
        }
        (_, code) if status.is_client_error() && status != StatusCode::REQUEST_TIMEOUT => {
            tracing::warn!(%status, code, "Discord refuses a message");
            Ok(None)
        }
        (_, code) => Err(Error::Unavailable(format!(
            "Discord answered {status}, with code {}",
            code.unwrap_or_default()
        ))),
    }
}
