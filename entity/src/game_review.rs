//! Where a game's result came from. All but the costs are in the home side's win probability.

use sea_orm::entity::prelude::*;

use crate::id::GameId;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "game_reviews")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    pub opening: f64,
    pub dice: f64,
    pub home_decisions: f64,
    pub away_decisions: f64,
    pub home_cost: f64,
    pub away_cost: f64,
    /// This and the next two have an element for each play.
    pub sequences: Vec<i32>,
    pub chances: Vec<f32>,
    pub leverages: Vec<f32>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
