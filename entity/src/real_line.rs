//! What a card's player did, or as a pitcher allowed, in the real season.

use sea_orm::entity::prelude::*;

use crate::id::CardSetId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "real_lines")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub set_id: CardSetId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub key: String,
    pub at_bats: i64,
    pub hits: i64,
    pub total_bases: i64,
    pub walks: i64,
    pub sacrifice_flies: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
