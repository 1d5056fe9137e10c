//! What a league's commissioners see.

use async_graphql::{Context, Object};
use service::{
    admin::{self, AdminLog},
    games::disputes::DisputeList,
    leagues::{
        self, League,
        versions::{self, VersionList},
    },
    upstream,
};

use super::{
    upstream::UpstreamStatus,
    versions::{LeagueVersion, LeagueVersionConnection},
};
use crate::{
    fault::Result,
    schema::{
        admin::{AdminLogEntry, AdminLogEntryConnection},
        context::{RequestContext, nullable},
        cost,
        games::{Dispute, DisputeConnection, DisputeStatus},
    },
};

/// These fields are flattened into `League`.
pub(super) struct LeagueCommissionerFields<'a>(pub &'a League);

#[Object]
impl LeagueCommissionerFields<'_> {
    /// Whether the viewer is one of its commissioners, or an admin.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn viewer_is_commissioner(&self, context: &Context<'_>) -> Result<bool> {
        let Some(viewer) = context.viewer() else {
            return Ok(false);
        };
        Ok(admin::is_commissioner(context.app(), viewer, self.0.id).await?)
    }

    /// For a commissioner: its rules, as a TOML file.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn source(&self, context: &Context<'_>) -> Result<String> {
        leagues::run_by(context.app(), context.signed_in()?, self.0.id).await?;
        Ok(versions::source_of(context.app(), self.0.id, self.0.version).await?)
    }

    /// For a commissioner: every version of its rules, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn versions(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<LeagueVersionConnection> {
        leagues::run_by(context.app(), context.signed_in()?, self.0.id).await?;
        page_of!(
            LeagueVersionConnection,
            LeagueVersion::from,
            context,
            VersionList(self.0.id),
            first,
            after
        )
    }

    /// For a commissioner: what has been done in it by commissioners, admins and the operator, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn log(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<AdminLogEntryConnection> {
        leagues::run_by(context.app(), context.signed_in()?, self.0.id).await?;
        page_of!(
            AdminLogEntryConnection,
            AdminLogEntry,
            context,
            AdminLog(Some(self.0.id)),
            first,
            after
        )
    }

    /// For a commissioner: the results that managers have disputed, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn disputes(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only those with this status.")] status: Option<DisputeStatus>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<DisputeConnection> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let list = DisputeList::of_league(app, viewer, self.0.id, status.map(Into::into)).await?;
        page_of!(DisputeConnection, Dispute, context, list, first, after)
    }

    /// Whether its rules name a service of its own, from which teams come by `upstreamTeamSync`.
    async fn has_upstream(&self) -> bool {
        self.0.rules.upstream.is_some()
    }

    /// How things stand with that service. Null if it has none, and for all but its commissioners.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn upstream(&self, context: &Context<'_>) -> Option<Result<UpstreamStatus>> {
        let url = &self.0.rules.upstream.as_ref()?.url;
        let found = upstream::status(context.app(), context.viewer()?, self.0.id).await;
        nullable(found, |status| UpstreamStatus::new(url, status))
    }
}
