//! Creating a league, and the versions of its rules.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::league_version;
use service::{
    holdings::{
        league_versions::{self, Change, Target},
        leagues,
    },
    people::roles,
};

use super::League;
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        cost,
    },
};

#[derive(Default)]
pub(in crate::schema) struct RulesMutation;

#[Object]
impl RulesMutation {
    /// For an admin: makes a league from its file. Each mistake is an error with its `line`, and its key in `field`.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn league_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueCreateInput,
    ) -> Result<LeagueCreatePayload> {
        let official = roles::require_admin(context.app(), context.signed_in()?).await?;
        let change = Change {
            source: input.source,
            ..Change::default()
        };
        let result = league_versions::apply(context.app(), official, Target::New, change).await;
        LeagueCreatePayload::of(result.map(|applied| League(applied.league)))
    }

    /// For a commissioner: makes a file the next version of the league's rules, or only checks it. Games that have begun keep theirs. Each mistake is an error with its `line`, and its key in `field`.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn league_rules_apply(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueRulesApplyInput,
    ) -> Result<LeagueRulesApplyPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let change = Change {
            source: input.source,
            base_version: input.base_version,
            is_dry_run: input.dry_run,
        };
        let league = parse_id(&input.league_id);
        let applied = league_versions::apply_as_commissioner(app, viewer, league, change);
        LeagueRulesApplyPayload::of(applied.await.map(League))
    }

    /// For a commissioner: makes an earlier file the next version of the league's rules.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn league_rules_roll_back(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueRulesRollBackInput,
    ) -> Result<LeagueRulesRollBackPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let applied = async {
            let league_id = parse_id(&input.league_id);
            let (league, official) = leagues::run_by(app, viewer, league_id).await?;
            let applied =
                league_versions::roll_back(app, official, league.id, input.version).await?;
            Ok(League(applied.league))
        };
        LeagueRulesRollBackPayload::of(applied.await)
    }
}

/// A new league.
#[derive(InputObject)]
struct LeagueCreateInput {
    /// Its rules, as a TOML file.
    source: String,
}

/// A league's new rules.
#[derive(InputObject)]
struct LeagueRulesApplyInput {
    /// The league.
    league_id: ID,
    /// The whole TOML file. One that equals the current version makes no new one.
    source: String,
    /// The version that was edited. If there is a later one, this is refused with STALE_RULES.
    base_version: Option<i32>,
    /// Reports any mistakes, and stores nothing.
    #[graphql(default)]
    dry_run: bool,
}

/// The rules to go back to.
#[derive(InputObject)]
struct LeagueRulesRollBackInput {
    /// The league.
    league_id: ID,
    /// Their version.
    version: i32,
}

payload! {
    /// The result of `leagueCreate`.
    LeagueCreatePayload {
        /// The new league.
        league: League,
    }
}

payload! {
    /// The result of `leagueRulesApply`.
    LeagueRulesApplyPayload {
        /// The league as it now stands.
        league: League,
    }
}

payload! {
    /// The result of `leagueRulesRollBack`.
    LeagueRulesRollBackPayload {
        /// The league as it now stands.
        league: League,
    }
}

/// A league's rules, as they were from some time on.
#[derive(SimpleObject)]
pub(crate) struct LeagueVersion {
    /// From 1.
    number: i32,
    /// The TOML file.
    source: String,
    /// When it was applied.
    created_at: DateTime<Utc>,
}

impl From<league_version::Model> for LeagueVersion {
    fn from(row: league_version::Model) -> Self {
        Self {
            number: row.version,
            source: row.source,
            created_at: row.created_at,
        }
    }
}
