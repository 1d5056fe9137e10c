//! Names a file that a user brings, and the places in it where something is wrong.

use std::fmt;

use serde::Serialize;

use crate::text;

/// A file that a user brings.
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A place in a file, as exactly as it is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Place {
    pub file: String,
    /// The tab, in a workbook.
    pub sheet: Option<String>,
    /// The row as a spreadsheet numbers it, or in a set file the card's place in the list.
    pub row: Option<u32>,
    /// The column's letters and its title.
    pub column: Option<String>,
}

/// Something to tell the user about a place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

impl Place {
    pub(crate) fn of_file(name: &str) -> Self {
        Self {
            file: name.to_owned(),
            ..Self::default()
        }
    }

    pub(crate) fn at_row(&self, row: u32) -> Self {
        Self {
            row: Some(row),
            ..self.clone()
        }
    }

    pub(crate) fn at_column(self, column: String) -> Self {
        Self {
            column: Some(column),
            ..self
        }
    }
}

impl Problem {
    pub(crate) fn new(place: Place, message: impl ToString) -> Self {
        Self {
            place,
            message: message.to_string(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(sheet) = &self.sheet {
            write!(f, ", tab {}", text::quoted(sheet))?;
        }
        if let Some(row) = self.row {
            write!(f, ", row {row}")?;
        }
        if let Some(column) = &self.column {
            write!(f, ", column {column}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}
