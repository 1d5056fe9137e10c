//! The decisions that one user made in person in one game.

use sea_orm::entity::prelude::*;

use crate::id::{GameId, UserId};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "manager_reviews")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_id: UserId,
    pub ended_at: DateTimeUtc,
    pub decisions: i32,
    pub cost: f64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
