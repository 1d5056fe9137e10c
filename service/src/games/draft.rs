//! A change to a game that is not yet committed. No I/O happens here.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use domain::{
    commentary,
    game::{Choice, Decider, Event, Game, Refusal, Side},
    manager::{BenchCoach, Manager},
};
use entity::{
    game::{Mode, Seat, Status},
    game_event::{self, StoredEvent},
    game_setup::Copies,
    id::UserId,
    notification::Kind,
};

use super::{FORMAT, GameRecord};
use crate::{
    Error, Result,
    admin::Act,
    queue::{Job, NotifyOfGame, Queued, RewardGame},
};

/// Far more than the computer can decide in a row, as the other side is asked at every turn at bat.
const MOST_COMPUTER_DECISIONS: usize = 20;

pub(super) struct Draft {
    pub record: GameRecord,
    pub events: Vec<game_event::Model>,
    pub jobs: Vec<Queued>,
    pub now: DateTime<Utc>,
    /// Whether the game started in this change, so that its copies are still to be stored.
    pub is_start: bool,
    /// For the admins' log, if one of them makes this change.
    pub act: Option<Act>,
    is_changed: bool,
}

impl Draft {
    pub fn new(record: GameRecord, now: DateTime<Utc>) -> Self {
        Self {
            record,
            events: Vec::new(),
            jobs: Vec::new(),
            now,
            is_start: false,
            act: None,
            is_changed: false,
        }
    }

    pub fn is_changed(&self) -> bool {
        self.is_changed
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

    pub fn start(&mut self, copies: Copies) -> Result<()> {
        let (game, events) = Game::start(copies.setup.clone());
        self.record.copies = Some(Arc::new(copies));
        self.record.row.status = Status::Active;
        self.record.row.started_at = Some(self.now);
        self.is_start = true;
        self.go_on(game, events);
        self.play_for_computer()
    }

    pub fn abandon(&mut self, side: Option<Side>) {
        self.append(Event::Abandoned { side });
        self.end(Status::Abandoned);
    }

    pub fn concede(&mut self, side: Side) -> Result<(), Refusal> {
        let (game, events) = self.record.in_play().ok_or(Refusal::GameOver)?.concede(side)?;
        self.go_on(game, events);
        Ok(())
    }

    /// Answers the pending decision. `user` is the manager, when one answers.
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

        let row = &mut self.record.row;
        if let (Some(clock), Some(deadline)) = (&mut row.clock, row.deadline) {
            clock.0.stop(decision.side, (deadline - self.now).to_std().unwrap_or_default());
            // A manager gains no time by a lineup change. One whose time ran out starts afresh.
            if !choice.is_lineup_change() || by == Decider::BenchCoach {
                clock.0.reset(decision.side);
            }
        }
        let number = row.decision;
        let answer = self.append(Event::Decided {
            side: decision.side,
            kind: decision.kind,
            choice,
            label,
            by,
        });
        (answer.decision, answer.user_id) = (Some(number), user);
        self.go_on(next, events);
        Ok(())
    }

    /// The AI answers the pending decision.
    pub fn answer_by_coach(&mut self, by: Decider) -> Result<()> {
        let choice = self.record.play.as_ref().and_then(|game| BenchCoach.choose(game));
        self.answer(
            choice.ok_or_else(|| Error::internal("the coach has nothing to decide"))?,
            by,
            None,
        )
        .map_err(Error::internal)
    }

    /// Plays on until a person must decide.
    pub fn play_for_computer(&mut self) -> Result<()> {
        for _ in 0..MOST_COMPUTER_DECISIONS {
            match self.record.decision() {
                Some(decision) if self.record.is_computer(decision.side) => {
                    self.answer_by_coach(Decider::Computer)?
                }
                _ => return Ok(()),
            }
        }
        Err(Error::internal("the computer does not stop deciding"))
    }

    /// Takes `game` as the new state, and poses its decision or ends it.
    fn go_on(&mut self, game: Game, events: Vec<Event>) {
        for event in events {
            self.append(event);
        }
        match game.decision() {
            Some(decision) => {
                let was_deciding = self.record.decision().map(|before| before.side);
                if self.record.row.mode == Mode::Async && was_deciding != Some(decision.side) {
                    self.notify(Kind::YourTurn, decision.side);
                }
                let row = &mut self.record.row;
                row.decision += 1;
                row.deadline = row
                    .clock
                    .as_ref()
                    .map(|clock| self.now + clock.0.time_to_decide(decision.side));
            }
            None => {
                self.jobs.push(RewardGame { game: self.record.row.id }.queued());
                self.end(Status::Completed);
            }
        }
        self.record.play = Some(game);
    }

    pub fn notify(&mut self, kind: Kind, side: Side) {
        self.jobs.push(
            NotifyOfGame {
                game: self.record.row.id,
                kind,
                side,
                sequence: self.record.row.sequence,
            }
            .queued(),
        );
    }

    fn end(&mut self, status: Status) {
        for side in Side::BOTH {
            self.notify(Kind::GameOver, side);
        }
        let row = &mut self.record.row;
        (row.status, row.deadline, row.ended_at) = (status, None, Some(self.now));
    }
}
