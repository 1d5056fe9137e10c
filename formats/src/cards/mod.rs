//! Reads cards from spreadsheets and set files, and writes them as either.

mod chart;
mod check;
mod header;
mod merge;
mod positions;
mod ratings;
mod row;
mod set_file;
mod write;

use std::collections::HashSet;

use domain::card::{Card, CardSet};
use header::Header;
use merge::Entry;
pub use set_file::write as write_set;
pub use write::write_csv;

use crate::sheet::{
    self, Budget, FileFault, Sheet,
    cell::{self, Wrong},
};
pub use crate::sheet::{File, Place, Problem};

/// Read together, as one set.
pub const MOST_FILES: usize = 10;

#[derive(Default)]
pub struct Report {
    /// Those that nothing is wrong with, in the order of their first rows.
    pub cards: Vec<Card>,
    pub errors: Vec<Problem>,
    /// The columns, tabs and rows that were passed over, in words.
    pub notes: Vec<String>,
    /// The first set file's name, season and credit, without its cards.
    pub heading: Option<CardSet>,
    has_unreadable_file: bool,
}

pub fn read(files: &[File]) -> Report {
    let mut report = Report::default();
    let mut entries = Vec::new();
    let mut budget = Budget::default();
    for (index, file) in files.iter().enumerate() {
        let place = Place { file: file.name.clone(), ..Place::default() };
        if index == MOST_FILES || entries.len() > sheet::MOST_ROWS {
            report.refuse_file(
                place,
                format!(
                    "A set is read from at most {MOST_FILES} files, of {} rows in all.",
                    sheet::MOST_ROWS
                ),
            );
            break;
        }
        entries.extend(report.read_file(file, place, &mut budget));
    }
    if entries.len() > sheet::MOST_ROWS && !report.has_unreadable_file {
        report.refuse_file(entries[sheet::MOST_ROWS].place.clone(), FileFault::TooManyRows);
    }
    let (cards, errors) = merge::cards(entries);
    report.cards = cards;
    report.errors.extend(errors);
    report
}

impl Report {
    /// Skipping bad rows does not get past one.
    pub fn has_unreadable_file(&self) -> bool {
        self.has_unreadable_file
    }

    fn refuse_file(&mut self, place: Place, why: impl ToString) {
        self.has_unreadable_file = true;
        self.errors.push(Problem { place, message: why.to_string() });
    }

    fn read_file(&mut self, file: &File, place: Place, budget: &mut Budget) -> Vec<Entry> {
        let read = if file.bytes.len() <= sheet::MOST_BYTES && set_file::is_one(&file.bytes) {
            set_file::read(&file.bytes, &place).map_err(|why| (None, why)).map(
                |(heading, entries)| {
                    self.heading.get_or_insert(heading);
                    entries
                },
            )
        } else {
            let sheets = sheet::read_within(budget, &file.bytes, Header::is_one)
                .map_err(|fault| (fault.row(), fault.to_string()));
            sheets.and_then(|sheets| self.read_sheets(&sheets, &place))
        };
        self.notes.extend(sheet::encoding_note(&file.bytes, &place).filter(|_| read.is_ok()));
        let with_cards = read.and_then(|entries| {
            if entries.is_empty() {
                Err((None, "The file has no cards.".into()))
            } else {
                Ok(entries)
            }
        });
        with_cards.unwrap_or_else(|(row, why)| {
            self.refuse_file(Place { row, ..place }, why);
            Vec::new()
        })
    }

    fn read_sheets(
        &mut self,
        sheets: &[Sheet],
        file: &Place,
    ) -> Result<Vec<Entry>, (Option<u32>, String)> {
        let is_header = |row: &sheet::Row| Header::is_one(&row.cells);
        if !sheets.iter().flat_map(|sheet| &sheet.rows).any(is_header) {
            return Err((None, header::MISSING.into()));
        }
        let mut entries = Vec::new();
        let mut noted = HashSet::new();
        for sheet in sheets {
            let place = Place { sheet: sheet.name.clone(), ..file.clone() };
            for (first, rows) in sheet.tables(Header::is_one, &place, &mut self.notes) {
                let header = Header::new(&first.cells, rows);
                header.check().map_err(|why| (Some(first.number), why))?;
                if let Some(columns) = header.ignored() {
                    let note = format!("{place}: these columns were not read: {columns}.");
                    if noted.insert(note.clone()) {
                        self.notes.push(note);
                    }
                }
                entries.extend(row::read_all(&header, rows, &place));
            }
        }
        Ok(entries)
    }
}
