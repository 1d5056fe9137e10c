//! Where a franchise league is in its life.

use sea_orm::entity::prelude::*;

use crate::id::{CompetitionId, LeagueId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "franchises")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub league_id: LeagueId,
    /// The year is counted from 1, and each has one draft and one season.
    pub year: i32,
    pub season_id: Option<CompetitionId>,
    /// When claims are next settled.
    pub claims_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
