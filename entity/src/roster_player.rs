//! The one owner of each player in a franchise league.

use sea_orm::entity::prelude::*;

use crate::id::{LeagueId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "roster_players")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub league_id: LeagueId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub player: String,
    pub team_id: TeamId,
    /// This is set while he is on the injured list. At 0 he is fit, and waits for a place.
    pub games_out: Option<i32>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
