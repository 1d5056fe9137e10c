//! What spectators say at a public game.

use sea_orm::entity::prelude::*;

use crate::id::{GameId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "spectator_messages")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub number: i32,
    /// Each message and each deletion takes the game's next revision.
    pub revision: i32,
    pub user_id: UserId,
    /// This is `None` once the message is deleted.
    pub text: Option<String>,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
