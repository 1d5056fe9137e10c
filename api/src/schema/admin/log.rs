//! The log of what admins and commissioners have done.

use async_graphql::{Context, Enum, ID, Object};
use chrono::{DateTime, Utc};
use entity::admin_entry;
use service::people::admin_log::AdminLog;

use super::require_admin;
use crate::{
    fault::Result,
    schema::{
        accounts::User, connection::Connection, context::RequestContext, cost, loaders::load,
    },
};

#[derive(Default)]
pub(in crate::schema) struct LogQuery;

#[Object]
impl LogQuery {
    /// For an admin: what admins, commissioners and the operator have done, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn admin_log(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<AdminLogEntry>> {
        require_admin(context).await?;
        page_of!(context, AdminLog(None), AdminLogEntry, first, after).await
    }
}

pub(in crate::schema) struct AdminLogEntry(pub admin_entry::Model);

/// One use of an admin's or a commissioner's power.
#[Object]
impl AdminLogEntry {
    /// Who did it. Null for the operator, at the command line.
    async fn actor(&self, context: &Context<'_>) -> Option<Result<User>> {
        Some(load(context, self.0.admin_id?).await.map(User))
    }

    /// What sort of act it was.
    async fn action(&self) -> AdminAction {
        self.0.action.into()
    }

    /// The user, game, team, league, set, competition, fixture, dispute or job that it was done to.
    async fn subject_id(&self) -> ID {
        ID::from(&self.0.subject)
    }

    /// What was done, as plain text. It may hold names that users chose.
    async fn summary(&self) -> &str {
        &self.0.summary
    }

    /// Why. Null for an act that takes no reason.
    async fn reason(&self) -> Option<&str> {
        self.0.reason.as_deref()
    }

    /// When it was done.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}

/// A sort of act. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "admin_entry::Action")]
enum AdminAction {
    /// A user was made an admin or a commissioner.
    GrantRole,
    /// Such a role was taken away.
    RevokeRole,
    /// A user was banned.
    Ban,
    /// A ban was lifted.
    Unban,
    /// A game was ended without a winner.
    AbandonGame,
    /// A team was given coins.
    GrantCoins,
    /// A team was given packs.
    GrantPacks,
    /// A failed job was run again.
    RetryJob,
    /// A league's webhook was set or removed.
    SetWebhook,
    /// A card set was loaded or changed.
    ImportCards,
    /// A game's official result was changed.
    CorrectResult,
    /// A league's rules got a new version.
    ApplyRules,
    /// A user was invited to a league, or the invitation was withdrawn.
    InviteToLeague,
    /// A team's managers were replaced.
    ReplaceManagers,
    /// Cards were moved to another team.
    MoveCards,
    /// A game was paused.
    PauseGame,
    /// A paused game was resumed.
    ResumeGame,
    /// A game was started from a given situation.
    CarryOverGame,
    /// A dispute was upheld or dismissed.
    RuleOnDispute,
    /// Teams, rosters or a schedule were loaded from sheets.
    ImportLeague,
    /// The key of a league's own service was set or removed.
    SetUpstreamKey,
    /// Teams were fetched from a league's own service.
    SyncUpstream,
    /// A season or tournament was made, started or cancelled.
    RunCompetition,
    /// A fixture's deadline was moved.
    Reschedule,
    /// A trade was approved or vetoed.
    ReviewTrade,
    /// A team was given another name.
    RenameTeam,
    /// A team was merged into another.
    MergeTeams,
    /// A team was removed from its league.
    RemoveTeam,
    /// A draft was ordered, started, paused or resumed, or a pick was taken back.
    RunDraft,
    /// A franchise league got a club or a new year, its claims were settled early, or a commissioner acted for a team.
    RunFranchise,
    /// A post was written or edited, or an item of news was deleted.
    PostNews,
    /// A message was deleted, or a user was muted or let chat again.
    ModerateChat,
    /// The operator's notice was put up or taken down.
    SetNotice,
    /// A league was tied to a Discord server, or untied.
    SetUpDiscord,
}
