//! The code with which anyone may join a league.

use sea_orm::entity::prelude::*;

use crate::id::LeagueId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "league_links")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub league_id: LeagueId,
    pub code: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
