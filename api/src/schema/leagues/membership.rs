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
        context::{RequestContext, parse_id},
        cost,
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
    /// Gives the viewer a team in a league: the one that they have, the one that they left, or a new one as by `teamCreate`.
    async fn league_join(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueJoinInput,
    ) -> Result<LeagueJoinPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let joined = membership::join(app, viewer, league, input.team_name).await;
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
    /// For a new team. The username if left out.
    team_name: Option<String>,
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
