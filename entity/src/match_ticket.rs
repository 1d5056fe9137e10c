//! Teams' requests to be matched with an opponent.

use sea_orm::entity::prelude::*;

use crate::{
    game::Mode,
    id::{DeckId, GameId, LeagueId, TeamId, TicketId, UserId},
};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "match_tickets")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: TicketId,
    pub league_id: LeagueId,
    pub team_id: TeamId,
    pub user_id: UserId,
    pub deck_id: DeckId,
    pub mode: Mode,
    pub is_ranked: bool,
    pub status: Status,
    pub game_id: Option<GameId>,
    pub connection: Connection,
    pub created_at: DateTimeUtc,
    pub expires_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Matched,
    Left,
    Expired,
    InvalidDeck,
    LiveGameStarted,
}

/// Whether the ticket's user has a socket open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Connection {
    Unseen,
    Connected,
    Dropped,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
