//! How prone a player is to errors, hit batsmen, wild pitches, balks and passed balls.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Position;
use crate::is_default;

/// The highest that a misplay rating can be, since each is a number of faces of the d20.
pub const HIGHEST_MISPLAY_RATING: u8 = 20;

/// A card's ratings for misplays. Lower is better, and the league's default stands in for one that
/// is missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MisplayRatings {
    #[serde(skip_serializing_if = "is_default")]
    pub errors: ErrorRatings,
    /// The batter's and the pitcher's are added together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_by_pitch: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wild_pitch: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub balk: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed_ball: Option<u8>,
}

/// A player's Error rating at each position, written as `2B 5, SS 7`.
///
/// On a hard chance, he makes an error on that roll or a lower one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ErrorRatings([Option<u8>; Position::ALL.len()]);

/// An entry in a list of Error ratings that cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a position with an Error rating from 0 to 20, such as `SS 7`")]
pub struct ErrorRatingError(String);

impl ErrorRatings {
    pub fn set(&mut self, position: Position, rating: u8) {
        self.0[position as usize] = Some(rating);
    }

    pub fn at(&self, position: Position) -> Option<u8> {
        self.0[position as usize]
    }

    /// The positions that have a rating, each with it.
    pub fn iter(self) -> impl Iterator<Item = (Position, u8)> {
        Position::ALL
            .into_iter()
            .filter_map(move |position| Some((position, self.at(position)?)))
    }

    /// Takes one entry, such as `SS 7`, `ss:7` or `LF-RF 2`. Gives `None` if it cannot be read.
    fn set_entry(&mut self, entry: &str) -> Option<()> {
        let names = entry.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let rating = entry[names.len()..].parse().ok()?;
        if rating > HIGHEST_MISPLAY_RATING {
            return None;
        }
        let names = names.trim_end_matches([' ', ':', '=']).to_uppercase();
        for name in names.split(['-', '/']) {
            match name.trim() {
                "P" => self.set(Position::Pitcher, rating),
                name => {
                    for position in super::position::field_positions_named(name)? {
                        self.set(position, rating);
                    }
                }
            }
        }
        Some(())
    }
}

impl FromStr for ErrorRatings {
    type Err = ErrorRatingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut ratings = Self::default();
        for entry in text.split([',', ';']).map(str::trim) {
            if !entry.is_empty() && ratings.set_entry(entry).is_none() {
                return Err(ErrorRatingError(entry.to_owned()));
            }
        }
        Ok(ratings)
    }
}

impl fmt::Display for ErrorRatings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries: Vec<_> = self
            .iter()
            .map(|(position, rating)| format!("{position} {rating}"))
            .collect();
        f.write_str(&entries.join(", "))
    }
}

impl From<ErrorRatings> for String {
    fn from(ratings: ErrorRatings) -> Self {
        ratings.to_string()
    }
}

impl TryFrom<String> for ErrorRatings {
    type Error = ErrorRatingError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
