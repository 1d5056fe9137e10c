use domain::competition::BestOf;
use sea_orm::{FromJsonQueryResult, entity::prelude::*};
use serde::{Deserialize, Serialize};

use crate::id::{CompetitionId, LeagueId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "competitions")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: CompetitionId,
    pub league_id: LeagueId,
    pub kind: Kind,
    pub name: String,
    pub status: Status,
    #[sea_orm(column_type = "JsonBinary")]
    pub terms: Terms,
    #[sea_orm(column_type = "JsonBinary")]
    pub teams: Teams,
    #[sea_orm(column_type = "JsonBinary")]
    pub seeds: Teams,
    pub champion_id: Option<TeamId>,
    pub starts_at: DateTimeUtc,
    pub look_at: Option<DateTimeUtc>,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Kind {
    Season,
    Tournament,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Draft,
    Active,
    Completed,
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult)]
pub struct Terms {
    pub is_live: bool,
    /// For each round of a schedule, and each game of a series.
    pub hours_a_game: u16,
    /// Of a season. With fewer than two, its standings name the champion.
    pub playoff_teams: u8,
    pub best_of: BestOf,
    pub final_best_of: BestOf,
    /// Coins, by place.
    pub prizes: Vec<i32>,
}

crate::json_column!(Teams(Vec<TeamId>));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
