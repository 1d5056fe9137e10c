//! Draft picks, from a year before their draft. An auction makes one for each lot.

use sea_orm::entity::prelude::*;

use crate::id::{LeagueId, PickId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "draft_picks")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PickId,
    pub league_id: LeagueId,
    pub year: i32,
    pub round: i32,
    /// In an auction, this is the nominator.
    pub original_team_id: TeamId,
    pub team_id: TeamId,
    /// It gets its number when its draft starts.
    pub number: Option<i32>,
    pub outcome: Option<Outcome>,
    pub template_id: Option<TemplateId>,
    pub price: Option<i32>,
}

/// Who chose the player, if a pick brought one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Outcome {
    Manager,
    Queue,
    Computer,
    Auction,
    Passed,
}

impl Model {
    /// A pick that its first owner has yet to use.
    pub fn unused(league_id: LeagueId, year: i32, round: i32, team_id: TeamId) -> Self {
        Self {
            id: PickId::generate(),
            league_id,
            year,
            round,
            original_team_id: team_id,
            team_id,
            number: None,
            outcome: None,
            template_id: None,
            price: None,
        }
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
