//! Each team's record and cards at the end of a season.

use sea_orm::entity::prelude::*;

use crate::id::{CompetitionId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "season_rosters")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub competition_id: CompetitionId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub team_id: TeamId,
    pub wins: i32,
    pub losses: i32,
    pub card_ids: Vec<Uuid>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
