//! The games that a season or tournament calls for, with their results.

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
    /// Its place in a round of the schedule, or that of its series in a round of the bracket.
    pub slot: i32,
    /// Which game of its series this is.
    pub number: i32,
    pub home_team_id: TeamId,
    pub away_team_id: TeamId,
    pub deadline: Option<DateTimeUtc>,
    /// Whether the AI has been put in for whoever was absent at the deadline.
    pub is_overdue: bool,
    pub game_id: Option<GameId>,
    #[sea_orm(column_type = "JsonBinary")]
    pub result: Option<Outcome>,
    /// This is set if the result is a forfeit of a game that never started.
    pub forfeit: Option<Forfeit>,
    /// When it was given a result without a game. An imported result has no such time.
    pub awarded_at: Option<DateTimeUtc>,
    /// This is set once a commissioner has changed the result.
    pub correction: Option<Correction>,
}

/// When a result was last corrected, which decides what the correction could still change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Correction {
    InTime,
    /// The seeds stayed as they were.
    AfterPlayoffsBegan,
    /// The seeds and the prizes stayed as they were.
    AfterFinish,
}

/// Why a fixture was forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Forfeit {
    /// The loser had no legal deck at the deadline.
    NoDeck,
    /// Neither side had a legal deck, so the home side won.
    NoDeckOnEitherSide,
    /// A commissioner awarded the game.
    Awarded,
}

/// Who won a fixture, and by what score.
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

    /// Whether the team plays in this fixture.
    pub fn has(&self, team: TeamId) -> bool {
        self.home_team_id == team || self.away_team_id == team
    }

    pub fn winner(&self) -> Option<TeamId> {
        Some(self.teams()[self.result?.winner])
    }

    /// The result as the standings need it, if there is one.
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
