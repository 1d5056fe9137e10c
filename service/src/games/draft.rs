//! A change to a game that is not yet committed. No I/O happens here.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use domain::{
    commentary,
    game::{Choice, Decider, Ending, Event, Game, Refusal, Side},
};
use entity::{
    game::{Mode, Seat, Status, StoredClock, StoredUndo},
    game_event::{self, StoredEvent},
    game_setup::Copies,
    id::UserId,
    notification::Kind,
};
use sea_orm::Statement;

use super::{FORMAT, GameRecord};
use crate::{
    admin::Act,
    presence::attendance,
    queue::{AdvanceCompetition, Job, NotifyOfGame, Queued, RecordResult, RewardGame, TendPots},
};

pub(super) struct Draft {
    pub record: GameRecord,
    pub events: Vec<game_event::Model>,
    pub jobs: Vec<Queued>,
    pub now: DateTime<Utc>,
    /// Whether the game started in this change, so that its copies are still to be stored.
    pub is_start: bool,
    /// For the admins' log, if one of them makes this change.
    pub act: Option<Act>,
    /// Writes to other tables, which are committed with it.
    pub beside: Vec<Statement>,
    /// Whether the pending decision's time has run out, which `play_on` has yet to deal with.
    pub is_time_up: bool,
    /// The side whose manager makes this change, and so needs no notice of it.
    pub acting: Option<Side>,
    /// The decision that was pending before.
    first_decision: i32,
    /// Whether the game has left its lobby in this change, which a side that waited there must hear of.
    has_left_lobby: bool,
    is_undo: bool,
    is_changed: bool,
}

impl Draft {
    pub fn new(record: GameRecord, now: DateTime<Utc>) -> Self {
        Self {
            first_decision: record.row.decision,
            record,
            events: Vec::new(),
            jobs: Vec::new(),
            now,
            is_start: false,
            act: None,
            beside: Vec::new(),
            is_time_up: false,
            acting: None,
            has_left_lobby: false,
            is_undo: false,
            is_changed: false,
        }
    }

    pub fn is_changed(&self) -> bool {
        self.is_changed || self.is_time_up
    }

    pub fn touch(&mut self) {
        self.is_changed = true;
    }

    pub fn needs_transaction(&self) -> bool {
        self.is_start || self.act.is_some() || !self.beside.is_empty()
    }

    pub fn seat_mut(&mut self, side: Side) -> &mut Seat {
        self.is_changed = true;
        &mut self.record.row.seats.0[side]
    }

    pub fn append(&mut self, event: Event) -> &mut game_event::Model {
        self.is_changed = true;
        let row = &mut self.record.row;
        row.sequence += 1;
        self.events.push_mut(game_event::Model {
            game_id: row.id,
            sequence: row.sequence,
            format: FORMAT,
            kind: <&str>::from(&event).into(),
            event: StoredEvent(event),
            decision: None,
            user_id: None,
            created_at: self.now,
        })
    }

    pub fn mark_ready(&mut self, side: Side) {
        if !std::mem::replace(&mut self.seat_mut(side).is_ready, true) {
            self.append(Event::Readied { side });
        }
    }

    pub fn start(&mut self, copies: Copies) {
        let (game, events) = Game::start(copies.setup.clone());
        self.record.copies = Some(Arc::new(copies));
        self.record.row.status = Status::Active;
        self.record.row.started_at = Some(self.now);
        self.is_start = true;
        // The seats are written with every turn, and the lineups are in the copies now.
        for side in Side::BOTH {
            let Seat {
                lineup,
                starting_pitcher,
                ready_at,
                ..
            } = self.seat_mut(side);
            *lineup = None;
            *starting_pitcher = None;
            *ready_at = None;
        }
        self.expect_managers();
        self.tend_pots();
        self.go_on(game, events);
    }

    pub fn start_from_lobby(&mut self, copies: Copies) {
        self.has_left_lobby = true;
        self.start(copies);
    }

    pub fn expect_managers(&mut self) {
        if self.record.row.mode == Mode::Live {
            self.beside
                .extend(Side::BOTH.map(|side| attendance::expect(&self.record, side, self.now)));
        }
    }

    /// Has its season or tournament, if it is in one, look at it again.
    pub fn tell_competition(&mut self) {
        self.jobs.extend(
            self.record
                .row
                .terms
                .fixture
                .map(|after| AdvanceCompetition { after }.queued()),
        );
    }

    fn tend_pots(&mut self) {
        let row = &self.record.row;
        self.jobs.extend(
            row.terms
                .has_pots
                .then(|| TendPots { game: row.id }.queued()),
        );
    }

    /// Ends it without a winner. `event` says why.
    pub fn call_off(&mut self, event: Event) {
        self.append(event);
        self.end(Status::Abandoned);
        self.tell_competition();
    }

    pub fn give_up(&mut self, side: Side, ending: Ending) -> Result<(), Refusal> {
        let (game, events) = self
            .record
            .in_play()
            .ok_or(Refusal::GameOver)?
            .give_up(side, ending)?;
        self.go_on(game, events);
        Ok(())
    }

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
        let undo = game
            .undo_for(&choice, &next, &events)
            .filter(|_| by == Decider::Manager);

