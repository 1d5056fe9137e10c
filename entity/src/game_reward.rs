use sea_orm::entity::prelude::*;

use crate::id::{GameId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "game_rewards")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub team_id: TeamId,
    pub opponent_id: Option<TeamId>,
    pub xp: i32,
    pub coins: i32,
    pub is_over_daily_limit: bool,
    pub ended_at: DateTimeUtc,
    pub rating_change: i32,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
