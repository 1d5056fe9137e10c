//! The queries and mutations for admins.

mod actions;
mod jobs;
mod log;
mod users;

use async_graphql::{Context, MergedObject};
pub(super) use log::AdminLogEntry;
use service::people::{admin_log::Official, roles};

use super::context::RequestContext;
use crate::fault::Result;

#[derive(Default, MergedObject)]
pub(super) struct AdminQuery(jobs::JobQuery, log::LogQuery, users::AdminUserQuery);

#[derive(Default, MergedObject)]
pub(super) struct AdminMutation(
    jobs::JobMutation,
    actions::AdminActionMutation,
    users::AdminUserMutation,
);

async fn require_admin(context: &Context<'_>) -> Result<Official> {
    Ok(roles::require_admin(context.app(), context.signed_in()?).await?)
}
