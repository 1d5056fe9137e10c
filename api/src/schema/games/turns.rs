//! The mutations that play a game.

use async_graphql::{Context, ID, InputObject, Object};
use domain::game::{BattingSlot, LineupChange, RosterSlot, Spot};
use service::{
    Code,
    games::{self, OptionId},
};

use super::{Game, StandingOrders, declaration::GameResultDeclareInput};
use crate::{
    fault::Result,
    schema::{
        cards::Position,
        context::{RequestContext, parse_id},
    },
};

#[derive(Default)]
pub(in crate::schema) struct TurnMutation;

#[Object]
impl TurnMutation {
    /// Answers the pending decision, and plays on until a person must decide. Repeating an answer changes nothing and is no error.
    async fn game_decide(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameDecideInput,
    ) -> Result<GameDecidePayload> {
        let game = parse_id(&input.game_id);
        let decision = parse_id(&input.decision_id);
        let option = OptionId(input.option_id.0);
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = games::decide(app, viewer, game, decision, &option).await;
        GameDecidePayload::of(result.map(Game))
    }

    /// Answers a DEFENCE, OFFENCE or FIX_LINEUP decision with any legal lineup change, checked as one whole.
    async fn game_substitute(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameSubstituteInput,
    ) -> Result<GameSubstitutePayload> {
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let decision = parse_id(&input.decision_id);
        let changed = async {
            games::substitute(context.app(), viewer, game, decision, input.change()?).await
        };
        GameSubstitutePayload::of(changed.await.map(Game))
    }

    /// Answers a SELECT_RESULT with the result and the runners' moves, for a card that prints both. It is checked only for being possible.
    async fn game_result_declare(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameResultDeclareInput,
    ) -> Result<GameResultDeclarePayload> {
        let game = parse_id(&input.game_id);
        let decision = parse_id(&input.decision_id);
        let viewer = context.signed_in()?;
        let declared = async {
            games::declare_scorecard(context.app(), viewer, game, decision, input.scorecard()?)
                .await
        };
        GameResultDeclarePayload::of(declared.await.map(Game))
    }

    /// Makes one of the league's own rolls, whoever is to decide. It is public, checkable and kept in the record, and changes nothing on the field.
    async fn game_roll_call(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameRollCallInput,
    ) -> Result<GameRollCallPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let called = games::call_roll(app, viewer, game, &input.name, input.last_sequence).await;
        GameRollCallPayload::of(called.map(Game))
    }

    /// Takes back the last answer of the viewer's side, until the other side has answered or a die has been rolled. The deadline goes back to what it was.
    async fn game_undo(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameUndoInput,
    ) -> Result<GameUndoPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let decision = input.decision_id.as_ref().map(parse_id);
        GameUndoPayload::of(games::undo(app, viewer, game, decision).await.map(Game))
    }

    /// Sets which decisions the viewer's side is asked in this game. The bench coach plays on at once, if they allow it.
    async fn game_standing_orders_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameStandingOrdersSetInput,
    ) -> Result<GameStandingOrdersSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let set = games::set_orders(app, viewer, game, input.standing_orders.into()).await;
        GameStandingOrdersSetPayload::of(set.map(Game))
    }

    /// Gives up a game in play, whoever is to decide.
    async fn game_concede(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameConcedeInput,
    ) -> Result<GameConcedePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let result = games::concede(app, viewer, game).await;
        GameConcedePayload::of(result.map(Game))
    }
}

/// An answer.
#[derive(InputObject)]
struct GameDecideInput {
    /// The game.
    game_id: ID,
    /// The decision that it answers.
    decision_id: ID,
    /// One of that decision's options.
    option_id: ID,
}

/// A lineup change. Whoever it leaves without a place is out of the game.
#[derive(InputObject)]
struct GameSubstituteInput {
    /// The game.
    game_id: ID,
    /// The decision that it answers.
    decision_id: ID,
    /// The batting slots whose man or position changes.
    #[graphql(default)]
    spots: Vec<LineupSpotInput>,
    /// The roster slot of a new pitcher. Where the pitcher bats, he takes the old one's slot unless `spots` puts him elsewhere.
    pitcher: Option<i32>,
}

/// A place in the batting order, after a change.
#[derive(InputObject)]
struct LineupSpotInput {
    /// From 1 to 9.
    batting_slot: i32,
    /// Who bats there.
    roster_slot: i32,
    /// Where he plays. A pinch hitter or runner gives the position of the man he replaces.
    position: Position,
}

impl GameSubstituteInput {
    fn change(&self) -> service::Result<LineupChange> {
        let spots = self.spots.iter().enumerate();
        let spots = spots.map(|(index, spot)| spot.parse(index));
        Ok(LineupChange {
            spots: spots.collect::<service::Result<_>>()?,
            pitcher: self.pitcher.map(roster_slot),
        })
    }
}

impl LineupSpotInput {
    /// Reads the spot at `index` of the input's list.
    fn parse(&self, index: usize) -> service::Result<(BattingSlot, Spot)> {
        let number = self.batting_slot.try_into().unwrap_or(u8::MAX);
        let slot = BattingSlot::try_from(number).map_err(|message| {
            Code::InvalidInput.at(&format!("spots.{index}.battingSlot"), message)
        })?;
        let spot = Spot {
            player: roster_slot(self.roster_slot),
            position: self.position.into(),
        };
        Ok((slot, spot))
    }
}

/// A number too large for a roster slot is a player that no roster has.
fn roster_slot(number: i32) -> RosterSlot {
    RosterSlot(number.try_into().unwrap_or(u8::MAX))
}

/// The roll to make.
#[derive(InputObject)]
struct GameRollCallInput {
    /// The game.
    game_id: ID,
    /// The name of one of the game's `leagueRolls`.
    name: String,
    /// The sequence of the game's last event. With it, a repeat is refused and rolls nothing more.
    last_sequence: Option<i32>,
}

/// The game to give up.
#[derive(InputObject)]
struct GameConcedeInput {
    /// The game.
    game_id: ID,
}

/// The answer to take back.
#[derive(InputObject)]
struct GameUndoInput {
    /// The game.
    game_id: ID,
    /// The decision that is pending. With it, a late repeat cannot undo a later answer.
    decision_id: Option<ID>,
}

/// Orders for one game.
#[derive(InputObject)]
struct GameStandingOrdersSetInput {
    /// The game.
    game_id: ID,
    /// Which decisions to be asked.
    standing_orders: StandingOrders,
}

game_payloads! {
    /// The result of `gameUndo`.
    GameUndoPayload,
    /// The result of `gameStandingOrdersSet`.
    GameStandingOrdersSetPayload,
    /// The result of `gameDecide`.
    GameDecidePayload,
    /// The result of `gameSubstitute`.
    GameSubstitutePayload,
    /// The result of `gameResultDeclare`.
    GameResultDeclarePayload,
    /// The result of `gameRollCall`.
    GameRollCallPayload,
    /// The result of `gameConcede`.
    GameConcedePayload,
}
