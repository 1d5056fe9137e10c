//! Each team's runs of the gauntlet, which are played with templates and not with owned copies.

use sea_orm::entity::prelude::*;

use crate::id::{GameId, GauntletId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "gauntlets")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: GauntletId,
    pub team_id: TeamId,
    pub status: Status,
    /// The version of the league's rules that the run began with, and keeps.
    pub version: i32,
    #[sea_orm(column_type = "JsonBinary")]
    pub picks: Templates,
    /// The cards from which the next pick is made.
    #[sea_orm(column_type = "JsonBinary")]
    pub offer: Templates,
    pub wins: i32,
    pub losses: i32,
    /// The run's latest game, until its result is counted.
    pub game_id: Option<GameId>,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Drafting,
    Playing,
    Won,
    Lost,
    Retired,
}

crate::json_column!(Templates(Vec<TemplateId>));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
