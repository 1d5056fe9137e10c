//! Whose stats a field gives, and over which lines.

use async_graphql::{Context, ID};
use domain::scoring::Split;
use entity::id::LeagueId;
use service::league_life::stats::{Group, Scope};
use uuid::Uuid;

use super::{GameFilter, SplitStats, StatSplit, Stats};
use crate::{
    fault::Result,
    schema::{
        context::parse_id,
        list::List,
        loaders::{SplitsOf, StatsOf, find},
    },
};

/// A card, template, team or league, in some games.
#[derive(Clone)]
pub(in crate::schema) struct Subject {
    pub key: StatsOf,
    /// The league that the games are from, if they are one league's.
    league: Option<LeagueId>,
}

impl Subject {
    pub fn new(group: Group, id: Uuid, scope: Scope) -> Self {
        Self {
            league: scope.games.league,
            key: StatsOf { group, id, scope },
        }
    }

    /// Takes the games that the filter admits and the viewer may see.
    pub fn for_viewer(
        context: &Context<'_>,
        group: Group,
        id: Uuid,
        filter: Option<GameFilter>,
    ) -> Result<Self> {
        Ok(Self::new(
            group,
            id,
            GameFilter::for_viewer(filter, context)?.into(),
        ))
    }

    /// Notes that all its games are in this league.
    pub fn of_league(self, league: LeagueId) -> Self {
        Self {
            league: Some(league),
            ..self
        }
    }

    pub fn for_team(mut self, team: Option<ID>) -> Self {
        self.key.scope.for_team = team.as_ref().map(parse_id);
        self
    }

    pub async fn stats(&self, context: &Context<'_>, split: Option<StatSplit>) -> Result<Stats> {
        let sums = match split {
            None => find(context, self.key.clone()).await?,
            Some(split) => {
                let splits = find(context, SplitsOf(self.key.clone())).await?;
                splits.and_then(|splits| splits.get(&split.into()).copied())
            }
        };
        Ok(Stats::new(
            sums.unwrap_or_default(),
            &self.key.scope,
            self.league,
        ))
    }

    pub async fn splits(&self, context: &Context<'_>) -> Result<List<SplitStats>> {
        let splits = find(context, SplitsOf(self.key.clone()))
            .await?
            .unwrap_or_default();
        let line = |split: Split| SplitStats {
            split: split.into(),
            stats: Stats::new(
                splits.get(&split).copied().unwrap_or_default(),
                &self.key.scope,
                self.league,
            ),
        };
        Ok(Split::all().map(line).collect())
    }
}
