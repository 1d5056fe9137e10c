//! Reads one CSV file of the Lahman database, by column name.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
};

use csv::StringRecord;

use crate::sheet::cell::means_empty;

/// This is above any figure of one player's season, and low enough that no sum overflows.
const LARGEST_FIGURE: f64 = 10_000.0;

/// Why a season could not be read from the Lahman tables.
#[derive(Debug, thiserror::Error)]
pub enum LahmanError {
    #[error("cannot read {}", .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("{} is not valid CSV", .0.display())]
    Malformed(PathBuf, #[source] csv::Error),
    #[error("{} has no column `{column}`; its first line must be the header", file.display())]
    MissingColumn { file: PathBuf, column: &'static str },
    #[error("{}, line {line}: `{value}` in column `{column}` is not a count", file.display())]
    NotACount {
        file: PathBuf,
        line: u64,
        column: &'static str,
        value: String,
    },
    #[error("{}, line {line}: the row has {found} cells, where {expected} are expected", file.display())]
    WrongWidth {
        file: PathBuf,
        line: u64,
        found: usize,
        expected: usize,
    },
    #[error("{} has no AL or NL rows for {year}", file.display())]
    MissingYear { file: PathBuf, year: u16 },
    #[error("{} has no player `{player}`", file.display())]
    MissingPlayer { file: PathBuf, player: String },
}

pub(super) struct Table {
    pub file: PathBuf,
    columns: HashMap<String, usize>,
    records: Vec<StringRecord>,
}

pub(super) struct Row<'a> {
    table: &'a Table,
    record: &'a StringRecord,
}

impl Table {
    pub fn read(dir: &Path, name: &str) -> Result<Self, LahmanError> {
        let file = dir.join(name);
        let bytes =
            fs::read(&file).map_err(|error| LahmanError::Unreadable(file.clone(), error))?;
        // After a CRLF the reader's line numbers are one too low.
        let text = crate::text::decode(&bytes).replace("\r\n", "\n");
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator(&text))
            .trim(csv::Trim::All)
            .flexible(true)
            .from_reader(text.as_bytes());
        let malformed = |error| LahmanError::Malformed(file.clone(), error);
        let titles = reader.headers().map_err(malformed)?.clone();
        let records: Vec<_> = reader
            .records()
            .collect::<Result<_, _>>()
            .map_err(malformed)?;

        // R's `write.table` starts each row with its number, and gives that column no title.
        let is_numbered = |record: &StringRecord| {
            record.len() == titles.len() + 1 && record[0].parse::<u32>().is_ok()
        };
        let first_column = usize::from(records.first().is_some_and(is_numbered));
        let expected = titles.len() + first_column;
        if let Some(record) = records.iter().find(|record| record.len() != expected) {
            let line = line_of(record);
            return Err(LahmanError::WrongWidth {
                file,
                line,
                found: record.len(),
                expected,
            });
        }
        let columns = titles.iter().map(column_name).zip(first_column..).collect();
        Ok(Self {
            file,
            columns,
            records,
        })
    }

    /// Reads the table's AL and NL rows for `year`, of which there may be none.
    pub fn read_year(dir: &Path, name: &str, year: u16) -> Result<Self, LahmanError> {
        let mut table = Self::read(dir, name)?;
        let mut wanted = Vec::new();
        for row in table.rows() {
            let league = row.text("lgID")?;
            let is_major = league.eq_ignore_ascii_case("AL") || league.eq_ignore_ascii_case("NL");
            if row.count("yearID")? == u32::from(year) && is_major {
                wanted.push(row.record.clone());
            }
        }
        table.records = wanted;
        Ok(table)
    }

    pub fn require_rows(self, year: u16) -> Result<Self, LahmanError> {
        if self.records.is_empty() {
            Err(LahmanError::MissingYear {
                file: self.file,
                year,
            })
        } else {
            Ok(self)
        }
    }

    /// The sum of the known counts in a column.
    pub fn total(&self, column: &'static str) -> Result<u32, LahmanError> {
        self.rows().map(|row| row.count_if_known(column)).sum()
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.records.iter().map(|record| Row {
            table: self,
            record,
        })
    }
}

fn separator(text: &str) -> u8 {
    let header = text.lines().next().unwrap_or_default();
    b",;\t"
        .iter()
        .copied()
        .find(|byte| header.as_bytes().contains(byte))
        .unwrap_or(b',')
}

/// R puts an `X` before a title that starts with a digit.
fn column_name(title: &str) -> String {
    match title.to_lowercase().as_str() {
        "x2b" => "2b".to_owned(),
        "x3b" => "3b".to_owned(),
        other => other.to_owned(),
    }
}

fn line_of(record: &StringRecord) -> u64 {
    record.position().map_or(0, csv::Position::line)
}

impl<'a> Row<'a> {
    /// Gives a cell's text. `NA` and `NULL` are empty, but for the league, where `NA` is the National Association.
    pub fn text(&self, column: &'static str) -> Result<&'a str, LahmanError> {
        let index = self.table.columns.get(&column.to_lowercase());
        let text = index
            .and_then(|&index| self.record.get(index))
            .ok_or_else(|| LahmanError::MissingColumn {
                file: self.table.file.clone(),
                column,
            })?;
        Ok(if means_empty(text) && column != "lgID" {
            ""
        } else {
            text
        })
    }

    /// Reads a count that the table may have no column for, or that was not kept in that era.
    pub fn known(&self, column: &'static str) -> Result<Option<u32>, LahmanError> {
        match self.text(column) {
            Ok("") | Err(_) => Ok(None),
            Ok(_) => self.count(column).map(Some),
        }
    }

    /// Reads such a count, as 0 if it is not known.
    pub fn count_if_known(&self, column: &'static str) -> Result<u32, LahmanError> {
        Ok(self.known(column)?.unwrap_or(0))
    }

    /// Reads a cell as a count. An empty one is a figure that was not kept in that era, and adds nothing to a sum.
    pub fn count(&self, column: &'static str) -> Result<u32, LahmanError> {
        let value = self.text(column)?;
        if value.is_empty() {
            return Ok(0);
        }
        match value.parse::<f64>() {
            Ok(number) if number.fract() == 0.0 && (0.0..=LARGEST_FIGURE).contains(&number) => {
                Ok(number as u32)
            }
            _ => Err(LahmanError::NotACount {
                file: self.table.file.clone(),
                line: line_of(self.record),
                column,
                value: value.to_owned(),
            }),
        }
    }
}
