use std::fmt;

use domain::{
    clock::{AbsenceRules, GameClock},
    deck::LineupEntry,
    dice::Nonce,
    game::{PerSide, State, Undo},
    manager::Level,
    orders::StandingOrders,
};
use sea_orm::{FromJsonQueryResult, entity::prelude::*};
use serde::{Deserialize, Serialize};

use crate::id::{CardId, DeckId, FixtureId, GameId, GauntletId, LeagueId, TeamId, UserId};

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
    #[sea_orm(column_type = "Json")]
    pub seats: Seats,
    #[sea_orm(column_type = "Json")]
    pub clock: Option<StoredClock>,
    #[sea_orm(column_type = "Json")]
    pub state: Option<StoredState>,
    pub version: i32,
    pub sequence: i32,
    pub decision: i32,
    pub deadline: Option<DateTimeUtc>,
    pub check_at: Option<DateTimeUtc>,
    pub created_at: DateTimeUtc,
    pub started_at: Option<DateTimeUtc>,
    pub ended_at: Option<DateTimeUtc>,
    #[sea_orm(column_type = "JsonBinary")]
    pub terms: Terms,
    pub is_ranked: bool,
    pub share_code: Option<String>,
    pub rematch_of: Option<GameId>,
    #[sea_orm(column_type = "Json")]
    pub undo: Option<StoredUndo>,
    pub is_warned: bool,
    pub waits_for: Vec<Uuid>,
    pub is_paused: bool,
    pub is_archived: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Mode {
    Live,
    Async,
    VsAi,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Visibility {
    Public,
    Private,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Pending,
    Active,
    Completed,
    Abandoned,
}

/// A side's part in a game, off the field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    /// `None` for the computer, and for a side that has not accepted.
    pub deck: Option<DeckId>,
    /// In place of the deck's own. Both are cleared at the start.
    pub lineup: Option<Vec<LineupEntry<CardId>>>,
    pub starting_pitcher: Option<CardId>,
    pub is_ready: bool,
    /// When it last said so, in a scheduled game's lobby.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready_at: Option<DateTimeUtc>,
    pub nonce: Nonce,
    pub orders: StandingOrders,
    /// Who gave the orders. What the coach decides under them counts as their play.
    pub manager: Option<UserId>,
    /// In a row.
    pub expiries: u8,
    pub undos: u8,
    /// The sequence of the last answer by a manager.
    pub last_answer: i32,
}

/// Fixed when a game is made.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult,
)]
#[serde(default)]
pub struct Terms {
    pub absence: AbsenceRules,
    pub hides_advice: bool,
    pub level: Level,
    /// Whether any team could accept it.
    pub was_open: bool,
    /// The place in a season or tournament that it was made for.
    pub fixture: Option<FixtureId>,
    pub gauntlet: Option<GauntletId>,
    pub has_pots: bool,
    /// Whether matchmaking made it.
    pub is_matched: bool,
}

/// With the clock as it was before the answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult)]
pub struct StoredUndo {
    pub undo: Undo,
    pub clock: Option<GameClock>,
    /// Than the game's deadline, so that it moves with that after an outage.
    pub earlier_by_ms: i64,
    pub was_warned: bool,
}

impl StoredUndo {
    /// Of the decision that it brings back.
    pub fn deadline(&self, games: Option<DateTimeUtc>) -> Option<DateTimeUtc> {
        DateTimeUtc::from_timestamp_millis(games?.timestamp_millis() - self.earlier_by_ms)
    }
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
