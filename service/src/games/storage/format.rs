//! The numbers of the stored formats, and why stored bytes may not be readable.

use std::fmt::Display;

use entity::id::GameId;

use crate::Error;

/// The format that is written.
pub(crate) const FORMAT: i16 = Format::Two as i16;

/// A format that this release reads. Every row that holds part of a game has its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    /// The types of `domain` as JSON, with a row for each event.
    One = 1,
    /// See [`format_2`](super::format_2).
    Two = 2,
}

impl Format {
    pub fn numbered(number: i16) -> Result<Self, Unreadable> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err(Unreadable::UnknownFormat(number)),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Unreadable {
    #[error(
        "is stored in format {0}, and this release reads formats 1 to {FORMAT}. Upgrade Dugout"
    )]
    UnknownFormat(i16),
    #[error("is damaged, or was stored by a later release: {0}")]
    Damaged(String),
}

impl Unreadable {
    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// The error that names the game.
    pub fn in_game(self, game: GameId) -> Error {
        Error::internal(format!("{game} {self}"))
    }
}
