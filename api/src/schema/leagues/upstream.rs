//! A league's own service, which teams come from and results go to.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use service::{
    holdings::{
        leagues::{self, upstream_key},
        upstream,
    },
    league_life::submissions,
};

use super::League;
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        cost,
        teams::Team,
    },
};

#[derive(Default)]
pub(in crate::schema) struct UpstreamMutation;

#[Object]
impl UpstreamMutation {
    /// Fetches a team with its GMs and players from the league's own service: all of it, or with UPSTREAM_FAILED none. For a commissioner, or a user whose Discord account it names as a GM.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn upstream_team_sync(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: UpstreamTeamSyncInput,
    ) -> Result<UpstreamTeamSyncPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let synced = upstream::sync_team_for(app, viewer, league, &input.upstream_id).await;
        UpstreamTeamSyncPayload::of(synced.map(Team::new))
    }

    /// For a commissioner: sets the key that the league's own service is called with. It is never shown again.
    async fn upstream_key_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: UpstreamKeySetInput,
    ) -> Result<UpstreamKeySetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let set = async {
            let league_id = parse_id(&input.league_id);
            let (league, official) = leagues::run_by(app, viewer, league_id).await?;
            upstream_key::set_key(app, official, league.id, input.key.as_deref()).await?;
            Ok(League(league))
        };
        UpstreamKeySetPayload::of(set.await)
    }

    /// For a commissioner: tries again at once to deliver the results that the service has not taken.
    async fn upstream_results_retry(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: UpstreamResultsRetryInput,
    ) -> Result<UpstreamResultsRetryPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let retried = submissions::retry_results(app, viewer, league).await;
        UpstreamResultsRetryPayload::of(retried.map(League))
    }
}

/// The team to fetch.
#[derive(InputObject)]
struct UpstreamTeamSyncInput {
    /// The league.
    league_id: ID,
    /// The team's id in the service.
    upstream_id: String,
}

/// A league's key.
#[derive(InputObject)]
struct UpstreamKeySetInput {
    /// The league.
    league_id: ID,
    /// Sent as a bearer token. Null removes it.
    #[graphql(secret)]
    key: Option<String>,
}

/// Whose results to deliver.
#[derive(InputObject)]
struct UpstreamResultsRetryInput {
    /// The league.
    league_id: ID,
}

payload! {
    /// The result of `upstreamTeamSync`.
    UpstreamTeamSyncPayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `upstreamKeySet`.
    UpstreamKeySetPayload {
        /// The league.
        league: League,
    }
}

payload! {
    /// The result of `upstreamResultsRetry`.
    UpstreamResultsRetryPayload {
        /// The league.
        league: League,
    }
}

/// How things stand with a league's own service.
#[derive(SimpleObject)]
pub(super) struct UpstreamStatus {
    /// Where it is.
    url: String,
    /// Whether a key is set.
    has_key: bool,
    /// The results that it has yet to take.
    undelivered_results: i64,
    /// Why the newest of those was not taken. Null if none has failed.
    last_error: Option<String>,
}

impl UpstreamStatus {
    pub fn new(url: &url::Url, status: submissions::Status) -> Self {
        Self {
            url: url.to_string(),
            has_key: status.has_key,
            undelivered_results: status.undelivered,
            last_error: status.last_error,
        }
    }
}
