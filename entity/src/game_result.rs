use domain::game::{PerSide, Side};
use sea_orm::entity::prelude::*;

use crate::id::GameId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "game_results")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    pub is_home_win: bool,
    pub home_runs: i32,
    pub away_runs: i32,
    pub corrections: i32,
}

impl Model {
    pub fn new(game_id: GameId, winner: Side, score: PerSide<u16>) -> Self {
        let is_home_win = winner == Side::Home;
        Self {
            game_id,
            is_home_win,
            home_runs: score.home.into(),
            away_runs: score.away.into(),
            corrections: 0,
        }
    }

    pub fn winner(&self) -> Side {
        if self.is_home_win {
            Side::Home
        } else {
            Side::Away
        }
    }

    pub fn score(&self) -> PerSide<u16> {
        PerSide {
            home: self.home_runs as u16,
            away: self.away_runs as u16,
        }
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
