//! The ways in which a use case fails.

mod code;
mod database;

use std::{fmt::Display, time::Duration};

use domain::{card::Position, game::RosterSlot};
use entity::id::CardId;

pub use self::code::Code;
pub(crate) use self::database::{TOO_SLOW, broken_constraint, was_cancelled};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The input is wrong, and nothing was changed.
    #[error("{}", .0.iter().map(|error| error.message.as_str()).collect::<Vec<_>>().join(" "))]
    Refused(Vec<UserError>),
    #[error("Sign in to do this.")]
    Unauthenticated,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("Too many requests. Try again in {} s.", .0.as_secs_f64().ceil())]
    RateLimited(Duration),
    /// The failure may pass, so the request is worth trying again. The text is for the log.
    #[error("{0}")]
    Unavailable(String),
    /// The server is at fault. The text is for the log.
    #[error("{0}")]
    Internal(String),
}

/// One thing wrong with an input, and what a client needs to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserError {
    pub code: Code,
    /// The path to the fault within the input. It is empty if no one field is at fault.
    pub field: Vec<String>,
    pub message: String,
    pub card: Option<CardId>,
    pub roster_slot: Option<RosterSlot>,
    pub valid_positions: Option<Vec<Position>>,
    pub current_price: Option<i32>,
    /// The line of a league's file that is at fault.
    pub line: Option<u32>,
}

impl Error {
    pub(crate) fn internal(error: impl Display) -> Self {
        Self::Internal(error.to_string())
    }

    /// The error for a row that must exist, and does not.
    pub(crate) fn missing(what: impl Display) -> Self {
        Self::Internal(format!("{what} is missing"))
    }

    /// Makes a refusal point at another field.
    pub(crate) fn moved_to(mut self, field: &str) -> Self {
        if let Self::Refused(errors) = &mut self {
            for error in errors {
                error.field = vec![field.into()];
            }
        }
        self
    }

    /// Makes a refusal point at a part of `field`.
    pub(crate) fn within(mut self, field: &str) -> Self {
        if let Self::Refused(errors) = &mut self {
            for error in errors {
                error.field.insert(0, field.into());
            }
        }
        self
    }

    /// Refuses if there is anything in `errors`.
    pub(crate) fn refuse_any(errors: impl IntoIterator<Item = UserError>) -> Result<()> {
        let errors: Vec<_> = errors.into_iter().collect();
        if errors.is_empty() {
            Ok(())
        } else {
            Err(Self::Refused(errors))
        }
    }

    /// Refuses an import's files, naming the first of their bad rows.
    pub(crate) fn refuse_rows(problems: &[impl Display]) -> Result<()> {
        const MOST_NAMED: usize = 100;
        let named = problems.iter().take(MOST_NAMED);
        Self::refuse_any(named.map(|problem| Code::InvalidRow.at("files", problem)))
    }
}

impl From<UserError> for Error {
    fn from(error: UserError) -> Self {
        Self::Refused(vec![error])
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(error)
    }
}
