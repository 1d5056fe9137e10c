//! A file that a user brings, and where in it something is wrong.

use std::fmt;

use serde::Serialize;

use crate::text;

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Place {
    pub file: String,
    pub sheet: Option<String>,
    /// As a spreadsheet numbers it. In a set file, the card's place in the list.
    pub row: Option<u32>,
    /// Its letters, and its header.
    pub column: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.sheet
            .iter()
            .try_for_each(|sheet| write!(f, ", tab {}", text::quoted(sheet)))?;
        self.row
            .iter()
            .try_for_each(|row| write!(f, ", row {row}"))?;
        self.column
            .iter()
            .try_for_each(|column| write!(f, ", column {column}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}
