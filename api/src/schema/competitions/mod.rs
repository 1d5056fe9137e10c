//! Seasons and tournaments.

mod competition;
mod fixture;
mod history;
mod mutation;
mod seasons;
mod tables;
mod terms;

use async_graphql::{Context, ID, Object};
pub(super) use competition::Competition;
use competition::{CompetitionKind, CompetitionStatus};
use entity::id::CompetitionId;
pub(super) use fixture::Fixture;
use futures_util::{Stream, TryStreamExt};
pub(super) use history::TeamSeason;
pub(super) use mutation::CompetitionMutation;
pub(super) use seasons::SeasonMutation;
use service::{
    holdings::leagues::League,
    league_life::competitions::{self, CompetitionList},
};
pub(super) use tables::Standing;

use super::{
    connection::Connection,
    context::{RequestContext, nullable, parse_id},
    cost,
    gauntlets::GauntletRules,
    loaders::find,
};
use crate::fault::{Fault, Result};

#[derive(Default)]
pub(super) struct CompetitionQuery;

#[Object]
impl CompetitionQuery {
    /// The season or tournament with this id, or null if there is none.
    async fn competition(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Its id.")] id: ID,
    ) -> Option<Result<Competition>> {
        let found = find(context, parse_id::<CompetitionId>(&id)).await;
        nullable(found, Competition::new)
    }
}

/// These fields are flattened into `League`.
pub(super) struct LeagueCompetitions<'a>(pub &'a League);

#[Object]
impl LeagueCompetitions<'_> {
    /// Its seasons and tournaments, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn competitions(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only those of this kind.")] kind: Option<CompetitionKind>,
        #[graphql(desc = "Only those with this status.")] status: Option<CompetitionStatus>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Competition>> {
        let list = CompetitionList {
            league: self.0.id,
            kind: kind.map(Into::into),
            status: status.map(Into::into),
        };
        page_of!(context, list, Competition::new, first, after).await
    }

    /// Its all-time records, from the seasons that have ended.
    #[graphql(complexity = "cost::fixtures(child_complexity)")]
    async fn records(&self, context: &Context<'_>) -> Result<history::LeagueRecords> {
        Ok(competitions::history::records(context.app(), self.0.id)
            .await?
            .into())
    }

    /// The terms of a gauntlet that starts now. Null if it has none.
    async fn gauntlet_rules(&self) -> Option<GauntletRules> {
        let rules = &self.0.rules;
        rules.gauntlet.enabled.then(|| GauntletRules::of(rules))
    }
}

#[derive(Default)]
pub(super) struct CompetitionSubscription;

#[async_graphql::Subscription]
impl CompetitionSubscription {
    /// A season or tournament as it stands, and again whenever its fixtures, standings or bracket change. It needs no login.
    async fn competition_updated(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Its id.")] competition_id: ID,
    ) -> Result<impl Stream<Item = Result<Competition>> + use<>> {
        let changes = competitions::follow(context.app(), parse_id(&competition_id)).await?;
        Ok(changes.map_ok(Competition::new).map_err(Fault::from))
    }
}
