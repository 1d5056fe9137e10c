use sea_orm::entity::prelude::*;

use crate::id::CardSetId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "card_sets")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: CardSetId,
    pub slug: String,
    pub name: String,
    pub season: i32,
    pub credit: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
