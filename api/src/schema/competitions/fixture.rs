//! The games that a season or tournament calls for.

use async_graphql::{Context, Enum, ID, Object};
use chrono::{DateTime, Utc};
use domain::game::Ending;
use entity::fixture;
use service::league_life::competitions::{self, Settled};

use super::Competition;
use crate::{
    fault::Result,
    schema::{
        context::nullable,
        games::{Game, Score, Side},
        list::List,
        loaders::{PublicGame, find, load},
        teams::Team,
    },
};

pub(crate) struct Fixture(pub fixture::Model);

/// A game that a season or tournament calls for.
#[Object]
impl Fixture {
    /// The fixture's id.
    pub(in crate::schema) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// Its season or tournament.
    async fn competition(&self, context: &Context<'_>) -> Result<Competition> {
        let row = load(context, self.0.competition_id).await?;
        Ok(Competition::new(row))
    }

    /// Whether it is in the bracket.
    async fn is_playoff(&self) -> bool {
        self.0.is_playoff
    }

    /// Its round of the schedule, or of the bracket, from 1.
    async fn round(&self) -> i32 {
        self.0.round
    }

    /// Its number in its series, from 1.
    async fn number(&self) -> i32 {
        self.0.number
    }

    /// The home team.
    async fn home_team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.home_team_id).await?))
    }

    /// The visitors.
    async fn away_team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.away_team_id).await?))
    }

    /// When the AI starts to play for a side that is absent. Null where an imported schedule gives none.
    async fn deadline(&self) -> Option<DateTime<Utc>> {
        self.0.deadline
    }

    /// Whether its deadline passed before it had a result.
    async fn is_overdue(&self) -> bool {
        self.0.is_overdue
    }

    /// Null until both teams have played their earlier fixtures, and for a result that was imported or awarded.
    async fn game(&self, context: &Context<'_>) -> Option<Result<Game>> {
        nullable(find(context, PublicGame(self.0.game_id?)).await, Game)
    }

    /// The id of its `game`, for a link.
    async fn game_id(&self) -> Option<ID> {
        self.0.game_id.map(Into::into)
    }

    /// Who won, with any correction. Null until it has a result.
    async fn winner(&self) -> Option<Side> {
        self.0.result.map(|result| result.winner.into())
    }

    /// Whether the loser forfeited: for want of a legal deck, by a commissioner's word, or in its game.
    async fn is_forfeit(&self, context: &Context<'_>) -> Result<bool> {
        let (Some(game), Some(result)) = (self.0.game_id, self.0.result) else {
            return Ok(self.0.forfeit.is_some());
        };
        let game = find(context, PublicGame(game)).await?;
        let played = game.and_then(|game| game.play.as_ref()?.state().result());
        let Some(played) = played else {
            return Ok(false);
        };
        Ok(played.ending == Ending::Forfeit && played.winner == result.winner)
    }

    /// The runs of each side, with any correction. Null until it has a result.
    async fn score(&self) -> Option<Score> {
        self.0.result.map(|result| result.runs.into())
    }

    /// Whether a commissioner has changed its result, by `gameResultCorrect` or `fixtureResultSet`.
    async fn is_corrected(&self) -> bool {
        self.0.correction.is_some()
    }

    /// What its correction came too late to change. Empty if it came in time, or there was none.
    async fn correction_too_late_for(&self, context: &Context<'_>) -> Result<List<SettledOutcome>> {
        if self.0.correction.is_none() {
            return Ok(List::empty());
        }
        let competition = load(context, self.0.competition_id).await?;
        let unchanged = competitions::unchanged_by_correction(&competition, &self.0);
        Ok(unchanged.into_iter().map(Into::into).collect())
    }
}

/// What follows from a season's standings, and is not changed by a later correction.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "Settled")]
pub(super) enum SettledOutcome {
    /// Its teams and their seeds, once a playoff game has begun.
    Playoffs,
    /// Once they are paid.
    Prizes,
}
