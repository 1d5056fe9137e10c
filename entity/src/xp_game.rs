//! The games that gave each user XP, for the daily limits that hold across teams and leagues.

use sea_orm::entity::prelude::*;

use crate::id::{GameId, TeamId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "xp_games")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_id: UserId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub ended_at: DateTimeUtc,
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    /// This is `None` for the computer.
    pub opponent_id: Option<TeamId>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
