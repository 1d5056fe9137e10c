//! What is printed on a card.

mod chart;
mod icon;
mod misplays;
mod position;
mod rarity;
mod scouting;
mod set;

use serde::{Deserialize, Serialize};

pub use chart::{Chart, ChartError, ChartRange, Faces, Outcome};
pub use icon::{Icon, Icons, UnknownIcon};
pub use misplays::{ErrorRatingError, ErrorRatings, HIGHEST_MISPLAY_RATING, MisplayRatings};
pub use position::{Fielding, Position};
pub use rarity::Rarity;
pub use scouting::{ScoutingEntry, ScoutingSection};
pub use set::{CardSet, CardSetError};

use crate::{image::ImageUrl, is_default};

/// A pitcher runs the bases at this Speed.
const PITCHER_SPEED: u8 = 10;

/// A card as it is printed: one player's ratings and chart. Teams own copies of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// The card's identifier, which is unique within its set.
    pub key: String,
    /// The real person's identifier. A two-way player has two cards with one `player`.
    pub player: String,
    pub name: String,
    pub club: String,
    /// What the card costs against a deck's cap.
    pub points: u16,
    pub rarity: Rarity,
    pub hand: Hand,
    #[serde(flatten)]
    pub ratings: Ratings,
    pub chart: Chart,
    #[serde(flatten)]
    pub misplays: MisplayRatings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub icons: Icons,
    #[serde(default, skip_serializing_if = "Reading::is_chart")]
    pub reading: Reading,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<ImageUrl>,
    #[serde(flatten)]
    pub ids: OutsideIds,
}

/// Where the result of a swing on a card is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    /// The server reads it off the card's chart.
    #[default]
    Chart,
    /// The offence reads it off the card's image. The chart only stands in for that.
    Image,
}

impl Reading {
    pub fn is_chart(&self) -> bool {
        *self == Self::Chart
    }
}

/// What other databases call the player or the card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutsideIds {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lahman_id: Option<String>,
    /// The player's id in the league's own service.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upstream_id: Option<String>,
}

/// The numbers on a card, which make it a hitter's or a pitcher's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Ratings {
    Hitter(Hitter),
    Pitcher(Pitcher),
}

/// A hitter's ratings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hitter {
    /// The number that a pitch must beat to give the pitcher the advantage.
    pub on_base: u8,
    /// The number that a throw must beat to put him out.
    pub speed: u8,
    pub fielding: Fielding,
}

/// A pitcher's ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pitcher {
    /// What he adds to each pitch.
    pub control: u8,
    /// The innings that he can pitch before he tires.
    pub ip: u8,
    pub role: Role,
}

/// The job that a pitcher's card names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Starter,
    Reliever,
    Closer,
}

/// The side from which a man bats or throws. With misplays on, it says where his balls are hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hand {
    Left,
    Right,
    Switch,
    Unknown,
}

impl Card {
    /// His ratings, if he is a hitter.
    pub fn hitter(&self) -> Option<&Hitter> {
        match &self.ratings {
            Ratings::Hitter(hitter) => Some(hitter),
            Ratings::Pitcher(_) => None,
        }
    }

    /// His ratings, if he is a pitcher.
    pub fn pitcher(&self) -> Option<&Pitcher> {
        match &self.ratings {
            Ratings::Hitter(_) => None,
            Ratings::Pitcher(pitcher) => Some(pitcher),
        }
    }

    pub fn is_hitter(&self) -> bool {
        self.hitter().is_some()
    }

    pub fn is_pitcher(&self) -> bool {
        self.pitcher().is_some()
    }

    /// Whether he is a pitcher whose role is to start.
    pub fn is_starter(&self) -> bool {
        self.pitcher()
            .is_some_and(|pitcher| pitcher.role == Role::Starter)
    }

    /// Whether he is a hitter whose card lists `position`. See also [`Card::can_play`].
    pub(crate) fn is_listed_at(&self, position: Position) -> bool {
        self.hitter()
            .is_some_and(|hitter| hitter.fielding.lists(position))
    }

    /// His Speed on the bases. All pitchers have the same.
    pub fn speed(&self) -> u8 {
        self.hitter().map_or(PITCHER_SPEED, |hitter| hitter.speed)
    }

    /// His Fielding at `position`, or `None` if he may not play there.
    pub fn fielding_at(&self, position: Position) -> Option<i8> {
        match &self.ratings {
            Ratings::Hitter(hitter) => hitter.fielding.at(position),
            Ratings::Pitcher(_) => (position == Position::Pitcher).then_some(0),
        }
    }

    /// Whether he may play `position`, even at a penalty.
    pub fn can_play(&self, position: Position) -> bool {
        self.fielding_at(position).is_some()
    }

    /// A result on its chart that its kind of card cannot have.
    pub fn foreign_outcome(&self) -> Option<Outcome> {
        let foreign: &[Outcome] = if self.is_hitter() {
            &[Outcome::PopUp]
        } else {
            &[Outcome::SinglePlus, Outcome::Triple]
        };
        self.chart
            .faces()
            .iter()
            .copied()
            .find(|face| foreign.contains(face))
    }

    /// Every position that he may play.
    pub fn valid_positions(&self) -> Vec<Position> {
        Position::ALL
            .into_iter()
            .filter(|&position| self.can_play(position))
            .collect()
    }
}
