//! What is done to a game that is under way.

use std::sync::Arc;

use domain::{
    game::{
        ChangeFault, Choice, Decider, Declaration, Ending, Event, Game, LineupChange, Refusal,
        RollFault, Scorecard, Side,
    },
    orders::StandingOrders,
};
use entity::{game::Status, id::GameId};

use crate::{
    App, Code, Error, Result, UserError,
    games::{
        change::GameChange,
        commit,
        ids::{DecisionId, OptionId},
        record::GameRecord,
        refusals::{not_active, require_accepted},
        storage::history,
    },
    people::accounts::Viewer,
};

/// What a manager sends in answer to a decision.
enum Answer<'a> {
    /// One of the decision's listed options.
    Option(&'a OptionId),
    /// A lineup change or a declaration, of which there are too many to list.
    OwnMaking(Choice),
}

impl Answer<'_> {
    fn means(&self, choice: &Choice, decision: DecisionId) -> bool {
        match self {
            Self::Option(option) => decision.option(choice) == **option,
            Self::OwnMaking(meant) => meant == choice,
        }
    }

    fn to_choice(&self, game: &Game, decision: DecisionId) -> Result<Choice, Refusal> {
        match self {
            Self::Option(_) => game
                .options()
                .find(|choice| self.means(choice, decision))
                .ok_or(Refusal::NotAnOption),
            Self::OwnMaking(choice) => Ok(choice.clone()),
        }
    }
}

/// Answers a decision with one of its options.
pub async fn decide(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    decision: DecisionId,
    option: &OptionId,
) -> Result<Arc<GameRecord>> {
    answer(app, viewer, game, decision, &Answer::Option(option)).await
}

/// Answers a decision with a lineup change of the manager's own making.
pub async fn substitute(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    decision: DecisionId,
    lineup_change: LineupChange,
) -> Result<Arc<GameRecord>> {
    let choice = Answer::OwnMaking(Choice::Substitute(lineup_change));
    answer(app, viewer, game, decision, &choice).await
}

/// Answers a selection with the result and the runners' moves that the card prints.
pub async fn declare(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    decision: DecisionId,
    declaration: Declaration,
) -> Result<Arc<GameRecord>> {
    declare_scorecard(app, viewer, game, decision, Scorecard::from(&declaration)).await
}

/// Answers a selection with any play that a scorecard can hold.
pub async fn declare_scorecard(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    decision: DecisionId,
    scorecard: Scorecard,
) -> Result<Arc<GameRecord>> {
    if scorecard.moves.len() > 3 {
        return Err(Code::IllegalMove
            .at("moves", "There are at most three runners.")
            .into());
    }
    let choice = Answer::OwnMaking(Choice::Score(scorecard));
    answer(app, viewer, game, decision, &choice).await
}

/// Makes one of the league's own rolls for the viewer's side, whoever is to decide.
///
/// `last_sequence` is the last event that the viewer has seen, so that a repeat rolls nothing more.
pub async fn call_roll(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    name: &str,
    last_sequence: Option<i32>,
) -> Result<Arc<GameRecord>> {
    commit::apply(app, game, |mut change| async move {
        let side = change.record.managed_side(viewer)?;
        require_unpaused(&change)?;
        if last_sequence.is_some_and(|seen| seen != change.record.row.sequence) {
            let message = "The game has moved on since this roll was called for.";
            return Err(Code::StaleDecision.at("lastSequence", message).into());
        }
        change.call_roll(side, name).map_err(|fault| match fault {
            RollFault::GameOver => not_active(),
            RollFault::NoSuchRoll => Code::InvalidInput.at("name", fault),
            RollFault::TooManyRolls => Code::LimitReached.at("name", fault),
        })?;
        change.acting_side = Some(side);
        Ok(change)
    })
    .await
}

/// Gives the game up for the viewer's side.
pub async fn concede(app: &App, viewer: &Viewer, game: GameId) -> Result<Arc<GameRecord>> {
    commit::apply(app, game, |mut change| async move {
        let side = change.record.managed_side(viewer)?;
        require_unpaused(&change)?;
        change
            .give_up(side, Ending::Concession)
            .map_err(|_| not_active())?;
        Ok(change)
    })
    .await
}

/// Takes back the viewer's side's last answer. `decision` is the one that is pending, so that a repeat undoes nothing more.
pub async fn undo(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    decision: Option<DecisionId>,
) -> Result<Arc<GameRecord>> {
    commit::apply(app, game, |mut change| async move {
        let side = change.record.managed_side(viewer)?;
        change.record.in_play().ok_or_else(not_active)?;
        require_unpaused(&change)?;
        if decision.is_some_and(|decision| decision != change.record.decision_id()) {
            return Err(stale_decision().into());
        }
        let undo = change
            .record
            .undo_for(side, change.now)
            .ok_or_else(nothing_to_undo)?;
        change.undo(undo.clone());
        change.acting_side = Some(side);
        Ok(change)
    })
    .await
}

