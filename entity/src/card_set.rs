//! The sets that cards are printed in.

use domain::game::ContestRules;
use sea_orm::entity::prelude::*;

use crate::id::{CardSetId, LeagueId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "card_sets")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: CardSetId,
    pub slug: String,
    pub name: String,
    pub season: i32,
    pub credit: String,
    /// The league whose commissioners may import into the set. Only the operator changes a set
    /// without one.
    pub league_id: Option<LeagueId>,
    /// Each import that changes the set raises this by one, so that no node draws from a stale
    /// copy.
    pub revision: i32,
    /// The season's own numbers for the contests. Only a generated set has them.
    #[sea_orm(column_type = "JsonBinary", nullable)]
    pub era: Option<Era>,
}

crate::json_column!(Era(ContestRules));

impl Model {
    pub fn era(&self) -> Option<ContestRules> {
        self.era.as_ref().map(|era| era.0)
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
