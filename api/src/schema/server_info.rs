//! What a front end needs to know of this server.

use async_graphql::{ComplexObject, Context, Object, SimpleObject};
use service::holdings::leagues;

use super::{context::RequestContext, cost, leagues::League};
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
    /// Whether password resets and notifications by email work.
    sends_email: bool,
    /// False if only an admin may found a league.
    users_may_found_leagues: bool,
}

#[ComplexObject]
impl ServerInfo {
    /// The league that `accountRegister` uses when none is named.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn default_league(&self, context: &Context<'_>) -> Result<League> {
        Ok(League(leagues::default(context.app()).await?))
    }
}
