//! The sales and trades in which a new team gave far more than it got.

use sea_orm::entity::prelude::*;

use crate::id::{DealId, LeagueId, ListingId, OfferId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "lopsided_deals")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: DealId,
    pub league_id: LeagueId,
    pub team_id: TeamId,
    pub other_team_id: TeamId,
    pub listing_id: Option<ListingId>,
    pub offer_id: Option<OfferId>,
    /// This and `worth_received` are in coins.
    pub worth_given: i32,
    pub worth_received: i32,
    pub games_completed: i32,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
