//! The input that picks the games of a list or a total.

use async_graphql::{Context, ID, InputObject};
use chrono::{DateTime, Utc};
use service::games;

use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        games::{GameMode, GameStatus, GameVisibility},
    },
};

/// Some games. A game must meet every part that is given.
#[derive(Default, InputObject)]
pub(in crate::schema) struct GameFilter {
    /// In this league.
    league_id: Option<ID>,
    /// In this season or tournament.
    competition_id: Option<ID>,
    /// In a bracket, or in a season's schedule. Either leaves out games that were not scheduled.
    is_playoff: Option<bool>,
    /// Played by this team. The stats of both sides of such a game count: for one side, use `forTeamId` where a field has it.
    team_id: Option<ID>,
    /// Played by this team too.
    opponent_team_id: Option<ID>,
    /// With this status. Stats count only COMPLETED games.
    status: Option<GameStatus>,
    /// In this mode.
    mode: Option<GameMode>,
    /// PUBLIC gives every viewer the same answer. A private game counts only for its own managers.
    visibility: Option<GameVisibility>,
    /// Ranked, or friendly.
    is_ranked: Option<bool>,
    /// Lost on time or by leaving, or not. A concession is no forfeit.
    is_forfeit: Option<bool>,
    /// Ended at this time or later.
    from: Option<DateTime<Utc>>,
    /// Ended before this time.
    until: Option<DateTime<Utc>>,
    /// Ended in the season of this calendar year, by UTC.
    year: Option<i32>,
}

impl GameFilter {
    /// Makes the service's filter, which also leaves out the games that the viewer may not see.
    pub fn for_viewer(filter: Option<Self>, context: &Context<'_>) -> Result<games::GameFilter> {
        let given = filter.unwrap_or_default();
        let teams = given.team_id.iter().chain(&given.opponent_team_id);
        let filter = games::GameFilter {
            audience: context.viewer().into(),
            game: None,
            league: given.league_id.as_ref().map(parse_id),
            competition: given.competition_id.as_ref().map(parse_id),
            is_playoff: given.is_playoff,
            teams: teams.map(parse_id).collect(),
            status: given.status.map(Into::into),
            mode: given.mode.map(Into::into),
            visibility: given.visibility.map(Into::into),
            is_ranked: given.is_ranked,
            is_forfeit: given.is_forfeit,
            from: given.from,
            until: given.until,
            year: given.year,
        };
        // It is checked here, so that a bad filter does not fail the others in its batch.
        filter.check()?;
        Ok(filter)
    }
}
