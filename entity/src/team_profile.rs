//! A team's look, its division, and whether the computer runs it.

use sea_orm::entity::prelude::*;

use crate::id::TeamId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "team_profiles")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub team_id: TeamId,
    pub abbreviation: Option<String>,
    pub primary_color: Option<String>,
    pub accent_color: Option<String>,
    pub logo: Option<String>,
    pub division: Option<String>,
    pub is_autopilot: bool,
}

impl Model {
    /// The profile of a team that has no row.
    pub fn blank(team_id: TeamId) -> Self {
        Self {
            team_id,
            abbreviation: None,
            primary_color: None,
            accent_color: None,
            logo: None,
            division: None,
            is_autopilot: false,
        }
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
