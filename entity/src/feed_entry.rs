//! The feed of results and their corrections, in the order of their commits.

use sea_orm::entity::prelude::*;

use crate::id::GameId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "result_feed")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub position: i64,
    pub game_id: GameId,
    pub corrections: i32,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
