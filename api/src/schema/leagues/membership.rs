//! Joining and leaving a league, and invitations to it.

use async_graphql::{Context, Enum, ID, InputObject, Object};
use service::holdings::{
    leagues,
    membership::{self, Invitation},
};

use super::League;
use crate::{
    fault::Result,
    schema::{
        accounts::User,
        connection::Connection,
        context::{RequestContext, nullable, parse_id},
        cost,
        list::List,
        loaders::load_own_teams,
        teams::Team,
    },
};

/// These fields are flattened into `League`.
pub(super) struct LeagueMembership<'a>(pub &'a leagues::League);

#[Object]
impl LeagueMembership<'_> {
    /// Who may join it.
    async fn admission(&self) -> Admission {
        self.0.rules.membership.admission.into()
    }

    /// Whether a user needs a Discord account to join it.
    async fn requires_discord(&self) -> bool {
        self.0.rules.membership.requires_discord
    }

    /// The viewer's team in it, or their oldest if they have several. Null if they have none.
    async fn viewer_team(&self, context: &Context<'_>) -> Result<Option<Team>> {
        let Some(viewer) = context.viewer() else {
            return Ok(None);
        };
        let teams = load_own_teams(context, viewer.user).await?;
        Ok(teams
            .into_iter()
            .find(|team| team.league_id == self.0.id)
            .map(Team::managed))
    }

    /// Its own commissioners, by username. Admins have the same powers, and are not listed.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn commissioners(&self, context: &Context<'_>) -> Result<List<User>> {
        let users = membership::commissioners::of_league(context.app(), self.0.id).await?;
        Ok(users.into_iter().map(User).collect())
    }

    /// The link by which anyone may join it. Null if it has none, and for all but its commissioners.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn join_url(&self, context: &Context<'_>) -> Option<Result<String>> {
        nullable(
            membership::links::url(context.app(), context.viewer()?, self.0.id).await,
            Into::into,
        )
    }

    /// For a commissioner: the users who have an invitation that they have yet to use, by username.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn invited_users(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<User>> {
        leagues::run_by(context.app(), context.signed_in()?, self.0.id).await?;
        page_of!(
            context,
            membership::InvitedList(self.0.id),
            User,
            first,
            after
        )
        .await
    }

    /// Whether the viewer has an invitation to it that they have yet to use.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn viewer_is_invited(&self, context: &Context<'_>) -> Result<bool> {
        let Some(viewer) = context.viewer() else {
            return Ok(false);
        };
        Ok(membership::is_invited(context.app(), viewer, self.0.id).await?)
    }
}

/// Who may join a league.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::league::Admission")]
enum Admission {
    /// Anyone.
    Open,
    /// Those whom a commissioner has invited.
    Invitation,
}

#[derive(Default)]
pub(in crate::schema) struct MembershipMutation;

#[Object]
impl MembershipMutation {
    /// Gives the viewer a team in a league: the one that they have, the one that they left, or a new one as by `teamCreate`. In a franchise league, they take over an open team.
    async fn league_join(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueJoinInput,
    ) -> Result<LeagueJoinPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let joining = membership::Joining {
            code: input.code,
            team: input.team_id.as_ref().map(parse_id),
            team_name: input.team_name,
        };
        let joined = membership::join_with(app, viewer, league, joining).await;
        LeagueJoinPayload::of(joined.map(Team::managed))
    }

    /// Takes the viewer off their teams in a league, and closes their sockets. The teams keep all that they have.
    async fn league_leave(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueLeaveInput,
    ) -> Result<LeagueLeavePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let result = membership::leave(app, viewer, league).await;
        LeagueLeavePayload::of(result.map(League))
    }

    /// For a commissioner: lets a user join the league once, and tells them.
    async fn league_invite(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueInviteInput,
    ) -> Result<LeagueInvitePayload> {
        let invitation = if input.withdraw {
            Invitation::Withdraw
        } else {
            Invitation::Extend
        };
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let invited = membership::invite(app, viewer, league, &input.username, invitation).await;
        LeagueInvitePayload::of(invited.map(League))
    }
}

/// The league to join.
#[derive(InputObject)]
struct LeagueJoinInput {
    /// The league.
    league_id: ID,
    /// For a new team. The username if left out. A franchise team keeps its name if this is left out.
    team_name: Option<String>,
    /// The code of the league's link, which stands for an invitation.
    code: Option<String>,
    /// In a franchise league, which of its `openTeams` to take over. The first if left out.
    team_id: Option<ID>,
}

/// The league to leave.
#[derive(InputObject)]
struct LeagueLeaveInput {
    /// The league.
    league_id: ID,
}

/// Whom to invite.
#[derive(InputObject)]
struct LeagueInviteInput {
    /// The league.
    league_id: ID,
    /// The user.
    username: String,
    /// Takes an unused invitation back instead.
    #[graphql(default)]
    withdraw: bool,
}

payload! {
    /// The result of `leagueJoin`.
    LeagueJoinPayload {
        /// The viewer's team there.
        team: Team,
    }
}

payload! {
    /// The result of `leagueLeave`.
    LeagueLeavePayload {
        /// The league.
        league: League,
    }
}

payload! {
    /// The result of `leagueInvite`.
    LeagueInvitePayload {
        /// The league.
        league: League,
    }
}
