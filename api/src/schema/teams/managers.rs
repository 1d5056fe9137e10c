//! The mutations that change a team's managers and their standing orders.

use async_graphql::{Context, ID, InputObject, Object};
use service::holdings::teams::{
    appointments::{self, Answer},
    managers,
};

use super::Team;
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        games::{GameMode, StandingOrders},
    },
};

#[derive(Default)]
pub(in crate::schema) struct ManagerMutation;

#[Object]
impl ManagerMutation {
    /// Invites a user to be the team's second manager, in place of any invitation that is out.
    async fn manager_invite(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ManagerInviteInput,
    ) -> Result<ManagerInvitePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = managers::invite(app, viewer, parse_id(&input.team_id), &input.username).await;
        ManagerInvitePayload::of(result.map(Team::new))
    }

    /// Accepts or declines a team's invitation to the viewer.
    async fn manager_invitation_answer(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ManagerInvitationAnswerInput,
    ) -> Result<ManagerInvitationAnswerPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team =
            managers::answer_invitation(app, viewer, parse_id(&input.team_id), input.is_accepted)
                .await;
        let wrap = if input.is_accepted {
            Team::managed
        } else {
            Team::new
        };
        ManagerInvitationAnswerPayload::of(team.map(wrap))
    }

    /// Keeps or refuses one of `Viewer.appointments`. A refusal takes the viewer off the team, and closes their sockets.
    async fn manager_appointment_answer(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ManagerAppointmentAnswerInput,
    ) -> Result<ManagerAppointmentAnswerPayload> {
        let viewer = context.signed_in()?;
        let answer = if input.is_accepted {
            Answer::Keep
        } else {
            Answer::Refuse
        };
        let app = context.app();
        let team = parse_id(&input.team_id);
        let team = appointments::answer(app, viewer, team, answer).await;
        ManagerAppointmentAnswerPayload::of(team.map(Team::new))
    }

    /// Removes the team's second manager, who may also leave this way, or withdraws their invitation.
    async fn manager_remove(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ManagerRemoveInput,
    ) -> Result<ManagerRemovePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let user = parse_id(&input.user_id);
        let team = managers::remove(app, viewer, team, user).await;
        ManagerRemovePayload::of(team.map(Team::new))
    }

    /// Sets which decisions the team's managers are asked in its future games of one mode.
    async fn team_standing_orders_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamStandingOrdersSetInput,
    ) -> Result<TeamStandingOrdersSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let orders = input.standing_orders.into();
        let result = managers::set_orders(app, viewer, team, input.mode.into(), orders).await;
        TeamStandingOrdersSetPayload::of(result.map(Team::new))
    }
}

/// Whom to invite.
#[derive(InputObject)]
struct ManagerInviteInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// In any letter case.
    username: String,
}

/// The answer to an invitation.
#[derive(InputObject)]
struct ManagerInvitationAnswerInput {
    /// The team that sent it.
    team_id: ID,
    /// False declines it.
    is_accepted: bool,
}

/// The answer to being made a GM.
#[derive(InputObject)]
struct ManagerAppointmentAnswerInput {
    /// The team that the viewer was given.
    team_id: ID,
    /// False refuses it.
    is_accepted: bool,
}

/// Whom to remove.
#[derive(InputObject)]
struct ManagerRemoveInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// Anyone but the team's founder.
    user_id: ID,
}

/// A team's orders.
#[derive(InputObject)]
struct TeamStandingOrdersSetInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// The games that they are for.
    mode: GameMode,
    /// Which decisions to be asked.
    standing_orders: StandingOrders,
}

payload! {
    /// The result of `managerInvite`.
    ManagerInvitePayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `managerInvitationAnswer`.
    ManagerInvitationAnswerPayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `managerAppointmentAnswer`.
    ManagerAppointmentAnswerPayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `managerRemove`.
    ManagerRemovePayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `teamStandingOrdersSet`.
    TeamStandingOrdersSetPayload {
        /// The team.
        team: Team,
    }
}
