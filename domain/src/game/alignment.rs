use serde::{Deserialize, Serialize};

use super::{Advantage, Base, State};
use crate::card::{Chart, Faces, Outcome};

/// Where the defence stands for a pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum Alignment {
    #[default]
    Normal,
    InfieldIn,
    OutfieldShallow,
    OutfieldDeep,
}

impl Alignment {
    pub const ALL: [Self; 4] = [
        Self::Normal,
        Self::InfieldIn,
        Self::OutfieldShallow,
        Self::OutfieldDeep,
    ];

    pub(super) fn is_allowed(self, state: &State) -> bool {
        match self {
            Self::Normal => true,
            Self::InfieldIn => state.bases.has(Base::Third) && state.outs < 2,
            Self::OutfieldShallow | Self::OutfieldDeep => !state.bases.is_empty(),
        }
    }

    /// What it adds to a throw from the outfield.
    pub(super) fn outfield_bonus(self, shift: i16) -> i16 {
        match self {
            Self::OutfieldShallow => shift,
            Self::OutfieldDeep => -shift,
            Self::Normal | Self::InfieldIn => 0,
        }
    }

    /// The faces of `chart` as they read against this alignment.
    pub fn faces(self, chart: &Chart, owner: Advantage) -> Faces {
        let mut faces = *chart.faces();
        let highest_ground_ball = || faces.iter().rposition(|&face| face == Outcome::GroundBall);
        let lowest_double = || faces.iter().position(|&face| face == Outcome::Double);
        let batters_highest_out = || {
            faces
                .iter()
                .rposition(|face| face.is_out())
                .filter(|_| owner == Advantage::Batter)
        };
        let changes = match self {
            Self::Normal => return faces,
            Self::InfieldIn => [highest_ground_ball().zip(Some(Outcome::Single)), None],
            Self::OutfieldShallow => [batters_highest_out().zip(Some(Outcome::Double)), None],
            Self::OutfieldDeep => {
                [lowest_double(), batters_highest_out()].map(|face| face.zip(Some(Outcome::Single)))
            }
        };
        for (face, outcome) in changes.into_iter().flatten() {
            faces[face] = outcome;
        }
        faces
    }
}
