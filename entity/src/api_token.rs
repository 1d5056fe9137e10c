//! Tokens for stat tools and bots. Each has a session of its own, and only the hash of its secret is stored.

use sea_orm::entity::prelude::*;

use crate::id::{ApiTokenId, SessionId, TeamId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "api_tokens")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: ApiTokenId,
    pub session_id: SessionId,
    pub user_id: UserId,
    pub hash: Vec<u8>,
    pub name: String,
    pub created_at: DateTimeUtc,
    /// The team whose games it may play. Without one, it may only read.
    pub plays_for_team_id: Option<TeamId>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
