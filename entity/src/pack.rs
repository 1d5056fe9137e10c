//! The packs that teams have bought or been given.

use domain::economy::PackKind;
use sea_orm::entity::prelude::*;

use crate::id::{CardId, PackId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "packs")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PackId,
    pub team_id: TeamId,
    #[sea_orm(column_type = "JsonBinary")]
    pub kind: Kind,
    pub origin: Origin,
    /// Each card's id and template. They are drawn once, and the ids make it impossible to open the
    /// pack twice.
    #[sea_orm(column_type = "JsonBinary")]
    pub contents: Option<Contents>,
    pub created_at: DateTimeUtc,
    pub opened_at: Option<DateTimeUtc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Origin {
    Purchase,
    LevelUp,
    Grant,
}

crate::json_column!(Kind(PackKind));
crate::json_column!(Contents(Vec<(CardId, TemplateId)>));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