/// Sets a side's standing orders for this game alone. They hold at once: the coach answers a pending decision that the new orders leave to him.
pub async fn set_orders(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    orders: StandingOrders,
) -> Result<Arc<GameRecord>> {
    commit::apply(app, game, |mut change| async move {
        let side = change.record.managed_side(viewer)?;
        if change.record.is_over() {
            return Err(not_active().into());
        }
        require_accepted(&change.record, side)?;
        let seat = change.seat_mut(side);
        seat.orders = orders;
        seat.manager = Some(viewer.user);
        change.hand_back(side);
        change.acting_side = Some(side);
        Ok(change)
    })
    .await
}

fn require_unpaused(change: &GameChange) -> Result<()> {
    if change.record.row.is_paused {
        return Err(Code::GamePaused
            .at("gameId", "A commissioner has paused the game.")
            .into());
    }
    Ok(())
}

fn stale_decision() -> UserError {
    let message = "The game has moved on since this decision was asked.";
    Code::StaleDecision.at("decisionId", message)
}

fn nothing_to_undo() -> UserError {
    let message = "There is nothing to undo: the other side has answered, a die has been rolled, or the time for it is up.";
    Code::CannotUndo.at("gameId", message)
}

async fn answer(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    decision: DecisionId,
    answer: &Answer<'_>,
) -> Result<Arc<GameRecord>> {
    commit::apply(app, game, |mut change| async move {
        let record = &change.record;
        let side = record.managed_side(viewer)?;
        let play = match record.in_play() {
            Some(play) if decision == record.decision_id() => play,
            _ => {
                require_repeat(app, record, decision, side, answer).await?;
                return Ok(change);
            }
        };
        require_unpaused(&change)?;
        if play.decision().is_none_or(|pending| pending.side != side) {
            let message = "It is the other side's turn to decide.";
            return Err(Code::NotYourTurn.at("decisionId", message).into());
        }
        answer
            .to_choice(play, decision)
            .and_then(|choice| change.answer(choice, Decider::Manager, Some(viewer.user)))
            .map_err(|refusal| refused(refusal, &change, side))?;
        change.acting_side = Some(side);
        Ok(change)
    })
    .await
}

/// Refuses an answer to a past decision, unless it is the same answer again from a client that never got the reply.
async fn require_repeat(
    app: &App,
    record: &GameRecord,
    decision: DecisionId,
    side: Side,
    answer: &Answer<'_>,
) -> Result<()> {
    match earlier_answer(app, record.row.id, decision, side).await? {
        Some(choice) if answer.means(&choice, decision) => Ok(()),
        _ if record.row.status == Status::Active => Err(stale_decision().into()),
        _ => Err(not_active().into()),
    }
}

/// What a manager of `side` answered to `decision`, if one did.
async fn earlier_answer(
    app: &App,
    game: GameId,
    decision: DecisionId,
    side: Side,
) -> Result<Option<Choice>> {
    Ok(
        match history::answer_to(app, game, decision.number).await? {
            Some(Event::Decided {
                side: answered,
                choice,
                by: Decider::Manager,
                ..
            }) if answered == side && decision.game == game => Some(choice),
            _ => None,
        },
    )
}

fn refused(refusal: Refusal, change: &GameChange, side: Side) -> Error {
    let error = match (refusal, &change.record.play) {
        (Refusal::GameOver, _) => not_active(),
        (Refusal::NotAnOption, _) => {
            Code::InvalidOption.at("optionId", "This is not one of the decision's options.")
        }
        (Refusal::IllegalMove(fault), _) => Code::IllegalMove.at("moves", fault),
        (Refusal::IllegalChange(fault), Some(game)) => illegal_change(fault, game, side),
        (Refusal::IllegalChange(fault), None) => Code::IllegalChange.at("", fault),
    };
    error.into()
}

/// Names the player whom the fault is about, if it is about one.
fn illegal_change(fault: ChangeFault, game: &Game, side: Side) -> UserError {
    let Some(player) = fault.player() else {
        return Code::IllegalChange.at("", fault);
    };
    let card = game.card(side, player);
    let name = &card.name;
    let illegal = |message: String| Code::IllegalChange.at("", message);
    let error = match fault {
        ChangeFault::CannotPlay(_, position) => UserError {
            valid_positions: Some(card.valid_positions()),
            ..Code::InvalidPosition.at("spots", format!("{name} cannot play {}.", position.name()))
        },
        ChangeFault::PlayerTwice(_) => illegal(format!("{name} cannot be in the lineup twice.")),
        ChangeFault::AlreadyUsed(_) => {
            illegal(format!("{name} has left the game, and cannot return."))
        }
        ChangeFault::OrderChanged(_) => {
            illegal(format!("{name} must keep his place in the batting order."))
        }
        _ => illegal(fault.to_string()),
    };
    UserError {
        roster_slot: Some(player),
        ..error
    }
}
