//! Everything that is played without a person: the computer's side, standing orders, and time that has run out.

use domain::{
    clock::ExpiryPolicy,
    game::{Choice, Decider, Ending, Event, Game, Refusal, Side},
    manager::{Computer, Level, Manager, Plain},
};
use entity::game::Mode;

use super::{Effect, GameChange};

/// This is over ten times a whole game. Past it, a game in which nobody can score is called off.
const MOST_DECISIONS: usize = 2000;

impl GameChange {
    /// Notes that the pending decision's time has run out. `play_on` then acts on it.
    pub fn run_out_of_time(&mut self) {
        self.is_time_up = true;
    }

    /// Whether `play_on` may have work to do, which can take the AI some milliseconds.
    pub fn needs_the_ai(&self) -> bool {
        self.is_time_up || self.record.may_need_no_person()
    }

    /// Plays on until a person must decide.
    pub fn play_on(&mut self) -> Result<(), Refusal> {
        let mut coach = Computer::bench_coach();
        let mut computer = Computer::new(self.record.row.terms.level);
        if self.is_time_up
            && let Some(decision) = self.record.decision()
        {
            self.expire(decision.side, &mut coach)?;
        }
        for _ in 0..MOST_DECISIONS {
            let record = &self.record;
            let (Some(game), Some(decision)) = (record.in_play(), record.decision()) else {
                return Ok(());
            };
            let side = decision.side;
            if record.is_computer(side) {
                let Some(choice) = computer.choose(game) else {
                    return Ok(());
                };
                self.answer(choice, Decider::Computer, None)?;
            } else {
                let Some(choice) = record.orders(side).delegate(game, &mut coach) else {
                    return Ok(());
                };
                self.answer(
                    choice,
                    Decider::StandingOrders,
                    record.author_of_orders(side),
                )?;
            }
        }
        self.call_off(Event::Abandoned { side: None });
        Ok(())
    }

    /// Has the AI manage both sides for so many plays, or to the end.
    pub fn play_both_sides(&mut self, plays: usize) -> Result<(), Refusal> {
        let mut computer = Computer::new(Level::Hard);
        for _ in 0..MOST_DECISIONS {
            if self.count_plays() >= plays || self.record.row.is_paused {
                return Ok(());
            }
            let Some(choice) = self.record.in_play().and_then(|game| computer.choose(game)) else {
                return Ok(());
            };
            self.answer(choice, Decider::Computer, None)?;
        }
        self.call_off(Event::Abandoned { side: None });
        Ok(())
    }

    fn count_plays(&self) -> usize {
        self.events
            .iter()
            .filter(|row| matches!(row.event.0, Event::Played(_)))
            .count()
    }

    /// Does what the league's rules say for a side whose time has run out.
    fn expire(&mut self, side: Side, coach: &mut Computer) -> Result<(), Refusal> {
        let rules = self.record.row.terms.absence;
        let is_async = self.record.row.mode == Mode::Async;
        let seat = self.seat_mut(side);
        seat.expiries = seat.expiries.saturating_add(1);
        let is_once_too_often = !is_async && seat.expiries >= rules.live_expiries;
        if self.record.is_away(side) {
            self.effects.push(Effect::SideWentAway(side));
        }
        let Some(game) = self.record.in_play() else {
            return Ok(());
        };
        let choice = match rules.on_expiry {
            _ if is_once_too_often => None,
            ExpiryPolicy::Forfeit => None,
            ExpiryPolicy::BenchCoach => coach.choose(game),
            ExpiryPolicy::PenaltyRoll => self.penalise(game.clone(), side),
        };
        match choice {
            Some(choice) => self.answer(choice, Decider::BenchCoach, None),
            None => self.give_up(side, Ending::Forfeit),
        }
    }

    /// Gives the choice that then stands in for the manager's.
    fn penalise(&mut self, game: Game, side: Side) -> Option<Choice> {
        let (penalised, events) = game.penalise(side);
        for event in events {
            self.append(event);
        }
        let choice = Plain.choose(&penalised);
        self.record.play = Some(penalised);
        choice
    }
}
