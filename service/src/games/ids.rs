//! Ids of decisions and options. They are unique across games, so a client can cache by them.

use std::fmt;

use domain::game::Choice;
use entity::id::GameId;

/// Names one decision of one game. The default is an id that no decision has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DecisionId {
    pub(super) game: GameId,
    pub(super) number: i32,
}

/// Names one option of one decision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionId(pub String);

impl DecisionId {
    pub fn game(self) -> GameId {
        self.game
    }

    pub fn option(self, choice: &Choice) -> OptionId {
        OptionId(format!("{self}:{}", choice.key()))
    }
}

impl fmt::Display for DecisionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.game, self.number)
    }
}

impl std::str::FromStr for DecisionId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (game, number) = text.split_once(':').ok_or(())?;
        Ok(Self {
            game: game.parse().map_err(drop)?,
            number: number.parse().map_err(drop)?,
        })
    }
}
