//! Plays one choice, and whatever follows it that needs nobody's decision.

mod batting;
mod changes;
mod ground_ball;
mod innings;
mod outcomes;
mod record;
mod running;
mod selecting;

use super::{
    ChangeFault, Choice, Ending, Event, Final, Game, MoveFault, Phase, PlayKind, Runners,
    RunningPlay, Side,
};
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The game is over.")]
    GameOver,
    #[error("That is not among the options.")]
    NotAnOption,
    #[error(transparent)]
    IllegalChange(#[from] ChangeFault),
    #[error(transparent)]
    IllegalMove(#[from] MoveFault),
}

impl Game {
    /// Answers the pending decision: the game afterwards, and what happened.
    pub fn step(
        &self,
        choice: &Choice,
        dice: &mut dyn Dice,
    ) -> Result<(Self, Vec<Event>), Refusal> {
        let mut game = self.clone();
        let mut events = Vec::new();
        game.advance(choice, dice, &mut events)?;
        Ok((game, events))
    }

    /// The same step in place, adding to `events`. A refusal changes nothing.
    pub fn advance(
        &mut self,
        choice: &Choice,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let side = self.decision().ok_or(Refusal::GameOver)?.side;
        match choice {
            Choice::Substitute(_) => {}
            Choice::Declare(declared) if self.selection().is_some() => declared.check(self)?,
            _ if self.options().any(|option| option == *choice) => {}
            _ => return Err(Refusal::NotAnOption),
        }
        let lineup = choice
            .is_lineup_change()
            .then(|| self.lineup_after(choice))
            .transpose()?;
        let mut step = Step {
            game: self,
            dice,
            events,
        };
        match lineup {
            Some(lineup) => step.change_lineup(side, lineup),
            None => step.play(choice),
        }
        Ok(())
    }

    /// `side` loses by a concession or a forfeit, whoever is to decide.
    pub fn give_up(&self, side: Side, ending: Ending) -> Result<(Self, Vec<Event>), Refusal> {
        self.decision().ok_or(Refusal::GameOver)?;
        let mut game = self.clone();
        let ended = game.end(Final {
            winner: side.opponent(),
            ending,
        });
        Ok((game, vec![ended]))
    }

    /// The next die of `side` counts as a 1. It owes one at most.
    pub fn penalise(&self, side: Side) -> (Self, Vec<Event>) {
        let mut game = self.clone();
        game.state.owes_penalty[side] = true;
        (game, vec![Event::Penalised { side }])
    }

    fn end(&mut self, result: Final) -> Event {
        self.state.phase = Phase::Over(result);
        Event::Ended {
            result,
            score: self.state.score(),
            innings: self.state.inning,
        }
    }
}

/// A step under way.
struct Step<'a> {
    game: &'a mut Game,
    dice: &'a mut dyn Dice,
    events: &'a mut Vec<Event>,
}

impl Step<'_> {
    /// Plays an option of the pending decision, other than a lineup change.
    fn play(&mut self, choice: &Choice) {
        let state = &mut self.game.state;
        match (state.phase, choice) {
            (_, &Choice::Pitch(alignment)) => {
                state.turn.alignment = alignment;
                state.phase = Phase::Offence;
            }
            (_, Choice::IntentionalWalk) => {
                state.intentional_walks += 1;
                self.walk(PlayKind::IntentionalWalk);
            }
            (_, Choice::SwingAway | Choice::Bunt | Choice::HitAndRun) => self.bat(choice),
            (Phase::Select(selection), &Choice::Select(outcome)) => {
                self.read_swing(selection.sign, outcome)
            }
            (_, Choice::Declare(declared)) => self.declare(declared),
            (_, &Choice::Steal(runners)) => self.steal(runners),
            (Phase::Send { play, .. }, Choice::Hold) => self.hold(play),
            (Phase::Send { play, .. }, &Choice::Send(runners)) => self.send(play, runners),
            (Phase::Throw { play, runners }, &Choice::ThrowAt(from)) => {
                self.throw_at(play, runners, from)
            }
            (_, Choice::TakeOutAtFirst) => self.take_out_at_first(),
            (phase, choice) => unreachable!("{choice:?} is not an option in {phase:?}"),
        }
    }

    fn send(&mut self, play: RunningPlay, runners: Runners) {
        self.ask(Phase::Throw { play, runners });
    }

    /// Waits for a decision in the middle of a play, unless it has only one answer.
    fn ask(&mut self, phase: Phase) {
        self.game.state.phase = phase;
        let only = {
            let mut calls = self.game.calls();
            calls.next().filter(|_| calls.next().is_none())
        };
        if let Some(only) = only {
            self.play(&only);
        }
    }
}
