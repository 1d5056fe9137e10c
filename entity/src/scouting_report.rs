//! What a league's own service says of a player besides his card.

use sea_orm::entity::prelude::*;

use crate::id::TemplateId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "scouting_reports")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub template_id: TemplateId,
    #[sea_orm(column_type = "JsonBinary")]
    pub entries: Entries,
}

crate::json_column!(Entries(Vec<domain::card::ScoutingEntry>));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
