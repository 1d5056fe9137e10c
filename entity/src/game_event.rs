//! One numbered event of a game.
//!
//! The table holds only events in format 1. `service::games::events` gives those of every format as this `Model`.

use domain::game::Event;
use sea_orm::entity::prelude::*;

use crate::id::{GameId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "game_events")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub sequence: i32,
    pub format: i16,
    /// The name of the event's variant, such as `dice_rolled`.
    pub kind: String,
    #[sea_orm(column_type = "Json")]
    pub event: StoredEvent,
    /// The number of the decision that it answers, if it is an answer.
    pub decision: Option<i32>,
    /// The manager who gave the answer, or whose orders did.
    pub user_id: Option<UserId>,
    pub created_at: DateTimeUtc,
}

crate::json_column!(StoredEvent(Event));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
