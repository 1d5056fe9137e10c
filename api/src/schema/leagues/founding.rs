//! Founding a league, its link, and its commissioners.

use async_graphql::{Context, Enum, ID, InputObject, Object};
use service::{
    holdings::{
        league_versions::form,
        membership::{
            commissioners::{self, RoleChange},
            links::{self, LinkChange},
        },
    },
    league_life::founding::{self, NewLeague},
};

use super::{
    League,
    settings::{LeagueSettingGroup, LeagueSettingInput, typed},
};
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, nullable, parse_id},
        cost,
        list::List,
    },
};

#[derive(Default)]
pub(in crate::schema) struct FoundingQuery;

#[Object]
impl FoundingQuery {
    /// The settings that a new league would have, each with its explanation, for a form.
    #[graphql(complexity = "cost::search(cost::list(child_complexity))")]
    async fn league_settings(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Its kind.")] kind: LeagueKind,
        #[graphql(
            desc = "Where its teams come from.",
            default_with = "LeagueStart::NewTeams"
        )]
        start: LeagueStart,
        #[graphql(desc = "How many teams it starts with.")] teams: Option<i32>,
    ) -> Result<List<LeagueSettingGroup>> {
        let rules = founding::usual_rules(kind.into(), start.into(), teams)?;
        LeagueSettingGroup::list(context, &rules, None).await
    }

    /// The league whose link has this code. Null if none has.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn league_by_code(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What follows `#code=` in the link.")] code: String,
    ) -> Option<Result<League>> {
        nullable(links::league_of(context.app(), &code).await, League)
    }
}

#[derive(Default)]
pub(in crate::schema) struct FoundingMutation;

#[Object]
impl FoundingMutation {
    /// Founds a league, with the viewer as its commissioner and a link to join by. A mistake in a setting has `settings` and its key in `field`.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn league_found(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueFoundInput,
    ) -> Result<LeagueFoundPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let new = NewLeague {
            name: input.name,
            kind: input.kind.into(),
            start: input.start.into(),
            teams: input.teams,
            divisions: input.divisions,
            team_name: input.team_name,
            settings: typed(input.settings),
        };
        let result = founding::found(app, viewer, new, input.idempotency_key.as_deref()).await;
        LeagueFoundPayload::of(result.map(League))
    }

    /// For a commissioner: changes some settings, which makes the next version of the league's rules. The rest of its file stays as it is.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn league_settings_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueSettingsSetInput,
    ) -> Result<LeagueSettingsSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let settings = typed(input.settings);
        let result = form::set(app, viewer, league, &settings, input.base_version).await;
        LeagueSettingsSetPayload::of(result.map(League))
    }

    /// For a commissioner: makes a new link to join by, or withdraws the link. The old one stops working.
    async fn league_link_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueLinkSetInput,
    ) -> Result<LeagueLinkSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let change = if input.withdraw {
            LinkChange::Withdraw
        } else {
            LinkChange::Renew
        };
        let result = links::change(app, viewer, league, change).await;
        LeagueLinkSetPayload::of(result.map(League))
    }

    /// For a commissioner: names a member as another commissioner, or removes one.
    async fn league_commissioner_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueCommissionerSetInput,
    ) -> Result<LeagueCommissionerSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let change = if input.is_commissioner {
            RoleChange::Name
        } else {
            RoleChange::Remove
        };
        let result = commissioners::change(app, viewer, league, &input.username, change).await;
        LeagueCommissionerSetPayload::of(result.map(League))
    }
}

/// A new league.
#[derive(InputObject)]
struct LeagueFoundInput {
    /// Up to 60 characters.
    name: String,
    /// How its teams come by their players.
    kind: LeagueKind,
    /// Where its teams come from.
    #[graphql(default_with = "LeagueStart::NewTeams")]
    start: LeagueStart,
    /// For a franchise with NEW_TEAMS: 2 to 32, of which the computer runs all but the founder's. 16 if left out.
    teams: Option<i32>,
    /// Up to 8, with at least two teams in each. One for every four teams if left out, and at most four. Real clubs keep their real ones where those are known.
    divisions: Option<i32>,
    /// The name of the founder's team. With REAL_CLUBS, one of `CardSet.clubs`.
    team_name: Option<String>,
    /// Any settings that differ from `leagueSettings`.
    #[graphql(default)]
    settings: Vec<LeagueSettingInput>,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// Changes to settings.
#[derive(InputObject)]
struct LeagueSettingsSetInput {
    /// The league.
    league_id: ID,
    /// The settings to change.
    settings: Vec<LeagueSettingInput>,
    /// The version that was edited. If there is a later one, this is refused with STALE_RULES.
    base_version: Option<i32>,
}

/// A change of link.
#[derive(InputObject)]
struct LeagueLinkSetInput {
    /// The league.
    league_id: ID,
    /// Leaves the league with no link.
    #[graphql(default)]
    withdraw: bool,
}

/// A change of commissioners.
#[derive(InputObject)]
struct LeagueCommissionerSetInput {
    /// The league.
    league_id: ID,
    /// The user.
    username: String,
    /// False removes them.
    is_commissioner: bool,
}

/// How a league's teams come by their players.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::league::LeagueKind")]
pub(super) enum LeagueKind {
    /// From packs, with any number of copies of a player.
    Collecting,
    /// From a draft, with one owner for each player.
    Franchise,
}

/// Where a new league's teams come from.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "founding::Start")]
enum LeagueStart {
    /// The founder has a team. In a franchise, the computer has the rest, and a draft waits.
    NewTeams,
    /// In a franchise, each club of the card set has its own players, and there is no cap or first draft.
    RealClubs,
    /// There are no teams until `leagueImport` brings them. The founder may then take one by `leagueJoin`.
    Sheets,
}

payload! {
    /// The result of `leagueFound`.
    LeagueFoundPayload {
        /// The new league.
        league: League,
    }
}

payload! {
    /// The result of `leagueSettingsSet`.
    LeagueSettingsSetPayload {
        /// The league as it now stands.
        league: League,
    }
}

payload! {
    /// The result of `leagueLinkSet`.
    LeagueLinkSetPayload {
        /// The league as it now stands.
        league: League,
    }
}

payload! {
    /// The result of `leagueCommissionerSet`.
    LeagueCommissionerSetPayload {
        /// The league as it now stands.
        league: League,
    }
}
