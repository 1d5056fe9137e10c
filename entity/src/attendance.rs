//! Whether each side of a game in play is still there.

use sea_orm::entity::prelude::*;

use crate::id::{GameId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "attendance")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub team_id: TeamId,
    pub state: State,
    pub since: DateTimeUtc,
    pub return_seconds: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum State {
    /// No socket has been seen, so there is none to lose. The clock deals with such a side.
    Unseen,
    Connected,
    /// Its last socket has just closed. Nobody is told yet, since renewing a token looks the same.
    Dropped,
    /// It has made a request since it dropped, and must go on making them.
    Polling,
    Left,
    /// The coach plays its async game.
    Away,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
