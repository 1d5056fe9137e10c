//! A swing on a card that is only an image: the league's dice are rolled, and the offence selects
//! the result.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Advantage, Choice, Game, Phase};
use crate::{
    card::{Card, Faces, Outcome},
    dice::Roll,
};

const MOST_DICE: usize = 6;

/// The faces shown, in the order of the league's dice.
pub type Shown = ArrayVec<u8, MOST_DICE>;

/// How a league plays a swing on a card that is only an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SelectionRules {
    pub dice: LeagueDice,
    /// Whether the pitch says whose card is read. If not the dice do, and the pitch only picks the
    /// stand-in chart.
    pub pitch_picks_card: bool,
}

impl Default for SelectionRules {
    fn default() -> Self {
        Self {
            dice: LeagueDice([20, 0, 0, 0, 0, 0]),
            pitch_picks_card: true,
        }
    }
}

/// The dice that a league's cards are read with, written as a list such as `[6, 6, 6, 20]`.
///
/// The array holds the sides of each die, and then zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct LeagueDice([u8; MOST_DICE]);

impl LeagueDice {
    /// The number of sides of each die, in order.
    pub fn sides(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().take_while(|&sides| sides > 0)
    }

    /// The face that a d20's `roll` stands for on a die with so many `sides`.
    ///
    /// A smaller die is read off a d20, so that it can be checked like any other roll. The top
    /// faces that would make it uneven give `None`, and are rolled again.
    pub fn face(sides: u8, roll: Roll) -> Option<u8> {
        let highest_even_face = 20 - 20 % sides;
        if roll.face() > highest_even_face {
            return None;
        }
        Some((roll.face() - 1) % sides + 1)
    }
}

impl TryFrom<Vec<u8>> for LeagueDice {
    type Error = &'static str;

    fn try_from(dice: Vec<u8>) -> Result<Self, Self::Error> {
        if !(1..=MOST_DICE).contains(&dice.len())
            || dice.iter().any(|sides| !(2..=20).contains(sides))
        {
            return Err("expected 1 to 6 dice of 2 to 20 sides each, such as [6, 6, 6, 20]");
        }
        Ok(Self(padded_with_zeros(&dice)))
    }
}

impl From<LeagueDice> for Vec<u8> {
    fn from(dice: LeagueDice) -> Self {
        dice.sides().collect()
    }
}

fn padded_with_zeros(numbers: &[u8]) -> [u8; MOST_DICE] {
    std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0))
}

/// What the batter was told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sign {
    SwingAway,
    Bunt,
    HitAndRun,
}

impl Sign {
    pub(super) fn of(call: &Choice) -> Self {
        match call {
            Choice::Bunt => Self::Bunt,
            Choice::HitAndRun => Self::HitAndRun,
            _ => Self::SwingAway,
        }
    }
}

/// The dice that are to be read off a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub sign: Sign,
    /// Whose card is read, or `None` where the dice say whose it is.
    pub card: Option<Advantage>,
    /// The faces, and then zeros.
    pub(super) faces: [u8; MOST_DICE],
    /// What the first d20 gives on the stand-in chart. It is the result if no person selects one.
    pub stand_in: Outcome,
}

impl Selection {
    pub(super) fn new(
        sign: Sign,
        card: Option<Advantage>,
        shown: &Shown,
        stand_in: Outcome,
    ) -> Self {
        let faces = padded_with_zeros(shown);
        Self {
            sign,
            card,
            faces,
            stand_in,
        }
    }

    /// The face that each die shows, in the order of the league's dice.
    pub fn faces(&self) -> impl Iterator<Item = u8> {
        self.faces.into_iter().take_while(|&face| face > 0)
    }

    /// Every result, the stand-in's first.
    pub(super) fn options(self) -> impl Iterator<Item = Choice> {
        let others = Outcome::ALL
            .into_iter()
            .filter(move |&outcome| outcome != self.stand_in);
        std::iter::once(self.stand_in)
            .chain(others)
            .map(Choice::Select)
    }
}

/// The faces are written as `3, 5, 2`.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<_> = self.faces().map(|face| face.to_string()).collect();
        f.write_str(&faces.join(", "))
    }
}

impl Game {
    /// The dice that the offence is to read, if that is the pending decision.
    pub fn selection(&self) -> Option<Selection> {
        if let Phase::Select(selection) = self.state.phase {
            Some(selection)
        } else {
            None
        }
    }

    fn card_with(&self, advantage: Advantage) -> &Card {
        match advantage {
            Advantage::Pitcher => self.pitcher_card(),
            Advantage::Batter => self.batter_card(),
        }
    }

    /// What a swing gives on the chart of whoever has the advantage.
    pub(super) fn read_chart(&self, advantage: Advantage, roll: Roll) -> Outcome {
        roll.on(&self.faces_of(advantage))
    }

    /// That chart's faces, as they read against the defence's alignment.
    pub(super) fn faces_of(&self, advantage: Advantage) -> Faces {
        let chart = &self.card_with(advantage).chart;
        self.state.turn.alignment.faces(chart, advantage)
    }

    /// Whether the swing may fall on a card that is only an image, so that a person must read it.
    pub(super) fn needs_selection(&self, advantage: Advantage) -> bool {
        let is_image = |advantage| !self.card_with(advantage).reading.is_chart();
        if self.setup.rules.selection.pitch_picks_card {
            is_image(advantage)
        } else {
            is_image(Advantage::Batter) || is_image(Advantage::Pitcher)
        }
    }
}
