use async_graphql::{Context, ID, InputObject, Object};
use service::games::{self, NewGame};

use super::{
    Game,
    enums::{GameMode, GameVisibility},
};
use crate::{
    fault::Result,
    schema::context::{Request, parse_id},
};

#[derive(Default)]
pub(in crate::schema) struct LobbyMutation;

#[Object]
impl LobbyMutation {
    /// Challenges another team, or starts a game against the computer. The deck names the team, which plays at home.
    async fn game_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameCreateInput,
    ) -> Result<GameCreatePayload> {
        let game = NewGame {
            deck: parse_id(&input.deck_id),
            opponent: input.opponent_team_id.as_ref().map(parse_id),
            mode: input.mode.into(),
            visibility: input.visibility.into(),
            clock: input.clock.map(|clock| (clock.decision_seconds, clock.bank_seconds)),
            idempotency_key: input.idempotency_key,
        };
        GameCreatePayload::of(
            games::create(context.app(), context.signed_in()?, game).await.map(Game),
        )
    }

    /// Accepts a challenge with a deck, which may be changed this way until the side is ready. An ASYNC game starts at once.
    async fn game_accept(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameAcceptInput,
    ) -> Result<GameAcceptPayload> {
        GameAcceptPayload::of(
            games::accept(
                context.app(),
                context.signed_in()?,
                parse_id(&input.game_id),
                parse_id(&input.deck_id),
            )
            .await
            .map(Game),
        )
    }

    /// Turns down a challenge that has not started.
    async fn game_decline(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameDeclineInput,
    ) -> Result<GameDeclinePayload> {
        GameDeclinePayload::of(
            games::decline(context.app(), context.signed_in()?, parse_id(&input.game_id))
                .await
                .map(Game),
        )
    }

    /// Withdraws a challenge that has not started.
    async fn game_cancel(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameCancelInput,
    ) -> Result<GameCancelPayload> {
        GameCancelPayload::of(
            games::cancel(context.app(), context.signed_in()?, parse_id(&input.game_id))
                .await
                .map(Game),
        )
    }

    /// Says that the viewer's side is ready; the game starts when both are. In any mode it sets the side's nonce until the first die.
    async fn game_ready(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameReadyInput,
    ) -> Result<GameReadyPayload> {
        GameReadyPayload::of(
            games::ready(
                context.app(),
                context.signed_in()?,
                parse_id(&input.game_id),
                input.nonce,
            )
            .await
            .map(Game),
        )
    }
}

/// A new game.
#[derive(InputObject)]
struct GameCreateInput {
    /// A deck of one of the viewer's teams.
    deck_id: ID,
    /// A team of the same league. Left out for VS_AI.
    opponent_team_id: Option<ID>,
    /// How it is played.
    mode: GameMode,
    /// Who may see it.
    #[graphql(default_with = "GameVisibility::Public")]
    visibility: GameVisibility,
    /// If left out, the league's clock for the mode, and none for VS_AI.
    clock: Option<TimeControlInput>,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// The time that each side has.
#[derive(InputObject)]
struct TimeControlInput {
    /// For each decision: from 1 second to 7 days.
    decision_seconds: i32,
    /// For the whole game, drawn on when a decision's time runs out: up to 7 days.
    #[graphql(default)]
    bank_seconds: i32,
}

/// The challenge to accept.
#[derive(InputObject)]
struct GameAcceptInput {
    /// The game.
    game_id: ID,
    /// A deck of the challenged team.
    deck_id: ID,
}

/// The challenge to turn down.
#[derive(InputObject)]
struct GameDeclineInput {
    /// The game.
    game_id: ID,
}

/// The challenge to withdraw.
#[derive(InputObject)]
struct GameCancelInput {
    /// The game.
    game_id: ID,
}

/// The game to be ready for.
#[derive(InputObject)]
struct GameReadyInput {
    /// The game.
    game_id: ID,
    /// Mixed into every die: up to 64 letters, digits, `_` or `-`. If left out, it stays as it is.
    nonce: Option<String>,
}

game_payloads! {
    /// The result of `gameCreate`.
    GameCreatePayload,
    /// The result of `gameAccept`.
    GameAcceptPayload,
    /// The result of `gameDecline`.
    GameDeclinePayload,
    /// The result of `gameCancel`.
    GameCancelPayload,
    /// The result of `gameReady`.
    GameReadyPayload,
}
