//! How far each team has agreed that its games may be simulated.

use sea_orm::entity::prelude::*;

use crate::id::{CompetitionId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "simulation_requests")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub competition_id: CompetitionId,
    /// A commissioner with no team has none, and can ask only for the computer's games.
    pub team_id: Option<TeamId>,
    pub is_playoff: bool,
    pub round: i32,
    pub number: i32,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
