//! A result that the league's own service has yet to take.

use sea_orm::entity::prelude::*;

use crate::id::{GameId, LeagueId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "submissions")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    pub league_id: LeagueId,
    /// How often the result had been corrected when it was queued.
    pub corrections: i32,
    pub tries: i32,
    /// `None` once it has been given up.
    pub next_try_at: Option<DateTimeUtc>,
    pub last_error: Option<String>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
