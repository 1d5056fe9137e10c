//! Plays one choice, and whatever follows it that needs nobody's decision.

mod batting;
mod changes;
mod declaring;
mod fielding;
mod ground_ball;
mod icons;
mod innings;
mod luck;
mod outcomes;
mod pitching;
mod record;
mod running;
mod selecting;

use super::{
    ChangeFault, Choice, Ending, Event, Final, Game, MoveFault, Phase, PlayKind, Runners,
    RunningPlay, Scorecard, Side,
};
use crate::dice::Dice;
pub(crate) use ground_ball::GroundBallHold;
use luck::Luck;

/// Why the game does not take a choice.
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

    /// Takes the same step as [`Game::step`] in place, adding to `events`. A refusal changes
    /// nothing.
    pub fn advance(
        &mut self,
        choice: &Choice,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let side = self.decision().ok_or(Refusal::GameOver)?.side;
        self.check_choice(choice)?;
        let mut step = Step {
            game: self,
            luck: Luck::Dice(dice),
            events,
        };
        if choice.is_lineup_change() {
            let lineup = step.game.lineup_after(choice)?;
            step.change_lineup(side, lineup);
        } else {
            step.play(choice);
        }
        Ok(())
    }

    fn check_choice(&self, choice: &Choice) -> Result<(), Refusal> {
        match choice {
            // A free-form change is checked when its lineup is worked out.
            Choice::Substitute(_) => Ok(()),
            Choice::Declare(declared) if self.selection().is_some() => {
                Ok(Scorecard::from(declared).check(self)?)
            }
            Choice::Score(scorecard) if self.selection().is_some() => {
                scorecard.check(self)?;
                Ok(scorecard.check_no_force_on_hit(self)?)
            }
            _ if self.usual_call().as_ref() == Some(choice) => Ok(()),
            _ if self.options().any(|option| option == *choice) => Ok(()),
            _ => Err(Refusal::NotAnOption),
        }
    }

    /// Ends the game with a concession or a forfeit by `side`, whoever is to decide.
    pub fn give_up(&self, side: Side, ending: Ending) -> Result<(Self, Vec<Event>), Refusal> {
        if self.decision().is_none() {
            return Err(Refusal::GameOver);
        }
        let mut game = self.clone();
        let ended = game.end(Final {
            winner: side.opponent(),
            ending,
        });
        Ok((game, vec![ended]))
    }

    /// Makes the next die of `side` count as a 1. A side owes one such die at most.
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
    luck: Luck<'a>,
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
                self.award_first(PlayKind::IntentionalWalk);
            }
            (_, Choice::SwingAway | Choice::Bunt | Choice::HitAndRun) => self.bat(choice),
            (Phase::Select(selection), &Choice::Select(outcome)) => {
                self.play_outcome(selection.sign, outcome)
            }
            (_, Choice::Declare(declared)) => self.declare(declared),
            (_, Choice::Score(scorecard)) => self.score(scorecard),
            (_, &Choice::UseIcon(icon, player)) => self.use_icon(icon, player),
            (Phase::Icon(moment), Choice::KeepIcons) => self.keep_icons(moment),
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

    /// `runners` go, and the defence picks its throw.
    fn send(&mut self, play: RunningPlay, runners: Runners) {
        self.ask(Phase::Throw { play, runners });
    }

    /// Waits for a decision in the middle of a play, unless it has only one answer.
    fn ask(&mut self, phase: Phase) {
        self.game.state.phase = phase;
        if let Some(only) = self.only_call() {
            self.play(&only);
        }
    }

    /// The answer to the pending decision, if it has just one.
    fn only_call(&self) -> Option<Choice> {
        let mut calls = self.game.calls().chain(self.game.icon_options());
        match (calls.next(), calls.next()) {
            (Some(only), None) => Some(only),
            _ => None,
        }
    }
}
