//! The secret claims that wait to be settled.

use sea_orm::entity::prelude::*;

use crate::id::{CardId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "player_claims")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub team_id: TeamId,
    /// The most wanted is 0.
    #[sea_orm(primary_key, auto_increment = false)]
    pub rank: i32,
    pub template_id: TemplateId,
    pub drop_card_id: Option<CardId>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
