//! A franchise league's public list of transactions. It is never changed.

use sea_orm::entity::prelude::*;

use crate::id::{LeagueId, PickId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "roster_moves")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub league_id: LeagueId,
    pub year: i32,
    pub kind: Kind,
    /// In a trade, this is the team that receives.
    pub team_id: TeamId,
    pub other_team_id: Option<TeamId>,
    pub player: Option<String>,
    pub template_id: Option<TemplateId>,
    pub pick_id: Option<PickId>,
    /// The coins of a trade, the price in an auction, or the games of an injury.
    pub amount: Option<i32>,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Kind {
    Drafted,
    Signed,
    Claimed,
    Assigned,
    Traded,
    Moved,
    Kept,
    Dropped,
    Released,
    Retired,
    PickTakenBack,
    Injured,
    Recovered,
    Activated,
    Reserved,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
