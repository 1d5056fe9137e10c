//! The cards as they are printed. The columns after `card` repeat parts of it, for searching and
//! sorting.

use domain::card::{Card, Rarity};
use sea_orm::entity::prelude::*;

use crate::id::{CardSetId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "card_templates")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: TemplateId,
    pub set_id: CardSetId,
    pub key: String,
    #[sea_orm(column_type = "JsonBinary")]
    pub card: Printed,
    pub search_name: String,
    pub search_club: String,
    pub points: i32,
    pub rarity: StoredRarity,
    pub positions: Vec<String>,
}

crate::json_column!(Printed(Card));

/// A rarity as a number, so that the database can sort by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i16", db_type = "SmallInteger")]
pub enum StoredRarity {
    Common = 0,
    Uncommon = 1,
    Rare = 2,
    Epic = 3,
    Legendary = 4,
}

impl From<Rarity> for StoredRarity {
    fn from(rarity: Rarity) -> Self {
        match rarity {
            Rarity::Common => Self::Common,
            Rarity::Uncommon => Self::Uncommon,
            Rarity::Rare => Self::Rare,
            Rarity::Epic => Self::Epic,
            Rarity::Legendary => Self::Legendary,
        }
    }
}

impl From<StoredRarity> for Rarity {
    fn from(rarity: StoredRarity) -> Self {
        match rarity {
            StoredRarity::Common => Self::Common,
            StoredRarity::Uncommon => Self::Uncommon,
            StoredRarity::Rare => Self::Rare,
            StoredRarity::Epic => Self::Epic,
            StoredRarity::Legendary => Self::Legendary,
        }
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
