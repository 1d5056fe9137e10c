//! The leagues that users have founded.

use sea_orm::entity::prelude::*;

use crate::id::{LeagueId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "league_founders")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub league_id: LeagueId,
    pub user_id: UserId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
