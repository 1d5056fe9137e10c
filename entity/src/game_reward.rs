use domain::progression::Shortfall;
use sea_orm::{Condition, entity::prelude::*};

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
    pub gauntlet_coins: i32,
    #[sea_orm(column_type = "JsonBinary")]
    pub shortfall: Option<StoredShortfall>,
    pub is_paid_without_xp: bool,
}

crate::json_column!(StoredShortfall(Shortfall));

/// The rows of games that paid their team, and so count towards its daily limit and `games_required`.
pub fn was_paid() -> Condition {
    Condition::any()
        .add(Column::Xp.gt(0))
        .add(Column::IsPaidWithoutXp.eq(true))
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
