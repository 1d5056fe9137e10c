use async_graphql::{Context, ID, InputObject, Object};
use service::{
    admin::{self, Grant},
    games,
};

use super::require_admin;
use crate::{
    fault::Result,
    schema::{
        accounts::User,
        context::{Request, parse_id},
        games::Game,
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

    /// For an admin: ends a pending or active game without a winner or rewards.
    async fn game_abandon(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameAbandonInput,
    ) -> Result<GameAbandonPayload> {
        let by = require_admin(context).await?;
        let abandoned =
            games::abandon(context.app(), by, parse_id(&input.game_id), &input.reason).await;
        GameAbandonPayload::of(abandoned.map(Game))
    }

    /// For an admin: gives a team coins from its league's mint.
    async fn coins_grant(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CoinsGrantInput,
    ) -> Result<CoinsGrantPayload> {
        let by = require_admin(context).await?;
        let CoinsGrantInput { team_id, amount, reason, idempotency_key } = input;
        let grant = Grant { by, team: parse_id(&team_id), reason, idempotency_key };
        CoinsGrantPayload::of(admin::grant_coins(context.app(), grant, amount).await.map(Team::new))
    }

    /// For an admin: gives a team packs.
    async fn packs_grant(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PacksGrantInput,
    ) -> Result<PacksGrantPayload> {
        let by = require_admin(context).await?;
        let PacksGrantInput { team_id, kind, count, reason, idempotency_key } = input;
        let grant = Grant { by, team: parse_id(&team_id), reason, idempotency_key };
        let granted = admin::grant_packs(context.app(), grant, kind.into(), count).await;
        PacksGrantPayload::of(granted.map(Team::new))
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

/// The game to end.
#[derive(InputObject)]
struct GameAbandonInput {
    /// The game.
    game_id: ID,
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
    /// The result of `gameAbandon`.
    GameAbandonPayload {
        /// The game, now ABANDONED.
        game: Game,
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
