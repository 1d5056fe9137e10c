//! What can be looked up in batches of a franchise league, and of a team's profile.

use std::sync::Arc;

use entity::{
    draft, draft_pick,
    id::{DraftId, LeagueId, PickId, TeamId},
    player_claim, team_profile,
};
use service::{
    App,
    holdings::{
        rosters::{self, Roster, Year, picks},
        teams::profiles,
    },
    league_life::{drafts, franchises::claims},
};

use super::{
    Found, Key,
    keys::{grouped, ids, keyed},
};

impl Key for DraftId {
    type Value = draft::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(drafts::by_ids(app, ids).await?, |row| row.id))
    }
}

impl Key for PickId {
    type Value = draft_pick::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(picks::by_ids(app, ids).await?, |row| row.id))
    }
}

/// Asks for a league's present year, if it is a franchise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct YearOf(pub LeagueId);

impl Key for YearOf {
    type Value = Year;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let years = rosters::years(app, &ids(keys, |key| key.0)).await?;
        Ok(keyed(years, |year| Self(year.row.league_id)))
    }
}

/// Asks for a team's profile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct ProfileOf(pub TeamId);

impl Key for ProfileOf {
    type Value = team_profile::Model;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let profiles = profiles::of_teams(app, &ids(keys, |key| key.0)).await?;
        Ok(keyed(profiles.into_values(), |profile| {
            Self(profile.team_id)
        }))
    }
}

/// Asks for a franchise team's roster.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct RosterOf(pub TeamId);

impl Key for RosterOf {
    type Value = Arc<Roster>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let rosters = rosters::of_teams(app, &ids(keys, |key| key.0)).await?;
        Ok(keyed(rosters.into_iter().map(Arc::new), |roster| {
            Self(roster.team)
        }))
    }
}

/// Asks for the picks that a team has yet to use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct PicksOf(pub TeamId);

impl Key for PicksOf {
    type Value = Vec<draft_pick::Model>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let picks = picks::unused(app, &ids(keys, |key| key.0)).await?;
        Ok(grouped(
            keys,
            picks.into_iter().map(|pick| (Self(pick.team_id), pick)),
        ))
    }
}

/// Asks for a team's claims.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct ClaimsOf(pub TeamId);

impl Key for ClaimsOf {
    type Value = Vec<player_claim::Model>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let claims = claims::of_teams(app, &ids(keys, |key| key.0)).await?;
        Ok(grouped(
            keys,
            claims.into_iter().map(|claim| (Self(claim.team_id), claim)),
        ))
    }
}
