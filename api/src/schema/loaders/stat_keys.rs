//! The stats that can be looked up in batches. Those that ask about the same games share a statement.

use std::{collections::HashMap, sync::Arc};

use domain::progression::Career;
use entity::id::{CardId, TeamId};
use service::{
    App,
    games::{Audience, GameFilter},
    league_life::{
        progression,
        stats::{self, Group, Scope},
    },
};
use uuid::Uuid;

use super::{Found, Key, grouped};

/// Asks for the totals of a card, template, team or league over some lines.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::schema) struct StatsOf {
    pub group: Group,
    pub id: Uuid,
    pub scope: Scope,
}

impl StatsOf {
    /// The ids that are asked about in each group and scope.
    fn batches<'a>(keys: impl Iterator<Item = &'a Self>) -> HashMap<(Group, &'a Scope), Vec<Uuid>> {
        grouped(&[], keys.map(|key| ((key.group, &key.scope), key.id)))
    }

    fn new(group: Group, id: Uuid, scope: &Scope) -> Self {
        Self {
            group,
            id,
            scope: scope.clone(),
        }
    }
}

impl Key for StatsOf {
    type Value = stats::Stats;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let mut found = HashMap::new();
        for ((group, scope), ids) in Self::batches(keys.iter()) {
            for (id, stats) in stats::stats_in(app, group, &ids, scope).await? {
                found.insert(Self::new(group, id, scope), stats);
            }
        }
        Ok(found)
    }
}

/// Asks for the same totals in each split.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::schema) struct SplitsOf(pub StatsOf);

impl Key for SplitsOf {
    type Value = Arc<stats::Splits>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let mut found = HashMap::new();
        for ((group, scope), ids) in StatsOf::batches(keys.iter().map(|key| &key.0)) {
            for (id, splits) in stats::splits(app, group, &ids, scope).await? {
                found.insert(Self(StatsOf::new(group, id, scope)), splits.into());
            }
        }
        Ok(found)
    }
}

/// Asks for the teams that the same lines were made for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::schema) struct TeamsPlayedFor(pub StatsOf);

impl Key for TeamsPlayedFor {
    type Value = Vec<TeamId>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let mut found = HashMap::new();
        for ((group, scope), ids) in StatsOf::batches(keys.iter().map(|key| &key.0)) {
            for (id, teams) in stats::teams_played_for(app, group, &ids, scope).await? {
                found.insert(Self(StatsOf::new(group, id, scope)), teams);
            }
        }
        Ok(found)
    }
}

/// Asks for a team's wins and losses over some games.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::schema) struct RecordOf {
    pub team: Uuid,
    pub filter: GameFilter,
}

impl Key for RecordOf {
    type Value = stats::Record;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let mut found = HashMap::new();
        let by_filter = keys.iter().map(|key| (&key.filter, key.team));
        for (filter, teams) in grouped(&[], by_filter) {
            for (team, record) in stats::records(app, &teams, filter).await? {
                let filter = filter.clone();
                found.insert(Self { team, filter }, record);
            }
        }
        Ok(found)
    }
}

/// Asks for a card's career, over the games that some viewers may see.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::schema) struct CareerOf(pub CardId, pub Audience);

impl Key for CareerOf {
    type Value = Career;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let mut found = HashMap::new();
        let by_audience = keys.iter().map(|key| (&key.1, key.0));
        for (audience, cards) in grouped(&[], by_audience) {
            for (card, career) in progression::careers_for(app, &cards, audience).await? {
                found.insert(Self(card, audience.clone()), career);
            }
        }
        Ok(found)
    }
}
