//! Every change of a card's owner. It is never changed.

use sea_orm::entity::prelude::*;

use crate::id::{CardId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "card_transfers")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub card_id: CardId,
    /// This is `None` when the copy is issued.
    pub from_team_id: Option<TeamId>,
    /// This is `None` when the copy is used up.
    pub to_team_id: Option<TeamId>,
    pub reason: Reason,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Reason {
    StarterPack,
    Pack,
    Craft,
    QuickSell,
    Sale,
    Trade,
    Import,
    Upstream,
    Commissioner,
    Merge,
    Signing,
    Release,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
