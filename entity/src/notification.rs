//! Each user's inbox. A subject has one row, which news with a higher `serial` replaces.

use std::fmt::Display;

use sea_orm::entity::prelude::*;

use crate::id::{NotificationId, TeamId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "notifications")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: NotificationId,
    pub user_id: UserId,
    pub kind: Kind,
    pub subject: String,
    pub serial: i32,
    pub message: String,
    pub created_at: DateTimeUtc,
    pub read_at: Option<DateTimeUtc>,
    /// The team that the news is for, if it is for one.
    pub team_id: Option<TeamId>,
    /// The channels that have carried the news so far.
    #[sea_orm(column_type = "JsonBinary")]
    pub sent_by: Channels,
    pub is_direct_message_refused: bool,
}

impl Model {
    /// The id of what the news is about, without any topic that [`subject_with_topic`] added.
    pub fn subject_id(&self) -> &str {
        self.subject
            .split_once('#')
            .map_or(&self.subject, |(id, _)| id)
    }
}

/// A subject for news that must not replace other news about the same thing, such as two grants to
/// one team.
pub fn subject_with_topic(id: impl Display, topic: impl Display) -> String {
    format!("{id}#{topic}")
}

/// A way to a user besides the inbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    DirectMessage,
    LeagueWebhook,
    Email,
    Push,
}

impl Channel {
    pub const ALL: [Self; 4] = [
        Self::DirectMessage,
        Self::LeagueWebhook,
        Self::Email,
        Self::Push,
    ];
}

crate::json_column!(Channels(Vec<Channel>));

/// What a notification is about.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumIter,
    DeriveActiveEnum,
    serde::Serialize,
    serde::Deserialize,
)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Kind {
    YourTurn,
    Challenge,
    GameOver,
    Sale,
    TradeOffer,
    LevelUp,
    Achievement,
    DeadlineNear,
    MatchFound,
    Invitation,
    Scheduled,
    LeagueInvitation,
    Dispute,
    WeeklyHand,
    StakesSettled,
    GameStarted,
    DeckAtRisk,
    DeckMended,
    ListingExpired,
    ManagerChanged,
    Grant,
    CardMoved,
    ResultCorrected,
    Title,
    Prize,
    TradeApproval,
    TeamChanged,
    DraftTurn,
    RosterChanged,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
