use std::fmt;

use domain::{
    clock::GameClock,
    dice::Nonce,
    game::{PerSide, State},
};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::id::{DeckId, GameId, LeagueId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "games")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: GameId,
    pub league_id: LeagueId,
    pub league_version: i32,
    pub mode: Mode,
    pub visibility: Visibility,
    pub status: Status,
    pub home_team_id: TeamId,
    pub away_team_id: Option<TeamId>,
    pub seed: SecretSeed,
    pub format: i16,
    #[sea_orm(column_type = "JsonBinary")]
    pub seats: Seats,
    #[sea_orm(column_type = "JsonBinary")]
    pub clock: Option<StoredClock>,
    #[sea_orm(column_type = "JsonBinary")]
    pub state: Option<StoredState>,
    pub version: i32,
    pub sequence: i32,
    pub decision: i32,
    pub deadline: Option<DateTimeUtc>,
    pub check_at: Option<DateTimeUtc>,
    pub created_at: DateTimeUtc,
    pub started_at: Option<DateTimeUtc>,
    pub ended_at: Option<DateTimeUtc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Mode {
    Live,
    Async,
    VsAi,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Visibility {
    Public,
    Private,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Pending,
    Active,
    Completed,
    Abandoned,
}

/// What a side brings to the game before the first die.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// `None` for the computer, and for a side that has not accepted.
    pub deck: Option<DeckId>,
    pub is_ready: bool,
    pub nonce: Nonce,
}

crate::json_column!(Seats(PerSide<Seat>));
crate::json_column!(StoredClock(GameClock));
crate::json_column!(StoredState(State));

/// Hidden from `Debug`, so that logging a row cannot give the dice away.
#[derive(Clone, PartialEq, Eq, DeriveValueType)]
pub struct SecretSeed(pub Vec<u8>);

impl fmt::Debug for SecretSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretSeed(..)")
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
