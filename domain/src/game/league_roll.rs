//! The further rolls that a league names, for tables of its own. They change nothing on the field.

use serde::{Deserialize, Serialize};

use super::{DiePurpose, Event, Game, Side};
use crate::dice::Dice;

const MOST_DICE: usize = 8;
const MOST_SIDES: u8 = 100;
/// A side may call for so many rolls in a turn at bat, which bounds a game's record.
const MOST_ROLLS_A_TURN: u8 = 6;
/// The most tries at one die. No fair one misses so often.
const MOST_TRIES: usize = 200;

/// The dice of one of a league's own rolls, written as a list of their sides: `[20, 6, 6, 100]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct RollDice(Vec<u8>);

impl RollDice {
    /// The number of sides of each die, in order.
    pub fn sides(&self) -> &[u8] {
        &self.0
    }
}

impl TryFrom<Vec<u8>> for RollDice {
    type Error = &'static str;

    fn try_from(dice: Vec<u8>) -> Result<Self, Self::Error> {
        let are_dice = dice.iter().all(|sides| (2..=MOST_SIDES).contains(sides));
        if are_dice && (1..=MOST_DICE).contains(&dice.len()) {
            Ok(Self(dice))
        } else {
            Err("expected 1 to 8 dice of 2 to 100 sides each, such as [20, 6, 6]")
        }
    }
}

impl From<RollDice> for Vec<u8> {
    fn from(dice: RollDice) -> Self {
        dice.0
    }
}

/// One of a league's own rolls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedRoll {
    pub name: String,
    pub dice: RollDice,
}

/// Why a roll cannot be called for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RollFault {
    #[error("The game is over.")]
    GameOver,
    #[error("This game's league has no roll of that name.")]
    NoSuchRoll,
    #[error("A side may call for {MOST_ROLLS_A_TURN} rolls in a turn at bat.")]
    TooManyRolls,
}

impl Game {
    /// Makes the league's roll of this name for `side`, whoever is to decide.
    ///
    /// The pending decision stays as it is. A penalty that is owed is left for a die of the game.
    pub fn call_roll(
        &self,
        side: Side,
        name: &str,
        dice: &mut dyn Dice,
    ) -> Result<(Self, Vec<Event>), RollFault> {
        if self.decision().is_none() {
            return Err(RollFault::GameOver);
        }
        let roll = self.setup.rolls.iter().find(|roll| roll.name == name);
        let roll = roll.ok_or(RollFault::NoSuchRoll)?;
        if self.state.turn.rolls_called[side] >= MOST_ROLLS_A_TURN {
            return Err(RollFault::TooManyRolls);
        }

        let mut game = self.clone();
        game.state.turn.rolls_called[side] += 1;
        let mut events = vec![Event::RollCalled {
            side,
            roll: roll.clone(),
        }];
        let mut roll_d20 = || {
            let purpose = DiePurpose::League;
            let index = game.state.dice_rolled;
            let roll = dice.roll_for(index, purpose);
            game.state.dice_rolled += 1;
            events.push(Event::DiceRolled {
                index,
                roll,
                purpose,
                side,
            });
            u16::from(roll.face())
        };
        let sides = roll.dice.sides().iter();
        let faces = sides.map(|&sides| face(sides, &mut roll_d20)).collect();
        events.push(Event::RollShown {
            side,
            name: roll.name.clone(),
            faces,
        });
        Ok((game, events))
    }
}

/// Rolls a die of so many `sides` with d20s: one for up to 20 sides, and two for more.
///
/// The top numbers that would make it uneven are rolled again.
fn face(sides: u8, roll_d20: &mut impl FnMut() -> u16) -> u8 {
    let sides = u16::from(sides);
    for _ in 0..MOST_TRIES {
        let mut number = roll_d20() - 1;
        let mut numbers = 20;
        if sides > 20 {
            number = number * 20 + roll_d20() - 1;
            numbers = 400;
        }
        if number < numbers - numbers % sides {
            return (number % sides + 1) as u8;
        }
    }
    1
}
