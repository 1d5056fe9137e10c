//! The positions, and how well a hitter fields at each.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

const HIGHEST_FIELDING: i8 = 20;
/// The Fielding at first base of a hitter who lists only other positions.
const UNLISTED_AT_FIRST: i8 = -1;
/// The Fielding at first base of a hitter who lists no position at all.
const DESIGNATED_HITTER_AT_FIRST: i8 = -2;

/// Where a man plays. It is written and stored as on a scorecard: `C`, `1B`, `SS`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::Display,
)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Position {
    #[strum(serialize = "C")]
    Catcher,
    #[strum(serialize = "1B")]
    FirstBase,
    #[strum(serialize = "2B")]
    SecondBase,
    #[strum(serialize = "3B")]
    ThirdBase,
    #[strum(serialize = "SS")]
    Shortstop,
    #[strum(serialize = "LF")]
    LeftField,
    #[strum(serialize = "CF")]
    CenterField,
    #[strum(serialize = "RF")]
    RightField,
    #[strum(serialize = "DH")]
    DesignatedHitter,
    #[strum(serialize = "P")]
    Pitcher,
}

use Position::*;

impl Position {
    pub const ALL: [Self; 10] = [
        Catcher,
        FirstBase,
        SecondBase,
        ThirdBase,
        Shortstop,
        LeftField,
        CenterField,
        RightField,
        DesignatedHitter,
        Pitcher,
    ];
    /// The eight places that hitters must fill.
    pub const FIELD: [Self; 8] = [
        Catcher,
        FirstBase,
        SecondBase,
        ThirdBase,
        Shortstop,
        LeftField,
        CenterField,
        RightField,
    ];
    pub const INFIELD: [Self; 4] = [FirstBase, SecondBase, ThirdBase, Shortstop];
    pub const OUTFIELD: [Self; 3] = [LeftField, CenterField, RightField];

    /// The nine who take the field, in the order of their [numbers](Self::number).
    pub const NUMBERED: [Self; 9] = [
        Pitcher,
        Catcher,
        FirstBase,
        SecondBase,
        ThirdBase,
        Shortstop,
        LeftField,
        CenterField,
        RightField,
    ];

    /// Its number on a scorecard: 1 for the pitcher, 6 for the shortstop, 10 for the DH.
    pub fn number(self) -> u8 {
        match self {
            Pitcher => 1,
            // The others are declared in the order of their numbers, from the catcher's 2.
            other => other as u8 + 2,
        }
    }

    /// Whether a hitter may play here though his card does not list it.
    pub(crate) fn takes_any_hitter(self) -> bool {
        matches!(self, FirstBase | DesignatedHitter)
    }

    pub fn is_outfield(self) -> bool {
        Self::OUTFIELD.contains(&self)
    }

    /// The position in a sentence: "at second base".
    pub fn name(self) -> &'static str {
        match self {
            Catcher => "catcher",
            FirstBase => "first base",
            SecondBase => "second base",
            ThirdBase => "third base",
            Shortstop => "shortstop",
            LeftField => "left field",
            CenterField => "center field",
            RightField => "right field",
            DesignatedHitter => "designated hitter",
            Pitcher => "pitcher",
        }
    }
}

impl TryFrom<String> for Position {
    type Error = strum::ParseError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// The positions listed on a hitter's card, each with its Fielding (a catcher's is his Arm).
///
/// Written as on the card: `CF+3, LF-RF+2`, `2B-SS+3`, `OF+1`, `IF+0` or `DH`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fielding([Option<i8>; Position::FIELD.len()]);

impl Fielding {
    /// Lists `position`. Only the eight field positions can be listed.
    pub fn list(&mut self, position: Position, rating: i8) {
        if let Some(listed) = self.0.get_mut(position as usize) {
            *listed = Some(rating);
        }
    }

