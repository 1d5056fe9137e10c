//! What admins and commissioners do to users and teams: bans, grants and moves.

use async_graphql::{Context, ID, InputObject, Object};
use service::{
    holdings::teams::{self, Replacement},
    operating::admin::{self, Grant},
};

use super::require_admin;
use crate::{
    fault::Result,
    schema::{
        accounts::User,
        context::{RequestContext, parse_id, parse_ids},
        packs::PackKind,
        teams::Team,
    },
};

#[derive(Default)]
pub(in crate::schema) struct AdminActionMutation;

#[Object]
impl AdminActionMutation {
    /// For an admin: ends a user's sessions, closes their sockets, and keeps them from signing in.
    async fn user_ban(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: UserBanInput,
    ) -> Result<UserBanPayload> {
        let official = require_admin(context).await?;
        let app = context.app();
        let user = parse_id(&input.user_id);
        let banned = admin::ban(app, official, user, &input.reason).await;
        UserBanPayload::of(banned.map(User))
    }

    /// For an admin: lifts a ban.
    async fn user_unban(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: UserUnbanInput,
    ) -> Result<UserUnbanPayload> {
        let official = require_admin(context).await?;
        let app = context.app();
        let user = parse_id(&input.user_id);
        let unbanned = admin::unban(app, official, user, &input.reason).await;
        UserUnbanPayload::of(unbanned.map(User))
    }

    /// For a commissioner: gives a team coins from its league's mint.
    async fn coins_grant(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CoinsGrantInput,
    ) -> Result<CoinsGrantPayload> {
        let app = context.app();
        let grant = grant(context, &input.team_id, input.reason, input.idempotency_key).await?;
        let team = admin::grant_coins(app, grant, input.amount).await;
        CoinsGrantPayload::of(team.map(Team::new))
    }

    /// For a commissioner: gives a team packs.
    async fn packs_grant(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PacksGrantInput,
    ) -> Result<PacksGrantPayload> {
        let app = context.app();
        let grant = grant(context, &input.team_id, input.reason, input.idempotency_key).await?;
        let team = admin::grant_packs(app, grant, input.kind.into(), input.count).await;
        PacksGrantPayload::of(team.map(Team::new))
    }

    /// For a commissioner: moves cards to another team of the league, and off the market. Those that cannot be traded cannot be moved.
    async fn cards_move(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CardsMoveInput,
    ) -> Result<CardsMovePayload> {
        let cards = parse_ids(&input.card_ids);
        let to = parse_id(&input.team_id);
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = admin::move_cards(app, viewer, &cards, to, &input.reason).await;
        CardsMovePayload::of(result.map(Team::new))
    }

    /// For a commissioner: puts one or two managers in place of a team's present ones.
    async fn team_managers_replace(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamManagersReplaceInput,
    ) -> Result<TeamManagersReplacePayload> {
        let replacement = Replacement {
            team: parse_id(&input.team_id),
            usernames: input.usernames,
            discord_ids: input.discord_ids,
            reason: input.reason,
        };
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = teams::replace_managers(app, viewer, replacement).await;
        TeamManagersReplacePayload::of(result.map(Team::new))
    }
}

/// Starts a grant to a team, if the viewer is a commissioner of its league.
async fn grant(
    context: &Context<'_>,
    team_id: &ID,
    reason: String,
    idempotency_key: Option<String>,
) -> Result<Grant> {
    let team = parse_id(team_id);
    let viewer = context.signed_in()?;
    let official = teams::require_commissioner_over(context.app(), viewer, team).await?;
    Ok(Grant {
        by: official,
        team,
        reason,
        idempotency_key,
    })
}

/// Whom to ban.
#[derive(InputObject)]
struct UserBanInput {
    /// The user.
    user_id: ID,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

/// Whose ban to lift.
#[derive(InputObject)]
struct UserUnbanInput {
    /// The user.
    user_id: ID,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

/// The coins to give.
#[derive(InputObject)]
struct CoinsGrantInput {
    /// The team.
    team_id: ID,
    /// From 1 to 100,000,000.
    amount: i32,
    /// Why, for the log. Up to 500 characters.
    reason: String,
    /// Makes a repeat of this call harmless for seven days.
    idempotency_key: Option<String>,
}

/// The packs to give.
#[derive(InputObject)]
struct PacksGrantInput {
    /// The team.
    team_id: ID,
    /// Their kind.
    kind: PackKind,
    /// From 1 to 100.
    count: i32,
    /// Why, for the log. Up to 500 characters.
    reason: String,
    /// Makes a repeat of this call harmless for seven days.
    idempotency_key: Option<String>,
}

/// The cards to move.
#[derive(InputObject)]
struct CardsMoveInput {
    /// Up to 100, all of one team.
    card_ids: Vec<ID>,
    /// The team that gets them.
    team_id: ID,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

/// All who are to manage a team: one or two, between the two lists.
#[derive(InputObject)]
struct TeamManagersReplaceInput {
    /// The team.
    team_id: ID,
    /// Users, who get it at once.
    #[graphql(default)]
    usernames: Vec<String>,
    /// Discord accounts, each of which gets it once it has signed in.
    #[graphql(default)]
    discord_ids: Vec<String>,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

payload! {
    /// The result of `cardsMove`.
    CardsMovePayload {
        /// The team that got them.
        team: Team,
    }
}

payload! {
    /// The result of `teamManagersReplace`.
    TeamManagersReplacePayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `userBan`.
    UserBanPayload {
        /// The user.
        user: User,
    }
}

payload! {
    /// The result of `userUnban`.
    UserUnbanPayload {
        /// The user.
        user: User,
    }
}

payload! {
    /// The result of `coinsGrant`.
    CoinsGrantPayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `packsGrant`.
    PacksGrantPayload {
        /// The team.
        team: Team,
    }
}
