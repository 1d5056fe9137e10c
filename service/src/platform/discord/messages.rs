//! The calls that send something to Discord, and what their failures mean.

use std::sync::atomic::Ordering;

use reqwest::{Method, StatusCode, header::AUTHORIZATION};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use twilight_model::application::command::Command;
use url::Url;

use super::{RichText, is_safe_id, pacing::Route, with_user_agent};
use crate::{App, Error, Result};

const LONGEST_NONCE: usize = 25;

/// Discord's JSON error codes.
mod code {
    pub const UNKNOWN_CHANNEL: u64 = 10003;
    pub const UNKNOWN_WEBHOOK: u64 = 10015;
    pub const OPENING_DIRECT_MESSAGES_TOO_FAST: u64 = 40003;
    pub const SENDING_DISABLED_FOR_NOW: u64 = 40004;
    pub const MISSING_ACCESS: u64 = 50001;
    pub const USER_TAKES_NO_MESSAGES: u64 = 50007;
    pub const MISSING_PERMISSIONS: u64 = 50013;
    pub const INVALID_WEBHOOK_TOKEN: u64 = 50027;
    pub const NO_SERVER_IN_COMMON: u64 = 50278;
}

/// Discord's last word on a request. A failure that may pass is an error instead.
pub(crate) enum Outcome {
    Accepted(Value),
    /// This message would be refused again, though another might not be.
    Refused,
    /// The channel or webhook no longer exists, or is no longer ours to use.
    Gone,
}

impl Outcome {
    /// The id of the channel or the message that Discord has made.
    pub fn made_id(&self) -> Option<&str> {
        match self {
            Self::Accepted(made) => made["id"].as_str().filter(|id| is_safe_id(id)),
            Self::Refused | Self::Gone => None,
        }
    }
}

pub(crate) struct Message<'a> {
    pub text: RichText,
    /// The Discord id of the one user whom the message may ping.
    pub snowflake: Option<&'a str>,
    /// This is the same for each attempt, so that Discord can drop a repeat.
    pub key: &'a str,
}

impl Message<'_> {
    fn body(&self) -> Value {
        let mut body = json!(self.text.to_data());
        body["allowed_mentions"]["users"] = json!(self.snowflake.as_slice());
        body
    }
}

/// Gives the id of the channel for direct messages to a user, or `None` if Discord refuses to open
/// it.
pub(crate) async fn open_direct_channel(app: &App, snowflake: &str) -> Result<Option<String>> {
    let url = app.discord.api("users/@me/channels");
    let recipient = json!({ "recipient_id": snowflake });
    let Outcome::Accepted(channel) =
        call(app, Method::POST, Route::OpenDirectChannel, url, recipient).await?
    else {
        return Ok(None);
    };
    match channel["id"].as_str() {
        Some(id) if is_safe_id(id) => Ok(Some(id.into())),
        _ => Err(Error::Unavailable("Discord named no channel".into())),
    }
}

pub(crate) async fn post_to_channel(
    app: &App,
    channel: &str,
    message: &Message<'_>,
) -> Result<Outcome> {
    let mut body = message.body();
    body["nonce"] = hex::encode(Sha256::digest(message.key))[..LONGEST_NONCE].into();
    body["enforce_nonce"] = true.into();
    let url = app.discord.api(&format!("channels/{channel}/messages"));
    call(app, Method::POST, Route::Channel(channel.into()), url, body).await
}

pub(crate) async fn post_to_webhook(
    app: &App,
    webhook: &Url,
    message: &Message<'_>,
) -> Result<Outcome> {
    let mut url = webhook.clone();
    // Without it, Discord answers before it knows whether the post worked.
    url.query_pairs_mut().append_pair("wait", "true");
    call(
        app,
        Method::POST,
        Route::Webhook(webhook.clone()),
        url,
        message.body(),
    )
    .await
}

/// Replaces one of the bot's messages.
pub(crate) async fn edit_message(
    app: &App,
    channel: &str,
    message: &str,
    text: &RichText,
) -> Result<Outcome> {
    let url = app
        .discord
        .api(&format!("channels/{channel}/messages/{message}"));
    let body = json!(text.to_replacement());
    call(
        app,
        Method::PATCH,
        Route::Channel(channel.into()),
        url,
        body,
    )
    .await
}

/// Replaces all of the application's slash commands, in every server.
pub(crate) async fn set_commands(
    app: &App,
    application: &str,
    commands: &[Command],
) -> Result<Outcome> {
    let url = app
        .discord
        .api(&format!("applications/{application}/commands"));
    call(app, Method::PUT, Route::Commands, url, json!(commands)).await
}

pub(super) async fn call(
    app: &App,
    method: Method,
    route: Route,
    url: Url,
    body: Value,
) -> Result<Outcome> {
    let discord = &app.discord;
    let token = if route.needs_bot_token() {
        discord.settings.bot_token.as_ref()
    } else {
        None
    };
    if token.is_some() && discord.is_token_refused.load(Ordering::Relaxed) {
        return Ok(Outcome::Refused);
    }
    let fill = |request| {
        let request = with_user_agent(app, request).json(&body);
        match token {
            Some(token) => request.header(AUTHORIZATION, format!("Bot {token}")),
            None => request,
        }
    };
    let request = app.outbound.call(method, url, fill);
    let reply = discord.pacing.call(&route, request).await?;
    let status = reply.status();
    let reply: Value = serde_json::from_slice(reply.body()).unwrap_or_default();
    if status.is_success() {
        return Ok(Outcome::Accepted(reply));
    }
    if status == StatusCode::UNAUTHORIZED && token.is_some() {
        tracing::error!("Discord refuses the bot token; the bot sends nothing until a restart");
        discord.is_token_refused.store(true, Ordering::Relaxed);
        return Ok(Outcome::Refused);
    }
    judge_failure(&route, status, reply["code"].as_u64())
}

fn judge_failure(route: &Route, status: StatusCode, code: Option<u64>) -> Result<Outcome> {
    if is_gone(route, status, code) {
        return Ok(Outcome::Gone);
    }
    let is_transient = match code {
        Some(code::USER_TAKES_NO_MESSAGES | code::NO_SERVER_IN_COMMON) => {
            return Ok(Outcome::Refused);
        }
        Some(code::OPENING_DIRECT_MESSAGES_TOO_FAST | code::SENDING_DISABLED_FOR_NOW) => true,
        Some(_) => !status.is_client_error() || status == StatusCode::REQUEST_TIMEOUT,
        // The API's own refusals have a code, so this comes from something in between.
        None => true,
    };
    if is_transient {
        let code = code.map_or("no code".into(), |code| format!("code {code}"));
        return Err(Error::Unavailable(format!(
            "Discord answered {status}, with {code}"
        )));
    }
    tracing::warn!(%status, code, "Discord refuses a message");
    Ok(Outcome::Refused)
}

fn is_gone(route: &Route, status: StatusCode, code: Option<u64>) -> bool {
    match route {
        Route::Webhook(_) => {
            matches!(status, StatusCode::UNAUTHORIZED | StatusCode::NOT_FOUND)
                || matches!(
                    code,
                    Some(code::UNKNOWN_WEBHOOK | code::INVALID_WEBHOOK_TOKEN)
                )
        }
        Route::Channel(_) => matches!(
            code,
            Some(code::UNKNOWN_CHANNEL | code::MISSING_ACCESS | code::MISSING_PERMISSIONS)
        ),
        Route::OpenDirectChannel | Route::SignIn | Route::Commands | Route::Interaction(_) => false,
    }
}
