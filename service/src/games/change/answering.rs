//! Answers a decision, takes an answer back, makes a league's own roll, or gives the game up.

use domain::{
    commentary,
    game::{Choice, Decider, Ending, Event, Refusal, RollFault, Side},
};
use entity::{
    game::{Mode, StoredClock, StoredUndo},
    id::UserId,
};

use super::{Effect, GameChange};

impl GameChange {
    /// Answers the pending decision. `user` is the manager who answers, or whose orders do.
    pub fn answer(
        &mut self,
        choice: Choice,
        by: Decider,
        user: Option<UserId>,
    ) -> Result<(), Refusal> {
        let game = self.record.in_play().ok_or(Refusal::GameOver)?;
        let decision = game.decision().ok_or(Refusal::GameOver)?;
        let (next, events) = game.step(&choice, &mut self.record.dice())?;
        let label = commentary::label(game, &choice);
        let undo = match by {
            Decider::Manager => game.undo_for(&choice, &next, &events),
            _ => None,
        };

        let row = &self.record.row;
        let clock_before = row.clock.as_ref().map(|clock| clock.0);
        let deadline_before = row.deadline;
        let was_warned = row.is_warned;
        let decision_number = row.decision;

        self.charge_clock(decision.side, &choice, by);
        let answer = self.append(Event::Decided {
            side: decision.side,
            kind: decision.kind,
            choice,
            label,
            by,
        });
        answer.decision = Some(decision_number);
        answer.user_id = user;
        let sequence = answer.sequence;
        if by == Decider::Manager {
            let seat = self.seat_mut(decision.side);
            seat.expiries = 0;
            seat.last_answer = sequence;
        }
        self.advance_to(next, events);

        let row = &mut self.record.row;
        let earlier_by_ms = match (row.deadline, deadline_before) {
            (Some(new), Some(old)) => (new - old).num_milliseconds(),
            _ => 0,
        };
        row.undo = undo.map(|undo| StoredUndo {
            undo,
            clock: clock_before,
            earlier_by_ms,
            was_warned,
        });
        Ok(())
    }

    /// Takes the time that `side` spent on its answer off its clock.
    fn charge_clock(&mut self, side: Side, choice: &Choice, by: Decider) {
        let row = &mut self.record.row;
        let (Some(StoredClock(clock)), Some(deadline)) = (&mut row.clock, row.deadline) else {
            return;
        };
        let time_left = (deadline - self.now).to_std().unwrap_or_default();
        clock.stop(side, time_left);
        // A manager gains no time by a lineup change. One whose time ran out starts afresh.
        if !choice.is_lineup_change() || by == Decider::BenchCoach {
            clock.reset(side);
        }
    }

    /// Takes an answer back.
    ///
    /// Both clocks go back to what they were, and the deadline too, so the time since is the undoing side's own.
    pub fn undo(&mut self, stored: StoredUndo) {
        let Some(game) = self.record.in_play() else {
            return;
        };
        let (earlier, event) = game.undo(&stored.undo);
        let deadline = stored.deadline(self.record.row.deadline);
        let side = stored.undo.side;
        self.seat_mut(side).undos += 1;
        self.advance_to(earlier, vec![event]);
        self.is_undo = true;

        let row = &mut self.record.row;
        row.clock = stored.clock.map(StoredClock);
        row.deadline = deadline;
        row.undo = None;
        row.is_warned = stored.was_warned;
        if row.mode == Mode::Async {
            self.effects.push(Effect::TurnTakenBack(side.opponent()));
        }
    }

    /// Makes one of the league's own rolls. The pending decision and its deadline stay as they are.
    pub fn call_roll(&mut self, side: Side, name: &str) -> Result<(), RollFault> {
        let game = self.record.in_play().ok_or(RollFault::GameOver)?;
        let (next, events) = game.call_roll(side, name, &mut self.record.dice())?;
        for event in events {
            self.append(event);
        }
        self.record.play = Some(next);
        // An undo would hand the same dice, now known, to the game.
        self.record.row.undo = None;
        Ok(())
    }

    /// Ends the game with a loss for `side`.
    pub fn give_up(&mut self, side: Side, ending: Ending) -> Result<(), Refusal> {
        let game = self.record.in_play().ok_or(Refusal::GameOver)?;
        let (ended, events) = game.give_up(side, ending)?;
        self.advance_to(ended, events);
        Ok(())
    }
}
