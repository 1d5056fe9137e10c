//! What a front end needs to know of this server.

use async_graphql::{ComplexObject, Context, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::server_notice;
use service::{
    holdings::{leagues, webhooks},
    operating::notice,
    people::roles,
    platform::discord,
};

use super::{
    context::{RequestContext, nullable},
    cost,
    leagues::League,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct ServerInfoQuery;

#[Object]
impl ServerInfoQuery {
    /// What the operator has set up, so that a front end offers only what works.
    async fn server_info(&self, context: &Context<'_>) -> ServerInfo {
        let app = context.app();
        let sign_in = if app.has_discord_sign_in() {
            Some(app.site.route("auth/discord").into())
        } else {
            None
        };
        ServerInfo {
            version: env!("CARGO_PKG_VERSION"),
            discord_sign_in_url: sign_in,
            discord_install_url: discord::install_url(app).map(Into::into),
            push_public_key: app.push_public_key().map(Into::into),
            sends_webhooks: webhooks::can_be_sent(app),
            sends_to_discord_webhooks: leagues::webhook::can_be_set(app),
            sends_email: app.sends_email(),
            users_may_found_leagues: service::league_life::founding::is_open_to_users(app),
        }
    }
}

/// This server.
#[derive(SimpleObject)]
#[graphql(complex)]
struct ServerInfo {
    /// The release of Dugout.
    version: &'static str,
    /// Where to send a browser to sign in with Discord or link it, with `return_to` and `code_challenge`. Null if that is not set up.
    discord_sign_in_url: Option<String>,
    /// Where a commissioner adds this server's bot to a Discord server. Null if its commands are not set up.
    discord_install_url: Option<String>,
    /// The `applicationServerKey` with which a browser subscribes to Web Push, in Base64 for URLs. Null if Web Push is off.
    push_public_key: Option<String>,
    /// Whether the operator allows any host that a webhook could be at.
    sends_webhooks: bool,
    /// Whether the operator lets the server call Discord, as `leagueWebhookSet` needs.
    sends_to_discord_webhooks: bool,
    /// Whether password resets and notifications by email work.
    sends_email: bool,
    /// False if only an admin may found a league.
    users_may_found_leagues: bool,
}

#[ComplexObject]
impl ServerInfo {
    /// What the operator wants everyone to know, such as a time of maintenance. Null if there is nothing.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn notice(&self, context: &Context<'_>) -> Option<Result<Notice>> {
        nullable(notice::current(context.app()).await, Into::into)
    }

    /// The league that `accountRegister` uses when none is named.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn default_league(&self, context: &Context<'_>) -> Result<League> {
        Ok(League(leagues::default(context.app()).await?))
    }
}

/// The operator's notice.
#[derive(SimpleObject)]
struct Notice {
    /// One line of plain text.
    text: String,
    /// When it comes down by itself. Null if it stays until it is taken down.
    expires_at: Option<DateTime<Utc>>,
}

impl From<server_notice::Model> for Notice {
    fn from(row: server_notice::Model) -> Self {
        Self {
            text: row.text,
            expires_at: row.expires_at,
        }
    }
}

#[derive(Default)]
pub(super) struct NoticeMutation;

#[Object]
impl NoticeMutation {
    /// For an admin: puts up a notice for everyone in place of any other, or takes it down.
    async fn notice_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: NoticeSetInput,
    ) -> Result<NoticeSetPayload> {
        let app = context.app();
        let by = roles::require_admin(app, context.signed_in()?).await?;
        let set = notice::set(app, by, &input.text, input.expires_at).await;
        NoticeSetPayload::of(set.map(|()| true))
    }
}

/// A notice.
#[derive(InputObject)]
struct NoticeSetInput {
    /// One line of up to 300 characters. Empty takes the notice down.
    text: String,
    /// When it comes down by itself.
    expires_at: Option<DateTime<Utc>>,
}

payload! {
    /// The result of `noticeSet`.
    NoticeSetPayload {
        /// True, unless it was refused.
        isSet: bool,
    }
}
