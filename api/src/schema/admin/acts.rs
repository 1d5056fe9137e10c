use async_graphql::{Context, ID, InputObject, Object};
use service::{
    admin::{self, Grant},
    teams::{self, Replacement},
};

use super::require_admin;
use crate::{
    fault::Result,
    schema::{
        accounts::User,
        context::{Request, parse_id, parse_ids},
        packs::PackKind,
        teams::Team,
    },
};

#[derive(Default)]
pub(in crate::schema) struct ActMutation;

#[Object]
impl ActMutation {
    /// For an admin: ends a user's sessions, closes their sockets, and keeps them from signing in.
    async fn user_ban(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: UserBanInput,
    ) -> Result<UserBanPayload> {
        let by = require_admin(context).await?;
        let banned = admin::ban(context.app(), by, parse_id(&input.user_id), &input.reason).await;
        UserBanPayload::of(banned.map(User))
    }

    /// For an admin: lifts a ban.
    async fn user_unban(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: UserUnbanInput,
    ) -> Result<UserUnbanPayload> {
        let by = require_admin(context).await?;
        let unbanned =
            admin::unban(context.app(), by, parse_id(&input.user_id), &input.reason).await;
        UserUnbanPayload::of(unbanned.map(User))
    }

    /// For a commissioner: gives a team coins from its league's mint.
    async fn coins_grant(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CoinsGrantInput,
    ) -> Result<CoinsGrantPayload> {
        let CoinsGrantInput {
            team_id,
            amount,
            reason,
            idempotency_key,
        } = input;
        let by = admin::require_commissioner_over(
            context.app(),
            context.signed_in()?,
            parse_id(&team_id),
        )
        .await?;
        let grant = Grant {
            by,
            team: parse_id(&team_id),
            reason,
            idempotency_key,
        };
        CoinsGrantPayload::of(
            admin::grant_coins(context.app(), grant, amount)
                .await
                .map(Team::new),
        )
    }

    /// For a commissioner: gives a team packs.
    async fn packs_grant(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PacksGrantInput,
    ) -> Result<PacksGrantPayload> {
        let PacksGrantInput {
            team_id,
            kind,
            count,
            reason,
            idempotency_key,
        } = input;
        let by = admin::require_commissioner_over(
            context.app(),
            context.signed_in()?,
            parse_id(&team_id),
        )
        .await?;
        let grant = Grant {
            by,
            team: parse_id(&team_id),
            reason,
            idempotency_key,
        };
        let granted = admin::grant_packs(context.app(), grant, kind.into(), count).await;
        PacksGrantPayload::of(granted.map(Team::new))
    }

    /// For a commissioner: moves cards to another team of the league, and off the market. Those that cannot be traded cannot be moved.
    async fn cards_move(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CardsMoveInput,
    ) -> Result<CardsMovePayload> {
        let cards = parse_ids(&input.card_ids);
        let to = parse_id(&input.team_id);
        CardsMovePayload::of(
            admin::move_cards(
                context.app(),
                context.signed_in()?,
                &cards,
                to,
                &input.reason,
            )
            .await
            .map(Team::new),
        )
    }

    /// For a commissioner: puts one or two managers in place of a team's present ones.
    async fn team_managers_replace(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamManagersReplaceInput,
    ) -> Result<TeamManagersReplacePayload> {
        let TeamManagersReplaceInput {
            team_id,
            usernames,
            discord_ids,
            reason,
        } = input;
        let replacement = Replacement {
            team: parse_id(&team_id),
            usernames,
            discord_ids,
            reason,
        };
        TeamManagersReplacePayload::of(
            teams::replace_managers(context.app(), context.signed_in()?, replacement)
                .await
                .map(Team::new),
        )
    }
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
