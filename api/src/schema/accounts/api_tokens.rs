//! Read-only tokens for stat tools.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::api_token;
use service::people::accounts::api_tokens;

use crate::{
    fault::Result,
    schema::context::{RequestContext, parse_id},
};

#[derive(Default)]
pub(in crate::schema) struct ApiTokenMutation;

#[Object]
impl ApiTokenMutation {
    /// Makes a read-only token for a stat tool. It lasts until it is revoked, or the viewer's password changes.
    async fn api_token_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ApiTokenCreateInput,
    ) -> Result<ApiTokenCreatePayload> {
        let created = api_tokens::create(context.app(), context.signed_in()?, &input.name).await;
        ApiTokenCreatePayload::of(created.map(|(token, secret)| NewApiToken {
            token: token.into(),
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
        ApiTokenRevokePayload::of(revoked.map(Into::into))
    }
}

/// It reads what its user can, but for their email address, Discord account, share codes and powers. It runs no mutation.
#[derive(SimpleObject)]
pub(crate) struct ApiToken {
    /// The token's id, which is no secret.
    id: ID,
    /// What it is for.
    name: String,
    /// When it was made.
    created_at: DateTime<Utc>,
}

impl From<api_token::Model> for ApiToken {
    fn from(row: api_token::Model) -> Self {
        Self {
            id: row.id.into(),
            name: row.name,
            created_at: row.created_at,
        }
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
