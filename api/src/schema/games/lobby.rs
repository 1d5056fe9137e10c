//! The mutations that make a game and get it started.

use async_graphql::{Context, ID, InputObject, Object};
use service::games::{self, NewGame, Preparation};

use super::{
    Game,
    enums::{ComputerLevel, GameMode, GameVisibility, StandingOrders},
};
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        decks::{LineupEntryInput, lineup_edit},
    },
};

#[derive(Default)]
pub(in crate::schema) struct LobbyMutation;

#[Object]
impl LobbyMutation {
    /// Challenges another team, posts an open game, or starts a game against the computer. The deck names the team, which plays at home.
    async fn game_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameCreateInput,
    ) -> Result<GameCreatePayload> {
        let clock = input.clock;
        let game = NewGame {
            deck: parse_id(&input.deck_id),
            opponent: input.opponent_team_id.as_ref().map(parse_id),
            mode: input.mode.into(),
            visibility: input.visibility.into(),
            clock: clock.map(|clock| (clock.decision_seconds, clock.bank_seconds)),
            is_ranked: input.is_ranked,
            level: input.computer_level.map(Into::into),
            preparation: input.preparation.into(),
            idempotency_key: input.idempotency_key,
        };
        let result = games::create(context.app(), context.signed_in()?, game).await;
        GameCreatePayload::of(result.map(Game))
    }

    /// Accepts a challenge or an open game with a deck, which may be changed this way until the side is ready. An ASYNC game starts at once. In a scheduled game either side may name its deck so, and an ASYNC one starts when both have.
    async fn game_accept(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameAcceptInput,
    ) -> Result<GameAcceptPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let deck = parse_id(&input.deck_id);
        let share_code = input.share_code.as_deref();
        let preparation = input.preparation.into();
        let result = games::accept(app, viewer, game, share_code, deck, preparation).await;
        GameAcceptPayload::of(result.map(Game))
    }

    /// Changes the lineup or the starter of the viewer's side for this game alone, until it is ready.
    async fn game_lineup_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameLineupSetInput,
    ) -> Result<GameLineupSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let edit = lineup_edit(input.lineup, input.starting_pitcher_id);
        let result = games::set_lineup(app, viewer, parse_id(&input.game_id), edit).await;
        GameLineupSetPayload::of(result.map(Game))
    }

    /// Asks for a completed game's rematch, on the same terms and at home. If the other side has asked, it accepts. Once that is played or called off, it asks for another.
    async fn game_rematch(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameRematchInput,
    ) -> Result<GameRematchPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let deck = input.deck_id.as_ref().map(parse_id);
        GameRematchPayload::of(games::rematch(app, viewer, game, deck).await.map(Game))
    }

    /// Turns down a challenge that has not started. An open game stays open for others.
    async fn game_decline(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameDeclineInput,
    ) -> Result<GameDeclinePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let result = games::decline(app, viewer, game).await;
        GameDeclinePayload::of(result.map(Game))
    }

    /// Withdraws a challenge that has not started.
    async fn game_cancel(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameCancelInput,
    ) -> Result<GameCancelPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let result = games::cancel(app, viewer, game).await;
        GameCancelPayload::of(result.map(Game))
    }

    /// Says that the viewer's side is ready; the game starts when both are. In any mode it sets the side's nonce until the first die.
    async fn game_ready(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameReadyInput,
    ) -> Result<GameReadyPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let result = games::ready(app, viewer, game, input.nonce).await;
        GameReadyPayload::of(result.map(Game))
    }
}

/// A new game.
#[derive(InputObject)]
struct GameCreateInput {
    /// A deck of one of the viewer's teams.
    deck_id: ID,
    /// A team of the same league. Left out for VS_AI, and for an open game, which any team of the league may accept.
    opponent_team_id: Option<ID>,
    /// How it is played.
    mode: GameMode,
    /// Who may see it.
    #[graphql(default_with = "GameVisibility::Public")]
    visibility: GameVisibility,
    /// If left out, the league's clock for the mode, and none for VS_AI.
    clock: Option<TimeControlInput>,
    /// Whether it moves the teams' ratings. Not for VS_AI.
    #[graphql(default)]
    is_ranked: bool,
    /// For VS_AI. NORMAL if left out.
    computer_level: Option<ComputerLevel>,
    #[graphql(flatten)]
    preparation: PreparationInput,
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
    /// A deck of the challenged team, or for an open game, of any team of the viewer's in the league.
    deck_id: ID,
    /// Needed for a private open game.
    share_code: Option<String>,
    #[graphql(flatten)]
    preparation: PreparationInput,
}

/// What a side may bring with its deck. An ASYNC or VS_AI game has no lobby in which to set these.
#[derive(InputObject)]
struct PreparationInput {
    /// For this game, in place of the deck's.
    lineup: Option<Vec<LineupEntryInput>>,
    /// For this game, in place of the deck's.
    starting_pitcher_id: Option<ID>,
    /// For this game, in place of the team's.
    standing_orders: Option<StandingOrders>,
    /// As for `gameReady`.
    nonce: Option<String>,
}

impl From<PreparationInput> for Preparation {
    fn from(input: PreparationInput) -> Self {
        Self {
            lineup: lineup_edit(input.lineup, input.starting_pitcher_id),
            orders: input.standing_orders.map(Into::into),
            nonce: input.nonce,
        }
    }
}

/// Changes to a lineup. What is left out stays as it is.
#[derive(InputObject)]
struct GameLineupSetInput {
    /// The game.
    game_id: ID,
    /// The nine batters in order.
    lineup: Option<Vec<LineupEntryInput>>,
    /// Where the pitcher bats, he also takes the old starter's place in the lineup.
    starting_pitcher_id: Option<ID>,
}

/// The game to play again.
#[derive(InputObject)]
struct GameRematchInput {
    /// The completed game.
    game_id: ID,
    /// If left out, the deck of that game, or the team's latest legal one if that is gone or no longer legal.
    deck_id: Option<ID>,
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
    /// The result of `gameLineupSet`.
    GameLineupSetPayload,
    /// The result of `gameRematch`.
    GameRematchPayload,
}
