//! Selected results that a side has asked a commissioner to rule on.

use sea_orm::entity::prelude::*;

use crate::id::{DisputeId, GameId, LeagueId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "disputes")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: DisputeId,
    pub league_id: LeagueId,
    pub game_id: GameId,
    /// The number of the disputed event in its game.
    pub sequence: i32,
    pub team_id: TeamId,
    /// The cards, the dice and the choice in words, since a commissioner cannot see a private game.
    pub play: String,
    pub reason: String,
    pub status: Status,
    pub ruling: Option<String>,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Open,
    Upheld,
    Dismissed,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
