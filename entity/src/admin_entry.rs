//! The log of what admins, commissioners and the operator have done. It is never changed.

use sea_orm::entity::prelude::*;

use crate::id::{AdminEntryId, LeagueId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "admin_log")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: AdminEntryId,
    /// This is `None` for the operator, who acts at the command line.
    pub admin_id: Option<UserId>,
    pub action: Action,
    /// The id of what was acted on, such as a user, a game or a team.
    pub subject: String,
    pub summary: String,
    pub reason: Option<String>,
    pub created_at: DateTimeUtc,
    pub league_id: Option<LeagueId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Action {
    GrantRole,
    RevokeRole,
    Ban,
    Unban,
    AbandonGame,
    GrantCoins,
    GrantPacks,
    RetryJob,
    SetWebhook,
    ImportCards,
    CorrectResult,
    ApplyRules,
    InviteToLeague,
    ReplaceManagers,
    MoveCards,
    PauseGame,
    ResumeGame,
    CarryOverGame,
    RuleOnDispute,
    ImportLeague,
    SetUpstreamKey,
    SyncUpstream,
    RunCompetition,
    Reschedule,
    ReviewTrade,
    RenameTeam,
    MergeTeams,
    RemoveTeam,
    RunDraft,
    RunFranchise,
    PostNews,
    ModerateChat,
    SetNotice,
    SetUpDiscord,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
