//! Tokens for stat tools and bots.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::api_token;
use service::people::accounts::api_tokens;

use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        loaders::load,
        teams::Team,
    },
};

#[derive(Default)]
pub(in crate::schema) struct ApiTokenMutation;

#[Object]
impl ApiTokenMutation {
    /// Makes a read-only token for a stat tool, or one with which a bot plays for a team. It lasts until it is revoked, or the viewer's password changes.
    async fn api_token_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ApiTokenCreateInput,
    ) -> Result<ApiTokenCreatePayload> {
        let viewer = context.signed_in()?;
        let team = input.plays_for_team_id.as_ref().map(parse_id);
        let created = api_tokens::create_for(context.app(), viewer, &input.name, team).await;
        ApiTokenCreatePayload::of(created.map(|(token, secret)| NewApiToken {
            token: ApiToken(token),
            secret,
        }))
    }

    /// Ends one of the viewer's tokens, and its subscriptions.
    async fn api_token_revoke(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ApiTokenRevokeInput,
    ) -> Result<ApiTokenRevokePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let token = parse_id(&input.token_id);
        let revoked = api_tokens::revoke(app, viewer, token).await;
        ApiTokenRevokePayload::of(revoked.map(ApiToken))
    }
}

pub(crate) struct ApiToken(pub api_token::Model);

/// A read-only token reads what its user can, but for their email address, Discord account, share codes and powers, and runs no mutation. A bot's reads only what is public or its team's, and plays that team's games.
#[Object]
impl ApiToken {
    /// The token's id, which is no secret.
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// What it is for.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// When it was made.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }

    /// The team whose games it may play, for as long as its user manages that team. Null for a read-only token.
    async fn plays_for_team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(
            load(context, self.0.plays_for_team_id?)
                .await
                .map(Team::new),
        )
    }
}

/// A token that has just been made.
#[derive(SimpleObject)]
pub(crate) struct NewApiToken {
    /// The token.
    token: ApiToken,
    /// Send it as `Authorization: Bearer ...`. It is shown only this once.
    secret: String,
}

/// A new token.
#[derive(InputObject)]
struct ApiTokenCreateInput {
    /// What it is for, in up to 60 characters.
    name: String,
    /// One of the viewer's teams. The token may then accept, decline and play its games, and run no other mutation. The team is marked as a bot.
    plays_for_team_id: Option<ID>,
}

/// The token to end.
#[derive(InputObject)]
struct ApiTokenRevokeInput {
    /// Its id.
    token_id: ID,
}

payload! {
    /// The result of `apiTokenCreate`.
    ApiTokenCreatePayload {
        /// The token, with its secret.
        created: NewApiToken,
    }
}

payload! {
    /// The result of `apiTokenRevoke`.
    ApiTokenRevokePayload {
        /// The token that has ended.
        token: ApiToken,
    }
}
