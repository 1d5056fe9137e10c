//! Stops a game's clocks, and starts them again.

use domain::game::{Event, Refusal};
use entity::game::StoredClock;

use super::{Effect, GameChange};

impl GameChange {
    /// Nobody may act in a paused game, and no clock runs.
    pub fn pause(&mut self) -> Result<(), Refusal> {
        let side = self.record.decision().ok_or(Refusal::GameOver)?.side;
        let row = &mut self.record.row;
        if row.is_paused {
            return Ok(());
        }
        if let (Some(StoredClock(clock)), Some(deadline)) = (&mut row.clock, row.deadline) {
            let time_left = (deadline - self.now).to_std().unwrap_or_default();
            clock.stop(side, time_left);
        }
        row.deadline = None;
        row.is_paused = true;
        row.undo = None;
        self.append(Event::Paused);
        self.effects.push(Effect::Paused);
        Ok(())
    }

    /// The side to decide keeps its bank, and has the whole time for its decision again.
    pub fn resume(&mut self) -> Result<(), Refusal> {
        let side = self.record.decision().ok_or(Refusal::GameOver)?.side;
        let row = &mut self.record.row;
        if !row.is_paused {
            return Ok(());
        }
        if let Some(StoredClock(clock)) = &mut row.clock {
            clock.reset(side);
            row.deadline = Some(self.now + clock.time_to_decide(side));
        }
        row.is_paused = false;
        row.is_warned = false;
        self.append(Event::Resumed);
        self.effects.push(Effect::Resumed(side));
        Ok(())
    }
}
