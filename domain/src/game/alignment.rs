//! The defence's alignments, and what each does to the charts and to throws.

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
    /// Every alignment, the normal one first.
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

    /// What the alignment adds to a throw from the outfield, where `shift` is the league's bonus.
    pub(super) fn outfield_bonus(self, shift: i16) -> i16 {
        match self {
            Self::OutfieldShallow => shift,
            Self::OutfieldDeep => -shift,
            Self::Normal | Self::InfieldIn => 0,
        }
    }

    /// The faces of `chart` as they read against this alignment. `owner` says whose chart it is.
    pub fn faces(self, chart: &Chart, owner: Advantage) -> Faces {
        let mut faces = *chart.faces();
        match self {
            Self::Normal => {}
            Self::InfieldIn => {
                if let Some(highest) = faces.iter().rposition(|&face| face == Outcome::GroundBall) {
                    faces[highest] = Outcome::Single;
                }
            }
            Self::OutfieldShallow => {
                if owner == Advantage::Batter {
                    replace_highest_out(&mut faces, Outcome::Double);
                }
            }
            Self::OutfieldDeep => {
                if let Some(lowest) = faces.iter().position(|&face| face == Outcome::Double) {
                    faces[lowest] = Outcome::Single;
                }
                if owner == Advantage::Batter {
                    replace_highest_out(&mut faces, Outcome::Single);
                }
            }
        }
        faces
    }
}

fn replace_highest_out(faces: &mut Faces, hit: Outcome) {
    if let Some(highest) = faces.iter().rposition(|face| face.is_out()) {
        faces[highest] = hit;
    }
}