        let row = &mut self.record.row;
        let clock = row.clock.as_ref().map(|clock| clock.0);
        let deadline = row.deadline;
        let was_warned = row.is_warned;
        if let (Some(clock), Some(deadline)) = (&mut row.clock, row.deadline) {
            clock.0.stop(
                decision.side,
                (deadline - self.now).to_std().unwrap_or_default(),
            );
            // A manager gains no time by a lineup change. One whose time ran out starts afresh.
            if !choice.is_lineup_change() || by == Decider::BenchCoach {
                clock.0.reset(decision.side);
            }
        }
        let number = row.decision;
        let sequence = row.sequence + 1;
        if by == Decider::Manager {
            let seat = self.seat_mut(decision.side);
            seat.expiries = 0;
            seat.last_answer = sequence;
        }
        let answer = self.append(Event::Decided {
            side: decision.side,
            kind: decision.kind,
            choice,
            label,
            by,
        });
        answer.decision = Some(number);
        answer.user_id = user;
        self.go_on(next, events);
        let row = &mut self.record.row;
        let earlier_by_ms = row
            .deadline
            .zip(deadline)
            .map_or(0, |(new, old)| (new - old).num_milliseconds());
        row.undo = undo.map(|undo| StoredUndo {
            undo,
            clock,
            earlier_by_ms,
            was_warned,
        });
        Ok(())
    }

    /// Puts both clocks back as they were, and the deadline too: the time since is the undoing side's own.
    pub fn undo(&mut self, stored: StoredUndo) {
        let deadline = stored.deadline(self.record.row.deadline);
        let StoredUndo {
            undo,
            clock,
            was_warned,
            ..
        } = stored;
        let Some((game, event)) = self.record.in_play().map(|game| game.undo(&undo)) else {
            return;
        };
        self.seat_mut(undo.side).undos += 1;
        self.go_on(game, vec![event]);
        self.is_undo = true;
        if self.record.row.mode == Mode::Async {
            // It is no longer their turn, so this takes their notice back.
            self.notify(Kind::YourTurn, undo.side.opponent());
        }
        let row = &mut self.record.row;
        row.clock = clock.map(StoredClock);
        row.deadline = deadline;
        row.undo = None;
        row.is_warned = was_warned;
    }

    /// Only an answer clears the count, so one more expiry hands the game to the coach again.
    pub fn hand_back(&mut self, side: Side) {
        if self.record.is_away(side) {
            self.seat_mut(side).expiries = self.record.row.terms.absence.async_expiries - 1;
        }
        let team = self.record.team(side).unwrap_or_default();
        if self.record.row.mode == Mode::Async {
            self.touch();
            self.beside
                .push(attendance::forget_side(self.record.row.id, team));
        }
    }

    pub fn warn(&mut self, side: Side) {
        self.is_changed = true;
        self.record.row.is_warned = true;
        self.notify(Kind::DeadlineNear, side);
    }

    /// Takes `game` as the new state, and poses its decision or ends it.
    fn go_on(&mut self, game: Game, events: Vec<Event>) {
        for event in events {
            self.append(event);
        }
        match game.decision() {
            Some(decision) => {
                let row = &mut self.record.row;
                row.decision = row.decision + 1;
                row.is_warned = false;
                row.deadline = row
                    .clock
                    .as_ref()
                    .map(|clock| self.now + clock.0.time_to_decide(decision.side));
            }
            None => {
                self.jobs.push(
                    RewardGame {
                        game: self.record.row.id,
                    }
                    .queued(),
                );
                self.jobs.push(
                    RecordResult {
                        game: self.record.row.id,
                    }
                    .queued(),
                );
                self.end(Status::Completed);
            }
        }
        self.record.play = Some(game);
    }

    /// The time that the AI took, and waited for a core, is not the next side's.
    pub fn start_clock_at(&mut self, now: DateTime<Utc>) {
        let row = &mut self.record.row;
        if row.decision != self.first_decision && !self.is_undo {
            row.deadline = row.deadline.map(|deadline| deadline + (now - self.now));
        }
        self.now = now;
    }

    /// Once all that needs no person is played: notes who is waited for, and tells them once.
    pub fn close(&mut self) {
        let record = &self.record;
        let is_new = record.row.mode == Mode::Async && record.row.decision != self.first_decision;
        let asked = record.decision().map(|decision| decision.side);
        self.record.row.waits_for = record
            .waiting_sides()
            .filter_map(|side| Some(record.team(side)?.0))
            .collect();
        let is_start_news = self.has_left_lobby && self.record.in_play().is_some();
        for side in Side::BOTH {
            if self.acting == Some(side) {
                continue;
            }
            if is_new && asked == Some(side) {
                self.notify(Kind::YourTurn, side);
            } else if is_start_news {
                self.notify(Kind::GameStarted, side);
            }
        }
    }

    pub fn notify(&mut self, kind: Kind, side: Side) {
        let row = &self.record.row;
        self.jobs.push(
            NotifyOfGame {
                game: row.id,
                kind,
                side,
                serial: row.version + 1,
            }
            .queued(),
        );
    }

    fn end(&mut self, status: Status) {
        for side in Side::BOTH {
            self.notify(Kind::GameOver, side);
        }
        let row = &mut self.record.row;
        row.status = status;
        row.deadline = None;
        row.undo = None;
        row.ended_at = Some(self.now);
        row.is_paused = false;
        self.beside.push(attendance::forget(row.id));
        self.tend_pots();
    }
}
