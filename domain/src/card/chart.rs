//! A card's chart: the result that each face of the d20 gives.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::dice::Roll;

/// The result of a swing, as a face of a chart gives it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::Display,
)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[strum(serialize = "PU")]
    PopUp,
    #[strum(serialize = "SO")]
    Strikeout,
    #[strum(serialize = "GB")]
    GroundBall,
    #[strum(serialize = "FB")]
    FlyBall,
    #[strum(serialize = "BB")]
    Walk,
    #[strum(serialize = "1B")]
    Single,
    /// A single on which the batter takes second if it is empty after the play.
    #[strum(serialize = "1B+")]
    SinglePlus,
    #[strum(serialize = "2B")]
    Double,
    #[strum(serialize = "3B")]
    Triple,
    #[strum(serialize = "HR")]
    HomeRun,
}

impl Outcome {
    /// Every outcome, in the order in which a card prints them.
    pub const ALL: [Self; 10] = [
        Self::PopUp,
        Self::Strikeout,
        Self::GroundBall,
        Self::FlyBall,
        Self::Walk,
        Self::Single,
        Self::SinglePlus,
        Self::Double,
        Self::Triple,
        Self::HomeRun,
    ];

    pub fn is_out(self) -> bool {
        matches!(
            self,
            Self::PopUp | Self::Strikeout | Self::GroundBall | Self::FlyBall
        )
    }

    /// The outcome in words, such as "Ground ball". `Display` gives the card's `GB`.
    pub fn name(self) -> &'static str {
        match self {
            Self::PopUp => "Pop-up",
            Self::Strikeout => "Strikeout",
            Self::GroundBall => "Ground ball",
            Self::FlyBall => "Fly ball",
            Self::Walk => "Walk",
            Self::Single => "Single",
            Self::SinglePlus => "Single plus",
            Self::Double => "Double",
            Self::Triple => "Triple",
            Self::HomeRun => "Home run",
        }
    }

    /// The total bases of a hit; 0 for anything else.
    pub fn bases(self) -> u8 {
        match self {
            Self::PopUp | Self::Strikeout | Self::GroundBall | Self::FlyBall | Self::Walk => 0,
            Self::Single | Self::SinglePlus => 1,
            Self::Double => 2,
            Self::Triple => 3,
            Self::HomeRun => 4,
        }
    }
}

/// The results of faces 1 to 20, in order.
pub type Faces = [Outcome; Roll::FACES];

/// A run of faces with one result, as a card prints it: `GB 4-6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChartRange {
    pub outcome: Outcome,
    pub from: u8,
    /// The last face, or `None` for an open range such as `21+`.
    pub to: Option<u8>,
}

/// A chart that covers faces 1 to 20 once each, with an out and an on-base face among them.
///
/// Written `SO 1-3, GB 4, FB 5-7, BB 8-12, 1B 13-20, HR 21+`. Ranges above 20 are kept for
/// display and never rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Chart {
    ranges: Vec<ChartRange>,
    faces: Faces,
}

/// Why some ranges do not make a chart.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChartError {
    #[error("`{0}` is not a result with its faces, such as `GB 4-6`")]
    Unreadable(String),
    #[error("face {0} has no result")]
    Gap(u8),
    #[error("face {0} has two results")]
    Overlap(u8),
    #[error("no face from 1 to 20 is an out")]
    NoOut,
    #[error("no face from 1 to 20 puts the batter on base")]
    NoOnBase,
}

impl Chart {
    /// Makes a chart from its ranges, which may come in any order.
    pub fn new(mut ranges: Vec<ChartRange>) -> Result<Self, ChartError> {
        ranges.sort_by_key(|range| range.from);
        let mut faces = [Outcome::Strikeout; Roll::FACES];
        for (face, result) in (1..).zip(&mut faces) {
            let mut covering = ranges.iter().filter(|range| range.covers(face));
            *result = covering.next().ok_or(ChartError::Gap(face))?.outcome;
            if covering.next().is_some() {
                return Err(ChartError::Overlap(face));
            }
        }
        match faces.iter().filter(|face| face.is_out()).count() {
            0 => Err(ChartError::NoOut),
            Roll::FACES => Err(ChartError::NoOnBase),
            _ => Ok(Self { ranges, faces }),
        }
    }

