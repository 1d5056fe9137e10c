//! Leagues, each with the number of its current version.

use sea_orm::entity::prelude::*;

use crate::id::LeagueId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "leagues")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: LeagueId,
    pub slug: String,
    pub version: i32,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {
    #[sea_orm(
        belongs_to = "crate::league_version::Entity",
        from = "(Column::Id, Column::Version)",
        to = "(crate::league_version::Column::LeagueId, crate::league_version::Column::Version)"
    )]
    CurrentVersion,
}

impl Related<crate::league_version::Entity> for Entity {
    fn to() -> RelationDef {
        Relation::CurrentVersion.def()
    }
}

impl ActiveModelBehavior for ActiveModel {}
