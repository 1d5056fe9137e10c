//! How a league reaches the outside: its webhooks, and its Discord server.

mod discord;
mod webhook_mutation;
mod webhooks;

use async_graphql::{Context, Object};
use discord::LeagueDiscord;
pub(super) use discord::LeagueDiscordMutation;
use entity::id::LeagueId;
use service::holdings::leagues::discord_server;
pub(super) use webhook_mutation::WebhookMutation;
pub(super) use webhooks::Webhook;

use super::{
    context::{RequestContext, nullable},
    cost,
    list::List,
};
use crate::fault::Result;

/// These fields are flattened into `League`.
pub(super) struct LeagueIntegrations(pub LeagueId);

#[Object]
impl LeagueIntegrations {
    /// For a commissioner: the URLs that its events are sent to, oldest first. At most 10.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn webhooks(&self, context: &Context<'_>) -> Result<List<Webhook>> {
        let viewer = context.signed_in()?;
        let webhooks =
            service::holdings::webhooks::of_league(context.app(), viewer, self.0).await?;
        Ok(webhooks.into_iter().map(Webhook).collect())
    }

    /// For a commissioner: the Discord server that `/setup` has tied it to. Null if there is none.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn discord(&self, context: &Context<'_>) -> Option<Result<LeagueDiscord>> {
        let viewer = match context.signed_in() {
            Ok(viewer) => viewer,
            Err(fault) => return Some(Err(fault)),
        };
        let found = discord_server::of_league(context.app(), viewer, self.0).await;
        nullable(found, Into::into)
    }
}
