//! Seasons and tournaments. Standings and brackets are worked out from their fixtures.

use domain::competition::{BestOf, Division, Elimination, OwnRules, SeriesRules};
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
    /// The teams are in the order of their entry.
    #[sea_orm(column_type = "JsonBinary")]
    pub teams: Teams,
    /// The teams of the bracket, best first. A season has none until its playoffs.
    #[sea_orm(column_type = "JsonBinary")]
    pub seeds: Teams,
    pub champion_id: Option<TeamId>,
    pub starts_at: DateTimeUtc,
    /// When a start or a deadline next needs attention.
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

/// The settings that a competition was made with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult)]
pub struct Terms {
    pub is_live: bool,
    /// The time allowed for each round of a schedule, and for each game of a series.
    pub hours_a_game: u16,
    /// How many teams reach a season's playoffs. With fewer than two, its standings name the
    /// champion.
    pub playoff_teams: u8,
    pub best_of: BestOf,
    pub final_best_of: BestOf,
    /// The coins for each place, starting with the champion's.
    pub prizes: Vec<i32>,
    /// This takes the place of `best_of` and `final_best_of`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<SeriesRules>,
    /// This takes the place of `hours_a_game` in the bracket.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hours_a_playoff_game: Option<u16>,
    #[serde(default, skip_serializing_if = "is_single")]
    pub elimination: Elimination,
    /// It is empty, or holds every team once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub divisions: Vec<Division<TeamId>>,
    #[serde(default, skip_serializing_if = "OwnRules::is_empty")]
    pub own_rules: OwnRules,
}

fn is_single(elimination: &Elimination) -> bool {
    *elimination == Elimination::Single
}

impl Terms {
    /// The length and the hosts of each round of the bracket.
    pub fn series_rules(&self) -> SeriesRules {
        self.series.clone().unwrap_or_else(|| SeriesRules {
            best_of: vec![self.best_of, self.final_best_of],
            home_patterns: Vec::new(),
        })
    }
}

crate::json_column!(Teams(Vec<TeamId>));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
