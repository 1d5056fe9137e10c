use domain::{
    competition::Played,
    game::{PerSide, Side},
};
use sea_orm::{FromJsonQueryResult, entity::prelude::*};
use serde::{Deserialize, Serialize};

use crate::id::{CompetitionId, FixtureId, GameId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "fixtures")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: FixtureId,
    pub competition_id: CompetitionId,
    pub is_playoff: bool,
    pub round: i32,
    pub slot: i32,
    pub number: i32,
    pub home_team_id: TeamId,
    pub away_team_id: TeamId,
    pub deadline: Option<DateTimeUtc>,
    pub is_overdue: bool,
    pub game_id: Option<GameId>,
    #[sea_orm(column_type = "JsonBinary")]
    pub result: Option<Outcome>,
    /// Set if the result is a forfeit of a game that never started.
    pub forfeit: Option<Forfeit>,
    /// When it was given a result without a game. An imported result has no such time.
    pub awarded_at: Option<DateTimeUtc>,
    /// Set once a commissioner has changed its result.
    pub correction: Option<Correction>,
}

/// When a result was last corrected, which decides what the correction could still change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Correction {
    InTime,
    /// The seeds stayed as they were.
    AfterPlayoffsBegan,
    /// So did the prizes.
    AfterFinish,
}

/// Why a fixture was forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Forfeit {
    /// The loser had no legal deck at the deadline.
    NoDeck,
    /// Neither side had one, so the home side won.
    NoDeckOnEitherSide,
    /// A commissioner said so.
    Awarded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult)]
pub struct Outcome {
    pub winner: Side,
    pub runs: PerSide<u16>,
}

impl Model {
    pub fn teams(&self) -> PerSide<TeamId> {
        PerSide {
            home: self.home_team_id,
            away: self.away_team_id,
        }
    }

    pub fn has(&self, team: TeamId) -> bool {
        self.home_team_id == team || self.away_team_id == team
    }

    pub fn winner(&self) -> Option<TeamId> {
        Some(self.teams()[self.result?.winner])
    }

    pub fn played(&self) -> Option<Played<TeamId>> {
        self.result.map(|Outcome { winner, runs }| Played {
            teams: self.teams(),
            runs,
            winner,
        })
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
