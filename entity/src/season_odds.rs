//! The latest playoff odds of each season.

use sea_orm::entity::prelude::*;

use crate::id::CompetitionId;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "season_odds")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub competition_id: CompetitionId,
    /// A digest of the results that the odds follow from.
    pub basis: Vec<u8>,
    /// This and the next three have an element for each team.
    pub team_ids: Vec<Uuid>,
    pub playoffs: Vec<f64>,
    pub divisions: Vec<f64>,
    pub titles: Vec<f64>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