    /// Makes a chart from the number of faces that each result has, from face 1 up.
    pub fn from_counts(
        counts: impl IntoIterator<Item = (Outcome, u8)>,
    ) -> Result<Self, ChartError> {
        let mut ranges = Vec::new();
        let mut last_face = 0_u8;
        for (outcome, count) in counts {
            if count == 0 {
                continue;
            }
            let from = last_face.saturating_add(1);
            last_face = last_face.saturating_add(count);
            ranges.push(ChartRange {
                outcome,
                from,
                to: Some(last_face),
            });
        }
        Self::new(ranges)
    }

    /// The printed ranges, lowest first, including any above 20.
    pub fn ranges(&self) -> &[ChartRange] {
        &self.ranges
    }

    /// The results of the faces that can be rolled.
    pub fn faces(&self) -> &Faces {
        &self.faces
    }
}

impl ChartRange {
    fn covers(&self, face: u8) -> bool {
        self.from <= face && self.to.is_none_or(|to| face <= to)
    }

    /// Reads `GB 4-6`, `GB 4` or `HR 21+`.
    fn parse(text: &str) -> Option<Self> {
        let (outcome, faces) = text.split_once(' ')?;
        let (from, to) = if let Some(from) = faces.strip_suffix('+') {
            (from, None)
        } else {
            let (from, to) = faces.split_once('-').unwrap_or((faces, faces));
            (from, Some(to.parse().ok()?))
        };
        let from = from.parse().ok()?;
        if from == 0 || to.is_some_and(|to| to < from) {
            return None;
        }
        let outcome = outcome.parse().ok()?;
        Some(Self { outcome, from, to })
    }
}

impl FromStr for ChartRange {
    type Err = ChartError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).ok_or_else(|| ChartError::Unreadable(text.to_owned()))
    }
}

impl fmt::Display for ChartRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.outcome, self.from)?;
        match self.to {
            None => f.write_str("+"),
            Some(to) if to == self.from => Ok(()),
            Some(to) => write!(f, "-{to}"),
        }
    }
}

impl FromStr for Chart {
    type Err = ChartError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let ranges = text.split(',').map(|range| range.trim().parse());
        Self::new(ranges.collect::<Result<_, _>>()?)
    }
}

impl From<Chart> for String {
    fn from(chart: Chart) -> Self {
        let ranges: Vec<_> = chart.ranges.iter().map(ToString::to_string).collect();
        ranges.join(", ")
    }
}

impl TryFrom<String> for Chart {
    type Error = ChartError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_above_twenty_are_kept_and_never_rolled() {
        let text = "PU 1-2, SO 3-17, BB 18, 1B 19-24, HR 25+";
        let chart: Chart = text.parse().unwrap();
        assert_eq!(chart.faces()[19], Outcome::Single);
        assert!(!chart.faces().contains(&Outcome::HomeRun));
        assert_eq!(String::from(chart), text);
    }

    #[test]
    fn a_faulty_chart_says_what_is_wrong() {
        let fault = |text: &str| text.parse::<Chart>().unwrap_err();
        assert_eq!(fault("SO 1-3, 1B 5-20"), ChartError::Gap(4));
        assert_eq!(fault("SO 1-5, 1B 5-20"), ChartError::Overlap(5));
        assert_eq!(fault("1B 1-20, SO 21+"), ChartError::NoOut);
        assert_eq!(fault("SO 1-20, HR 21+"), ChartError::NoOnBase);
        assert_eq!(fault("SO 5-1"), ChartError::Unreadable("SO 5-1".into()));
    }
}
