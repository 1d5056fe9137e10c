//! The cards that are or were for sale on the market.

use sea_orm::entity::prelude::*;

use crate::id::{CardId, LeagueId, ListingId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "listings")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: ListingId,
    pub league_id: LeagueId,
    pub card_id: CardId,
    pub seller_id: TeamId,
    pub buyer_id: Option<TeamId>,
    pub status: Status,
    pub price: i32,
    pub template_id: TemplateId,
    pub rarity: crate::card_template::StoredRarity,
    pub points: i32,
    pub created_at: DateTimeUtc,
    pub expires_at: DateTimeUtc,
    pub closed_at: Option<DateTimeUtc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Active,
    Sold,
    Cancelled,
    Expired,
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

impl ActiveModelBehavior for ActiveModel {}
