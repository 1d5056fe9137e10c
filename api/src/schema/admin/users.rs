//! A server's first admin, and the users who are banned.

use async_graphql::{Context, InputObject, Object};
use service::operating::admin::{BannedList, first_admin};

use super::require_admin;
use crate::{
    fault::Result,
    schema::{accounts::User, connection::Connection, context::RequestContext, cost},
};

#[derive(Default)]
pub(in crate::schema) struct AdminUserQuery;

#[Object]
impl AdminUserQuery {
    /// For an admin: the users who are banned, by username.
    #[graphql(complexity = "cost::search(cost::page(first, child_complexity))")]
    async fn banned_users(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<User>> {
        require_admin(context).await?;
        page_of!(context, BannedList, User, first, after).await
    }
}

#[derive(Default)]
pub(in crate::schema) struct AdminUserMutation;

#[Object]
impl AdminUserMutation {
    /// Makes the viewer an admin, by the link that a server with no admin prints when it starts. It works once.
    async fn admin_claim(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: AdminClaimInput,
    ) -> Result<AdminClaimPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = first_admin::claim(app, viewer, &input.code).await;
        AdminClaimPayload::of(result.map(User))
    }
}

/// The link's code.
#[derive(InputObject)]
struct AdminClaimInput {
    /// What follows `#code=` in the link.
    code: String,
}

payload! {
    /// The result of `adminClaim`.
    AdminClaimPayload {
        /// The new admin.
        user: User,
    }
}
