//! The AI. A manager sees the game and never its dice.

mod coach;
mod running;

pub use coach::BenchCoach;

use crate::game::{Choice, Game};

pub trait Manager {
    /// One of `game.options()`, or `None` if the game is over.
    fn choose(&self, game: &Game) -> Option<Choice>;
}

/// Always takes the plain choice: the yardstick for other managers.
pub struct Plain;

impl Manager for Plain {
    fn choose(&self, game: &Game) -> Option<Choice> {
        game.options().next()
    }
}
