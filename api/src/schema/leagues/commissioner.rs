//! What a league's commissioners see.

use async_graphql::{Context, Object};
use service::{
    games::disputes::DisputeList,
    holdings::{
        league_versions::{self, VersionList},
        leagues::{self, League},
    },
    league_life::submissions,
    people::{admin_log::AdminLog, roles},
};

use super::{upstream::UpstreamStatus, versions::LeagueVersion};
use crate::{
    fault::Result,
    schema::{
        admin::AdminLogEntry,
        connection::Connection,
        context::{RequestContext, nullable},
        cost,
        games::{Dispute, DisputeStatus},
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
        Ok(roles::is_commissioner(context.app(), viewer, self.0.id).await?)
    }

    /// For a commissioner: its rules, as a TOML file.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn source(&self, context: &Context<'_>) -> Result<String> {
        leagues::run_by(context.app(), context.signed_in()?, self.0.id).await?;
        Ok(league_versions::source_of(context.app(), self.0.id, self.0.version).await?)
    }

    /// For a commissioner: every version of its rules, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn versions(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<LeagueVersion>> {
        leagues::run_by(context.app(), context.signed_in()?, self.0.id).await?;
        let list = VersionList(self.0.id);
        page_of!(context, list, LeagueVersion::from, first, after).await
    }

    /// For a commissioner: what has been done in it by commissioners, admins and the operator, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn log(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<AdminLogEntry>> {
        leagues::run_by(context.app(), context.signed_in()?, self.0.id).await?;
        let list = AdminLog(Some(self.0.id));
        page_of!(context, list, AdminLogEntry, first, after).await
    }

    /// For a commissioner: the results that managers have disputed, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn disputes(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only those with this status.")] status: Option<DisputeStatus>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Dispute>> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let list = DisputeList::of_league(app, viewer, self.0.id, status.map(Into::into)).await?;
        page_of!(context, list, Dispute, first, after).await
    }

    /// Whether its rules name a service of its own, from which teams come by `upstreamTeamSync`.
    async fn has_upstream(&self) -> bool {
        self.0.rules.upstream.is_some()
    }

    /// How things stand with that service. Null if it has none, and for all but its commissioners.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn upstream(&self, context: &Context<'_>) -> Option<Result<UpstreamStatus>> {
        let url = &self.0.rules.upstream.as_ref()?.url;
        let found = submissions::status(context.app(), context.viewer()?, self.0.id).await;
        nullable(found, |status| UpstreamStatus::new(url, status))
    }
}
