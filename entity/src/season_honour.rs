//! A finished season's awards and leaders.

use sea_orm::entity::prelude::*;

use crate::id::{CardId, CompetitionId, TeamId};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "season_honours")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub competition_id: CompetitionId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub honour: String,
    pub team_id: TeamId,
    pub card_id: CardId,
    pub value: f64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
