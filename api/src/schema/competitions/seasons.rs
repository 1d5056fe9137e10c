//! Opening a whole league's season, and simulating games.

use async_graphql::{Context, Enum, ID, InputObject, Object};
use service::league_life::competitions::{self, SeasonOpening};

use super::Competition;
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        cost,
    },
};

#[derive(Default)]
pub(in crate::schema) struct SeasonMutation;

#[Object]
impl SeasonMutation {
    /// For a commissioner: starts a season of all the league's teams, in their divisions, laid out by the league's rules.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn season_open(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: SeasonOpenInput,
    ) -> Result<SeasonOpenPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let opening = SeasonOpening {
            league: parse_id(&input.league_id),
            name: input.name,
            games_a_team: input.games_a_team,
            playoff_teams: input.playoff_teams,
            prizes: input.prizes,
        };
        let result =
            competitions::open_season(app, viewer, opening, input.idempotency_key.as_deref()).await;
        SeasonOpenPayload::of(result.map(Competition::new))
    }

    /// Agrees that the AI may play the games of the viewer's team so far, in place of any earlier request. It answers at once, and jobs play each game whose sides are both the computer's or have agreed. A commissioner with no team may ask too.
    async fn season_simulate(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: SeasonSimulateInput,
    ) -> Result<SeasonSimulatePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let competition = parse_id(&input.competition_id);
        let result =
            competitions::request_simulation(app, viewer, competition, Some(input.until.into()))
                .await;
        SeasonSimulatePayload::of(result.map(Competition::new))
    }

    /// Takes back the viewer's `seasonSimulate`. Games that have been played stand.
    async fn season_simulation_stop(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: SeasonSimulationStopInput,
    ) -> Result<SeasonSimulationStopPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let competition = parse_id(&input.competition_id);
        let result = competitions::request_simulation(app, viewer, competition, None).await;
        SeasonSimulationStopPayload::of(result.map(Competition::new))
    }
}

/// A league's next season.
#[derive(InputObject)]
struct SeasonOpenInput {
    /// The league.
    league_id: ID,
    /// Such as `Season 2` if left out.
    name: Option<String>,
    /// From 1 to 300. As the league's rules say if left out.
    games_a_team: Option<i32>,
    /// With 0, the standings name the champion. As the league's rules say if left out.
    playoff_teams: Option<i32>,
    /// Coins, by place, the champion's first.
    #[graphql(default)]
    prizes: Vec<i32>,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// How far to simulate.
#[derive(InputObject)]
struct SeasonSimulateInput {
    /// The season or tournament.
    competition_id: ID,
    /// Where to stop.
    until: SimulateUntil,
}

/// What to stop.
#[derive(InputObject)]
struct SeasonSimulationStopInput {
    /// The season or tournament.
    competition_id: ID,
}

/// Where a simulation stops.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "competitions::SimulateUntil")]
enum SimulateUntil {
    /// After the team's present game, so that its next one is up.
    NextGame,
    /// At the end of that game's week, or of its playoff round.
    Week,
    /// At the end of the schedule.
    Playoffs,
    /// When there is a champion.
    End,
}

payload! {
    /// The result of `seasonOpen`.
    SeasonOpenPayload {
        /// The season.
        competition: Competition,
    }
}

payload! {
    /// The result of `seasonSimulate`.
    SeasonSimulatePayload {
        /// The season or tournament.
        competition: Competition,
    }
}

payload! {
    /// The result of `seasonSimulationStop`.
    SeasonSimulationStopPayload {
        /// The season or tournament.
        competition: Competition,
    }
}
