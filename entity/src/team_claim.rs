//! The GMs who are named for each team by their Discord ids.

use sea_orm::entity::prelude::*;

use crate::id::{TeamId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "team_claims")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub team_id: TeamId,
    /// The GM's Discord id.
    #[sea_orm(primary_key, auto_increment = false)]
    pub snowflake: String,
    /// The user who was given the team on signing in with that Discord account.
    pub claimed_by: Option<UserId>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
