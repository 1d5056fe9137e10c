//! The rules that each version of a league plays by, with every default filled in.

use sea_orm::entity::prelude::*;

use crate::id::LeagueId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "league_rules")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub league_id: LeagueId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub version: i32,
    /// The number of the format that `rules` is written in.
    pub format: i16,
    pub rules: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {
    #[sea_orm(
        belongs_to = "crate::league_version::Entity",
        from = "(Column::LeagueId, Column::Version)",
        to = "(crate::league_version::Column::LeagueId, crate::league_version::Column::Version)"
    )]
    Version,
}

impl ActiveModelBehavior for ActiveModel {}
