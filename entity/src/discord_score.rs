//! The message that shows each game in its league's Discord channel of scores.

use sea_orm::entity::prelude::*;

use crate::id::{GameId, LeagueId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "discord_scores")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    pub league_id: LeagueId,
    /// The Discord ids of its channel and of the message. They are `None` until it is posted.
    pub channel: Option<String>,
    pub message: Option<String>,
    pub content: String,
    /// The version of the game that it shows.
    pub version: i32,
    /// How often the game's result has been recorded or corrected.
    pub results: i32,
    /// Whether it needs no further edit.
    pub is_settled: bool,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
