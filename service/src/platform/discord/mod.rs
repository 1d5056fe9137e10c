//! Discord's API: who a user is, and messages to users and channels.

mod messages;
mod oauth;
mod pacing;

use std::sync::atomic::AtomicBool;

pub(crate) use messages::{
    Message, Outcome, escape, open_direct_channel, post_to_channel, post_to_webhook,
};
pub(crate) use oauth::{Identity, consent_url, identify};
use oauth2::{ClientId, ClientSecret};
use pacing::Pacing;
use reqwest::{RequestBuilder, header::USER_AGENT};
use url::Url;

use crate::{App, platform::site::under};

/// What the operator has set up for Discord.
#[derive(Clone)]
pub struct Settings {
    /// Where Discord is. It is changed only for a proxy or a stand-in.
    pub url: Url,
    /// Setting this turns on sign-in.
    pub application: Option<Application>,
    /// Setting this turns on direct messages.
    pub bot_token: Option<String>,
}

/// The credentials of the operator's Discord application.
#[derive(Clone)]
pub struct Application {
    id: ClientId,
    secret: ClientSecret,
}

impl Application {
    pub fn new(id: String, secret: String) -> Self {
        Self {
            id: ClientId::new(id),
            secret: ClientSecret::new(secret),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        let url = Url::parse("https://discord.com").expect("it is a URL");
        Self {
            url,
            application: None,
            bot_token: None,
        }
    }
}

impl Settings {
    pub(crate) fn is_used(&self) -> bool {
        self.application.is_some() || self.bot_token.is_some()
    }
}

/// The client's state. Discord bans an address that goes on calling after a 401 or a 429, so both
/// are remembered.
pub(crate) struct Discord {
    pub settings: Settings,
    is_token_refused: AtomicBool,
    pacing: Pacing,
}

impl Discord {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            is_token_refused: false.into(),
            pacing: Pacing::default(),
        }
    }

    fn api(&self, path: &str) -> Url {
        under(&self.settings.url, &format!("api/v10/{path}"))
    }
}

fn with_user_agent(app: &App, request: RequestBuilder) -> RequestBuilder {
    let agent = format!(
        "DiscordBot ({}, {})",
        app.site.public_url,
        env!("CARGO_PKG_VERSION")
    );
    request.header(USER_AGENT, agent)
}

/// Whether an id from Discord can go into paths and mentions as it is.
fn is_safe_id(id: &str) -> bool {
    (1..=20).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_digit())
}
