//! A change to a game that is not yet committed.
//!
//! This is pure: it reads no clock and no database, and names no job, pot or competition. What it
//! gives is the new record, the events and the [`Effect`]s, which `commit` then stores together.

mod answering;
mod autoplay;
mod effect;
mod pausing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use chrono::{DateTime, Utc};
use domain::game::{Event, Game, Side};
pub(crate) use effect::{Effect, Occasion};
use entity::{
    game::{Mode, Seat, Status},
    game_event::{self, StoredEvent},
    game_setup::Copies,
};

use crate::games::record::GameRecord;

pub(crate) struct GameChange {
    /// The game as it will be once this is committed.
    pub record: GameRecord,
    pub events: Vec<game_event::Model>,
    pub effects: Vec<Effect>,
    pub now: DateTime<Utc>,
    /// The side whose manager makes this change, and so needs no notice of it.
    pub acting_side: Option<Side>,
    /// The number of the decision that was pending before this change.
    decision_before: i32,
    /// Whether the pending decision's time has run out, which `play_on` has yet to deal with.
    is_time_up: bool,
    has_left_lobby: bool,
    is_undo: bool,
    is_changed: bool,
}

impl GameChange {
    pub fn new(record: GameRecord, now: DateTime<Utc>) -> Self {
        Self {
            decision_before: record.row.decision,
            record,
            events: Vec::new(),
            effects: Vec::new(),
            now,
            acting_side: None,
            is_time_up: false,
            has_left_lobby: false,
            is_undo: false,
            is_changed: false,
        }
    }

    /// Whether there is anything to commit.
    pub fn is_changed(&self) -> bool {
        self.is_changed || self.is_time_up
    }

    /// Has the game played on and committed, even if nothing else changes.
    pub fn mark_changed(&mut self) {
        self.is_changed = true;
    }

    pub fn seat_mut(&mut self, side: Side) -> &mut Seat {
        self.is_changed = true;
        &mut self.record.row.seats.0[side]
    }

    /// Gives the event the game's next number.
    pub fn append(&mut self, event: Event) -> &mut game_event::Model {
        self.is_changed = true;
        let row = &mut self.record.row;
        row.sequence += 1;
        self.events.push_mut(game_event::Model {
            game_id: row.id,
            sequence: row.sequence,
            format: row.format,
            kind: <&str>::from(&event).into(),
            event: StoredEvent(event),
            decision: None,
            user_id: None,
            created_at: self.now,
        })
    }

    pub fn mark_ready(&mut self, side: Side) {
        let seat = self.seat_mut(side);
        if !seat.is_ready {
            seat.is_ready = true;
            self.append(Event::Readied { side });
        }
    }

    /// Starts play with these rules and cards.
    pub fn start(&mut self, copies: Copies) {
        let (game, events) = Game::start(copies.setup.clone());
        self.record.copies = Some(Arc::new(copies));
        self.record.row.status = Status::Active;
        self.record.row.started_at = Some(self.now);
        // The seats are written with every turn, and the setup has the lineups now.
        for side in Side::BOTH {
            let seat = self.seat_mut(side);
            seat.lineup = None;
            seat.starting_pitcher = None;
            seat.ready_at = None;
        }
        self.effects.push(Effect::Started);
        self.advance_to(game, events);
    }

    /// Starts a game for which a side may have been waiting.
    pub fn start_from_lobby(&mut self, copies: Copies) {
        self.has_left_lobby = true;
        self.start(copies);
    }

    /// Ends the game without a winner. `event` says why.
    pub fn call_off(&mut self, event: Event) {
        self.append(event);
        self.end(Status::Abandoned);
        self.effects.push(Effect::CalledOff);
    }

    /// Warns `side` that its time is running out.
    pub fn warn(&mut self, side: Side) {
        self.is_changed = true;
        self.record.row.is_warned = true;
        self.effects.push(Effect::DeadlineNear(side));
    }

    /// Takes an async game back from the coach, for a manager who has returned.
    pub fn hand_back(&mut self, side: Side) {
        // Only an answer clears the count, so one more expiry hands the game to the coach again.
        if self.record.is_away(side) {
            let limit = self.record.row.terms.absence.async_expiries;
            self.seat_mut(side).expiries = limit - 1;
        }
        if self.record.row.mode == Mode::Async {
            self.mark_changed();
            self.effects.push(Effect::SideCameBack(side));
        }
    }

    /// Starts the pending decision's clock afresh, since the time that the AI took is not the next side's.
    pub fn start_clock_at(&mut self, now: DateTime<Utc>) {
        let is_new_deadline = self.has_new_decision() && !self.is_undo;
        if is_new_deadline && let Some(deadline) = &mut self.record.row.deadline {
            *deadline += now - self.now;
        }
        self.now = now;
    }

    /// Notes who is waited for, and tells them once. It comes after all that needs no person is played.
    pub fn finish(&mut self) {
        let record = &self.record;
        let waiting_teams = record.waiting_sides().filter_map(|side| record.team(side));
        self.record.row.waits_for = waiting_teams.map(|team| team.0).collect();

        let is_new_turn = self.record.row.mode == Mode::Async && self.has_new_decision();
        let deciding_side = self.record.decision().map(|decision| decision.side);
        let has_just_started = self.has_left_lobby && self.record.in_play().is_some();
        for side in Side::BOTH {
            if self.acting_side == Some(side) {
                continue;
            }
            if is_new_turn && deciding_side == Some(side) {
                self.effects.push(Effect::TurnPassed(side));
            } else if has_just_started {
                self.effects.push(Effect::StartedWhileWaiting(side));
            }
        }
    }

    fn has_new_decision(&self) -> bool {
        self.record.row.decision != self.decision_before
    }

    /// Takes `game` as the new state, and poses its decision or ends it.
    fn advance_to(&mut self, game: Game, events: Vec<Event>) {
        for event in events {
            self.append(event);
        }
        match game.decision() {
            Some(decision) => self.pose_decision(decision.side),
            None => {
                self.end(Status::Completed);
                self.effects.push(Effect::Finished);
            }
        }
        self.record.play = Some(game);
    }

    fn pose_decision(&mut self, side: Side) {
        let row = &mut self.record.row;
        row.decision += 1;
        row.is_warned = false;
        row.deadline = row
            .clock
            .as_ref()
            .map(|clock| self.now + clock.0.time_to_decide(side));
    }

    fn end(&mut self, status: Status) {
        let row = &mut self.record.row;
        row.status = status;
        row.deadline = None;
        row.undo = None;
        row.ended_at = Some(self.now);
        row.is_paused = false;
    }
}
