//! The few choices that cost each side of a game the most.

use sea_orm::entity::prelude::*;

use crate::id::GameId;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "costly_choices")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub sequence: i32,
    pub is_home: bool,
    pub inning: i32,
    pub is_bottom: bool,
    pub is_by_manager: bool,
    pub cost: f64,
    pub chosen: String,
    pub better: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
