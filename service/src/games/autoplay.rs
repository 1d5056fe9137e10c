//! Everything that is played without a person: the computer's side, standing orders, and time that has run out.

use std::sync::Arc;

use domain::{
    clock::ExpiryPolicy,
    game::{Choice, Decider, Ending, Event, Game, Side},
    manager::{Computer, Level, Manager, Plain},
};
use entity::{game::Mode, id::GameId};

use super::{GameRecord, draft::Draft, store};
use crate::{App, Error, Result, presence::attendance};

/// Over ten times a whole game. Past it, a game in which nobody can score is called off.
const MOST_DECISIONS: usize = 2000;

/// Plays a new game's first decisions, if standing orders take them. The game is sound without this, so it cannot fail.
///
/// It is apart from the transaction that makes the game, which would hold its locks while the AI waits for a core.
pub(crate) async fn get_going(app: &App, record: Arc<GameRecord>) -> Arc<GameRecord> {
    if !is_delegated(&record) {
        return record;
    }
    let played = store::change(app, record.row.id, |mut draft| async {
        draft.touch();
        Ok(draft)
    });
    played
        .await
        .inspect_err(|error| tracing::warn!(%error, "cannot follow standing orders"))
        .unwrap_or(record)
}

/// The AI manages both sides for so many plays, or to the end.
pub(crate) async fn play_both_sides(app: &App, id: GameId, plays: usize) -> Result<()> {
    let played = store::change(app, id, |mut draft| async move {
        app.managing
            .run(move || draft.play_both_sides(plays).map(|()| draft))
            .await?
    });
    played.await.map(drop)
}

fn is_delegated(record: &GameRecord) -> bool {
    !record.row.is_paused
        && record
            .in_play()
            .zip(record.decision())
            .is_some_and(|(game, decision)| {
                record.is_computer(decision.side)
                    || !record.orders(decision.side).ask_outright(game)
            })
}

/// Plays on until a person must decide. A turn that needs no AI never leaves this thread.
pub(super) async fn play_on(app: &App, mut draft: Draft) -> Result<Draft> {
    if is_delegated(&draft.record) || draft.is_time_up {
        draft = app
            .managing
            .run(move || draft.play_on().map(|()| draft))
            .await??;
        draft.start_clock_at(app.clock.now());
    }
    draft.close();
    Ok(draft)
}

impl Draft {
    fn play_on(&mut self) -> Result<()> {
        let mut coach = Computer::bench_coach();
        let mut computer = Computer::new(self.record.row.terms.level);
        if let Some(decision) = self.record.decision().filter(|_| self.is_time_up) {
            self.expire(decision.side, &mut coach)?;
        }
        for _ in 0..MOST_DECISIONS {
            let record = &self.record;
            let Some((game, decision)) = record.in_play().zip(record.decision()) else {
                return Ok(());
            };
            let side = decision.side;
            let (choice, by, user) = if record.is_computer(side) {
                (computer.choose(game), Decider::Computer, None)
            } else {
                let user = record.seat(side).manager.filter(|_| !record.is_away(side));
                (
                    record.orders(side).delegate(game, &mut coach),
                    Decider::StandingOrders,
                    user,
                )
            };
            let Some(choice) = choice else { return Ok(()) };
            self.answer(choice, by, user).map_err(Error::internal)?;
        }
        self.call_off(Event::Abandoned { side: None });
        Ok(())
    }

    fn play_both_sides(&mut self, plays: usize) -> Result<()> {
        let mut computer = Computer::new(Level::Hard);
        for _ in 0..MOST_DECISIONS {
            let played = self
                .events
                .iter()
                .filter(|row| matches!(row.event.0, Event::Played(_)));
            let game = self
                .record
                .in_play()
                .filter(|_| played.count() < plays && !self.record.row.is_paused);
            let Some(choice) = game.and_then(|game| computer.choose(game)) else {
                return Ok(());
            };
            self.answer(choice, Decider::Computer, None)
                .map_err(Error::internal)?;
        }
        self.call_off(Event::Abandoned { side: None });
        Ok(())
    }

    fn expire(&mut self, side: Side, coach: &mut Computer) -> Result<()> {
        let rules = self.record.row.terms.absence;
        let is_async = self.record.row.mode == Mode::Async;
        let seat = self.seat_mut(side);
        seat.expiries = seat.expiries.saturating_add(1);
        let has_run_out = !is_async && seat.expiries >= rules.live_expiries;
        if self.record.is_away(side) {
            self.beside
                .push(attendance::mark_away(&self.record, side, self.now));
        }
        let Some(game) = self.record.in_play() else {
            return Ok(());
        };
        let choice = match rules.on_expiry {
            _ if has_run_out => None,
            ExpiryPolicy::Forfeit => None,
            ExpiryPolicy::BenchCoach => coach.choose(game),
            ExpiryPolicy::PenaltyRoll => self.penalise(game.clone(), side),
        };
        match choice {
            Some(choice) => self.answer(choice, Decider::BenchCoach, None),
            None => self.give_up(side, Ending::Forfeit),
        }
        .map_err(Error::internal)
    }

    /// Gives the choice that then stands in for the manager's.
    fn penalise(&mut self, game: Game, side: Side) -> Option<Choice> {
        let (game, events) = game.penalise(side);
        for event in events {
            self.append(event);
        }
        Plain.choose(self.record.play.insert(game))
    }
}
