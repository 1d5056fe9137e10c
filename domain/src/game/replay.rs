//! Plays a game again from its recorded answers and dice.

use std::sync::Arc;

use super::{Event, Game, Setup, Undo};
use crate::dice::{Dice, Roll};

#[derive(Clone)]
pub struct Replay {
    pub game: Game,
    undo: Option<Undo>,
}

/// The record is not what today's rules give, at this index of the events that were passed.
#[derive(Debug, PartialEq, Eq)]
pub struct Differs(pub usize);

struct Recorded<'a>(&'a [Event]);

impl Dice for Recorded<'_> {
    fn roll(&mut self, wanted: u32) -> Roll {
        let recorded = self.0.iter().find_map(|event| match *event {
            Event::DiceRolled { index, roll, .. } if index == wanted => Some(roll),
            _ => None,
        });
        // The comparison of the events then fails.
        recorded.unwrap_or(Roll::LOWEST)
    }
}

impl Replay {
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
                let (next, events) = game
                    .step(choice, &mut Recorded(record))
                    .map_err(|_| Differs(0))?;
                undo = game.undo_for(choice, &next, &events);
                expected.push(first.clone());
                (next, events)
            }
            Event::Undone { .. } => {
                let (earlier, event) = game.undo(self.undo.as_ref().ok_or(Differs(0))?);
                (earlier, vec![event])
            }
            Event::Penalised { side } => game.penalise(*side),
            Event::Ended { result, .. } if !result.ending.is_played_out() => game
                .give_up(result.winner.opponent(), result.ending)
                .map_err(|_| Differs(0))?,
            _ => return Err(Differs(0)),
        };
        expected.extend(events);
        if let Some(index) =
            (0..expected.len()).find(|&index| record.get(index) != Some(&expected[index]))
        {
            return Err(Differs(index));
        }
        *self = Self { game: next, undo };
        Ok(expected.len())
    }
}
