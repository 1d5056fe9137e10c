//! Plays a game again from its recorded answers and dice.

use std::sync::Arc;

use super::{Event, Game, Setup, Undo};
use crate::dice::{Dice, Roll};

/// A game that is being played again, and checked against its record as it goes.
#[derive(Clone)]
pub struct Replay {
    pub game: Game,
    /// How to take back the last step, if the record says that it was.
    undo: Option<Undo>,
}

/// The record is not what today's rules give, at this index of the events that were passed.
#[derive(Debug, PartialEq, Eq)]
pub struct Differs(pub usize);

/// Dice that give whatever a record says was rolled.
struct RecordedDice<'a>(&'a [Event]);

impl Dice for RecordedDice<'_> {
    fn roll(&mut self, wanted: u32) -> Roll {
        let recorded = self.0.iter().find_map(|event| match *event {
            Event::DiceRolled { index, roll, .. } if index == wanted => Some(roll),
            _ => None,
        });
        // Any roll will do for a die that the record lacks, since the events will then differ.
        recorded.unwrap_or(Roll::LOWEST)
    }
}

impl Replay {
    /// A replay that stands at the game's first pitch.
    pub fn new(setup: Arc<Setup>) -> Self {
        Self {
            game: Game::start(setup).0,
            undo: None,
        }
    }

    /// Plays the one step with which `record` begins. Gives how many events that covers.
    pub fn step(&mut self, record: &[Event]) -> Result<usize, Differs> {
        let game = &self.game;
        let first = record.first().ok_or(Differs(0))?;
        let mut undo = None;
        let mut expected = Vec::new();
        let (next, events) = match first {
            Event::Accepted
            | Event::Vacated
            | Event::Readied { .. }
            | Event::Abandoned { .. }
            | Event::Paused
            | Event::Resumed
            | Event::Lapsed => {
                return Ok(1);
            }
            Event::Started => Game::start(game.setup.clone()),
            Event::Decided { choice, .. } => {
                let mut dice = RecordedDice(record);
                let (next, events) = game.step(choice, &mut dice).map_err(|_| Differs(0))?;
                undo = game.undo_for(choice, &next, &events);
                expected.push(first.clone());
                (next, events)
            }
            Event::Undone { .. } => {
                let last_step = self.undo.as_ref().ok_or(Differs(0))?;
                let (earlier, event) = game.undo(last_step);
                (earlier, vec![event])
            }
            Event::RollCalled { side, roll } => game
                .call_roll(*side, &roll.name, &mut RecordedDice(record))
                .map_err(|_| Differs(0))?,
            Event::Penalised { side } => game.penalise(*side),
            Event::Ended { result, .. } if !result.ending.is_played_out() => game
                .give_up(result.winner.opponent(), result.ending)
                .map_err(|_| Differs(0))?,
            _ => return Err(Differs(0)),
        };
        expected.extend(events);
        for (index, event) in expected.iter().enumerate() {
            if record.get(index) != Some(event) {
                return Err(Differs(index));
            }
        }
        *self = Self { game: next, undo };
        Ok(expected.len())
    }
}
