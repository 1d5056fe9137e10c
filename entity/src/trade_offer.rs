//! Offers of a trade. A counter swaps the two teams, so `to_team_id` is always the one to answer.

use sea_orm::entity::prelude::*;

use crate::id::{CardId, LeagueId, OfferId, PickId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "trade_offers")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: OfferId,
    pub league_id: LeagueId,
    pub from_team_id: TeamId,
    pub to_team_id: TeamId,
    #[sea_orm(column_type = "JsonBinary")]
    pub offered: Goods,
    #[sea_orm(column_type = "JsonBinary")]
    pub requested: Goods,
    pub version: i32,
    pub status: Status,
    pub created_at: DateTimeUtc,
    pub expires_at: DateTimeUtc,
    /// Why the computer accepted or declined.
    pub answer: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Open,
    AwaitingApproval,
    Accepted,
    Declined,
    Cancelled,
    Expired,
    Vetoed,
}

/// What one team gives.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    sea_orm::FromJsonQueryResult,
)]
pub struct Goods {
    pub cards: Vec<CardId>,
    pub coins: i32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<PickId>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
