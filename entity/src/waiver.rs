//! The players who have been dropped since claims were last settled.

use sea_orm::entity::prelude::*;

use crate::id::LeagueId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "waivers")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub league_id: LeagueId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub player: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
