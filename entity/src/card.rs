//! The copies of cards that teams own. A copy that is used up keeps its row, and has no team.

use sea_orm::entity::prelude::*;

use crate::id::{CardId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "cards")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: CardId,
    pub template_id: TemplateId,
    pub team_id: Option<TeamId>,
    pub rarity: crate::card_template::StoredRarity,
    pub origin: Origin,
    pub is_tradeable: bool,
    pub acquired_at: DateTimeUtc,
    /// The copy that this one was used up to make.
    pub crafted_into: Option<CardId>,
}

/// How a copy came into being.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Origin {
    StarterPack,
    Pack,
    Craft,
    Import,
    Upstream,
    /// A franchise team drafted, claimed or signed the player.
    Signing,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {
    #[sea_orm(
        belongs_to = "crate::card_template::Entity",
        from = "Column::TemplateId",
        to = "crate::card_template::Column::Id"
    )]
    Template,
}

impl Related<crate::card_template::Entity> for Entity {
    fn to() -> RelationDef {
        Relation::Template.def()
    }
}

impl ActiveModelBehavior for ActiveModel {}
