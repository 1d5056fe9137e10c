//! A game's row: who plays, on what terms, and where it stands.

use std::fmt;

use domain::{
    clock::{AbsenceRules, GameClock},
    competition::OwnRules,
    deck::LineupEntry,
    dice::Nonce,
    game::{PerSide, State, Undo},
    manager::Level,
    orders::StandingOrders,
};
use sea_orm::{FromJsonQueryResult, entity::prelude::*};
use serde::{Deserialize, Serialize};

use crate::id::{CardId, DeckId, FixtureId, GameId, GauntletId, LeagueId, TeamId, UserId};

/// From format 2 on, `seats`, `clock`, `state` and `undo` are stored in `snapshot`.
///
/// They are blank in a row that comes straight from the table. `service::games` fills them in.
#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "games")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: GameId,
    pub league_id: LeagueId,
    /// The version of the league's rules that it is played under.
    pub league_version: i32,
    pub mode: Mode,
    pub visibility: Visibility,
    pub status: Status,
    pub home_team_id: TeamId,
    /// It is `None` for the computer's side, and for an open seat.
    pub away_team_id: Option<TeamId>,
    pub seed: SecretSeed,
    /// The number of the format in which the seats, clock, state and undo are stored.
    pub format: i16,
    #[sea_orm(column_type = "Json")]
    pub seats: Seats,
    #[sea_orm(column_type = "Json")]
    pub clock: Option<StoredClock>,
    #[sea_orm(column_type = "Json")]
    pub state: Option<StoredState>,
    /// Every write checks it and adds one.
    pub version: i32,
    /// The number of the last event.
    pub sequence: i32,
    /// The number of the pending decision.
    pub decision: i32,
    pub deadline: Option<DateTimeUtc>,
    /// When the game's one pending deadline check runs.
    pub check_at: Option<DateTimeUtc>,
    pub created_at: DateTimeUtc,
    pub started_at: Option<DateTimeUtc>,
    pub ended_at: Option<DateTimeUtc>,
    #[sea_orm(column_type = "JsonBinary")]
    pub terms: Terms,
    pub is_ranked: bool,
    /// Whoever has it may see a private game, and take its open seat.
    pub share_code: Option<String>,
    pub rematch_of: Option<GameId>,
    #[sea_orm(column_type = "Json")]
    pub undo: Option<StoredUndo>,
    /// Whether the side to decide has been told that its time is running out.
    pub is_warned: bool,
    /// The teams that must act next.
    pub waits_for: Vec<Uuid>,
    pub is_paused: bool,
    pub is_archived: bool,
    /// Bytes that only the service's storage module reads.
    pub snapshot: Option<Vec<u8>>,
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
    /// It is `None` for the computer, and for a side that has not accepted.
    pub deck: Option<DeckId>,
    /// This and `starting_pitcher` replace the deck's own. Both are cleared at the start.
    pub lineup: Option<Vec<LineupEntry<CardId>>>,
    pub starting_pitcher: Option<CardId>,
    pub is_ready: bool,
    /// When the side last said that it was ready, in a scheduled game's lobby.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready_at: Option<DateTimeUtc>,
    pub nonce: Nonce,
    pub orders: StandingOrders,
    /// Who gave the orders. What the coach decides under them counts as their play.
    pub manager: Option<UserId>,
    /// How many times in a row the side's time has run out.
    pub expiries: u8,
    /// How many answers the side has taken back.
    pub undos: u8,
    /// The sequence of the last answer by a manager.
    pub last_answer: i32,
}

/// What is fixed when a game is made.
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
    /// Whether the AI played all of it, for two sides that are the computer's or had agreed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_simulated: bool,
    /// What its season or tournament has in place of the league's rules.
    #[serde(skip_serializing_if = "OwnRules::is_empty")]
    pub own_rules: OwnRules,
}

/// How to take the last answer back, with the clock as it was before that answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult)]
pub struct StoredUndo {
    pub undo: Undo,
    pub clock: Option<GameClock>,
    /// How long before the game's deadline the old one was. Kept so, it moves with that after an outage.
    pub earlier_by_ms: i64,
    pub was_warned: bool,
}

impl StoredUndo {
    /// The deadline of the decision that it brings back.
    pub fn deadline(&self, game_deadline: Option<DateTimeUtc>) -> Option<DateTimeUtc> {
        DateTimeUtc::from_timestamp_millis(game_deadline?.timestamp_millis() - self.earlier_by_ms)
    }
}

/// Both sides' seats. The column holds JSON's `null` when they are in the snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult)]
#[serde(from = "Option<PerSide<Seat>>")]
pub struct Seats(pub PerSide<Seat>);

impl From<Option<PerSide<Seat>>> for Seats {
    fn from(seats: Option<PerSide<Seat>>) -> Self {
        Self(seats.unwrap_or_default())
    }
}

crate::json_column!(StoredClock(GameClock));
crate::json_column!(StoredState(State));

/// The seed of a game's dice. It is hidden from `Debug`, so that logging a row cannot give the dice away.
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
