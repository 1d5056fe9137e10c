//! Who runs a franchise's teams, and the steps of its year.

use async_graphql::{Context, ID, InputObject, Object};
use service::league_life::franchises::{self, claims};

use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        cost,
        leagues::League,
        teams::Team,
    },
};

#[derive(Default)]
pub(in crate::schema) struct YearMutation;

#[Object]
impl YearMutation {
    /// For its GM or a commissioner: has the computer run a franchise team, or stop. It then drafts, claims, plays and answers trades.
    async fn team_autopilot_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamAutopilotSetInput,
    ) -> Result<TeamAutopilotSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let result = franchises::set_autopilot(app, viewer, team, input.is_on).await;
        TeamAutopilotSetPayload::of(result.map(Team::new))
    }

    /// For a commissioner: adds a club to a franchise league whose draft waits to start. The computer runs it until someone takes it over.
    async fn team_add(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamAddInput,
    ) -> Result<TeamAddPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let result = franchises::add_club(
            app,
            viewer,
            league,
            &input.name,
            input.idempotency_key.as_deref(),
        )
        .await;
        TeamAddPayload::of(result.map(Team::new))
    }

    /// For a commissioner: settles every claim now, ahead of the set time.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn claims_settle(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ClaimsSettleInput,
    ) -> Result<ClaimsSettlePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let result = claims::settle_now(app, viewer, league).await;
        ClaimsSettlePayload::of(result.map(League))
    }

    /// For a commissioner: ends a franchise league's year once its season is over. Teams keep their keepers, and the next draft waits to start.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn season_roll_over(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: SeasonRollOverInput,
    ) -> Result<SeasonRollOverPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let result = franchises::roll_over(app, viewer, league, input.card_set.as_deref()).await;
        SeasonRollOverPayload::of(result.map(League))
    }
}

/// Who runs a team.
#[derive(InputObject)]
struct TeamAutopilotSetInput {
    /// The team.
    team_id: ID,
    /// True for the computer.
    is_on: bool,
}

/// A new club.
#[derive(InputObject)]
struct TeamAddInput {
    /// The league.
    league_id: ID,
    /// Up to 60 characters.
    name: String,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// Whose claims to settle.
#[derive(InputObject)]
struct ClaimsSettleInput {
    /// The league.
    league_id: ID,
}

/// The league to roll over.
#[derive(InputObject)]
struct SeasonRollOverInput {
    /// The league.
    league_id: ID,
    /// The slug of a set to move to. Players are matched by their ids, and those with no card there retire.
    card_set: Option<String>,
}

payload! {
    /// The result of `teamAutopilotSet`.
    TeamAutopilotSetPayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `teamAdd`.
    TeamAddPayload {
        /// The new team.
        team: Team,
    }
}

payload! {
    /// The result of `claimsSettle`.
    ClaimsSettlePayload {
        /// The league as it now stands.
        league: League,
    }
}

payload! {
    /// The result of `seasonRollOver`.
    SeasonRollOverPayload {
        /// The league as it now stands.
        league: League,
    }
}
