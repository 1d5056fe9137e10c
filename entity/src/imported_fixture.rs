//! What an import last wrote of each fixture, so that the next one can tell what people have
//! changed.

use sea_orm::entity::prelude::*;

use crate::{
    fixture::Outcome,
    id::{CompetitionId, FixtureId},
};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "imported_fixtures")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub fixture_id: FixtureId,
    pub competition_id: CompetitionId,
    pub deadline: Option<DateTimeUtc>,
    #[sea_orm(column_type = "JsonBinary")]
    pub result: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
