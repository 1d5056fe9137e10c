//! Discord's API: who a user is, messages to users and channels, and the answers to commands and buttons.

mod arguments;
mod interactions;
mod messages;
mod oauth;
mod pacing;
mod rich_text;
mod signature;

use std::sync::{Arc, atomic::AtomicBool};

pub(crate) use arguments::Arguments;
pub(crate) use interactions::{Readers, Reply, Suggestion, answer_in_time, readers_of_message};
pub(crate) use messages::{
    Message, Outcome, edit_message, open_direct_channel, post_to_channel, post_to_webhook,
    set_commands,
};
pub(crate) use oauth::{Identity, consent_url, identify};
use oauth2::{ClientId, ClientSecret};
use pacing::Pacing;
use reqwest::{RequestBuilder, header::USER_AGENT};
pub(crate) use rich_text::{
    Button, Emphasis, LONGEST_MESSAGE, RichText, code_block, escape, fit_lines, relative_time,
};
pub(crate) use signature::Verified;
pub use signature::{PublicKey, Rejection, SignedRequest};
use tokio::sync::Semaphore;
use twilight_model::guild::Permissions;
use url::Url;

use crate::{App, platform::site::under};

/// Past so many commands and presses under way, Discord is told to try again.
const MOST_INTERACTIONS: usize = 256;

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
    pub public_key: Option<PublicKey>,
    is_token_refused: AtomicBool,
    pacing: Pacing,
    free_interactions: Arc<Semaphore>,
}

impl Discord {
    pub fn new(settings: Settings, public_key: Option<PublicKey>) -> Self {
        Self {
            settings,
            public_key,
            free_interactions: Arc::new(Semaphore::new(MOST_INTERACTIONS)),
            is_token_refused: false.into(),
            pacing: Pacing::default(),
        }
    }

    /// The application's id, if the operator has given all that its commands need.
    pub fn application_with_commands(&self) -> Option<&str> {
        let application = self.settings.application.as_ref()?;
        let has_the_rest = self.public_key.is_some() && self.settings.bot_token.is_some();
        has_the_rest.then_some(application.id.as_str())
    }

    fn api(&self, path: &str) -> Url {
        under(&self.settings.url, &format!("api/v10/{path}"))
    }
}

/// Where someone who manages a Discord server adds the bot to it. It is `None` unless commands are set up.
pub fn install_url(app: &App) -> Option<Url> {
    let permissions =
        Permissions::VIEW_CHANNEL | Permissions::SEND_MESSAGES | Permissions::EMBED_LINKS;
    let mut url = under(&app.discord.settings.url, "oauth2/authorize");
    url.query_pairs_mut()
        .append_pair("client_id", app.discord.application_with_commands()?)
        .append_pair("scope", "bot applications.commands")
        .append_pair("permissions", &permissions.bits().to_string());
    Some(url)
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