    /// The listed positions, each with its Fielding.
    pub fn listed(&self) -> impl Iterator<Item = (Position, i8)> {
        Position::FIELD
            .into_iter()
            .zip(self.0)
            .filter_map(|(position, rating)| Some((position, rating?)))
    }

    pub fn lists(&self, position: Position) -> bool {
        self.listed().any(|(listed, _)| listed == position)
    }

    /// His Fielding at `position`, or `None` if he may not play there.
    ///
    /// Any hitter may be the DH, or play first base at a penalty.
    pub fn at(&self, position: Position) -> Option<i8> {
        match position {
            Pitcher => None,
            DesignatedHitter => Some(0),
            FirstBase if self.0[FirstBase as usize].is_none() => {
                if self.listed().next().is_some() {
                    Some(UNLISTED_AT_FIRST)
                } else {
                    Some(DESIGNATED_HITTER_AT_FIRST)
                }
            }
            _ => self.0[position as usize],
        }
    }

    /// Lists the positions of one entry, such as `LF-RF+2`. Gives `None` if it cannot be read.
    fn list_entry(&mut self, entry: &str) -> Option<()> {
        let (names, rating) = entry.split_once('+')?;
        let rating = rating.parse().ok()?;
        if !(0..=HIGHEST_FIELDING).contains(&rating) {
            return None;
        }
        for name in names.split('-') {
            for position in field_positions_named(name)? {
                self.list(position, rating);
            }
        }
        Some(())
    }
}

/// The field positions that a name on a card stands for: one, or the whole infield or outfield.
pub(super) fn field_positions_named(name: &str) -> Option<Vec<Position>> {
    match name {
        "OF" => Some(Position::OUTFIELD.to_vec()),
        "IF" => Some(Position::INFIELD.to_vec()),
        _ => {
            let position = name.parse().ok()?;
            Position::FIELD.contains(&position).then(|| vec![position])
        }
    }
}

/// An entry in a list of positions that cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a position with its fielding, such as `SS+3` or `LF-RF+1`")]
pub struct FieldingError(String);

impl FromStr for Fielding {
    type Err = FieldingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut fielding = Self::default();
        for entry in text.split(',').map(str::trim) {
            if entry != "DH" && fielding.list_entry(entry).is_none() {
                return Err(FieldingError(entry.to_owned()));
            }
        }
        Ok(fielding)
    }
}

impl fmt::Display for Fielding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries: Vec<_> = self
            .listed()
            .map(|(position, rating)| format!("{position}+{rating}"))
            .collect();
        if entries.is_empty() {
            f.write_str("DH")
        } else {
            f.write_str(&entries.join(", "))
        }
    }
}

impl From<Fielding> for String {
    fn from(fielding: Fielding) -> Self {
        fielding.to_string()
    }
}

impl TryFrom<String> for Fielding {
    type Error = FieldingError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(text: &str) -> String {
        text.parse::<Fielding>().unwrap().to_string()
    }

    #[test]
    fn groups_expand_to_their_positions() {
        assert_eq!(listed("OF+1"), "LF+1, CF+1, RF+1");
        assert_eq!(listed("CF+3, LF-RF+2"), "LF+2, CF+3, RF+2");
        assert_eq!(listed("IF+0"), "1B+0, 2B+0, 3B+0, SS+0");
        assert_eq!(listed("DH"), "DH");
    }

    #[test]
    fn anyone_plays_first_at_a_price() {
        let at_first = |text: &str| text.parse::<Fielding>().unwrap().at(FirstBase);
        assert_eq!(at_first("1B+1"), Some(1));
        assert_eq!(at_first("C+9"), Some(-1));
        assert_eq!(at_first("DH"), Some(-2));
    }

    #[test]
    fn nonsense_is_named() {
        for text in ["SS", "P+1", "XX+1", "SS+99", ""] {
            assert_eq!(text.parse::<Fielding>(), Err(FieldingError(text.into())));
        }
    }
}
