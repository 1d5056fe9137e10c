//! What each owned copy has done in all its public games.

use domain::progression::Career;
use sea_orm::entity::prelude::*;

use crate::id::CardId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "card_careers")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub card_id: CardId,
    #[sea_orm(column_type = "JsonBinary")]
    pub line: Line,
}

crate::json_column!(Line(Career));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
