//! Reads cards from spreadsheets and set files, and writes them as either.

mod chart;
mod check;
mod columns;
mod counts;
mod describe;
mod extras;
mod field;
mod header;
mod headings;
mod merge;
mod name;
mod position_columns;
mod positions;
mod quoting;
mod ratings;
mod row;
mod set_file;
mod spellings;
mod table;
mod unread;
mod write;

use std::collections::{BTreeMap, HashSet};

pub use describe::describe_ratings;
use domain::{
    almanac::Batted,
    card::{Card, CardSet},
};
use header::Header;
use merge::ParsedCard;
pub use set_file::write as write_set;
pub use write::write_csv;

pub use crate::sheet::{File, Place, Problem};
use crate::{
    plan::{Choices, Question, Reading},
    sheet::{
        self, Budget, FileFault,
        cell::{self, RowError},
    },
};

/// The most files that one import reads together.
pub const MOST_FILES: usize = 10;
/// Open questions past this many are listed once the earlier ones are answered.
const MOST_OPEN_QUESTIONS: usize = 100;
/// A file gets this many notes on what was passed over. The rest share one note for each sheet.
const MOST_PASSED_OVER_NOTES: usize = 50;
const NO_CARDS: &str = "The file has no cards.";

/// The cards that some files hold, and all that there is to say about reading them.
#[derive(Default)]
pub struct Report {
    /// The cards that nothing is wrong with, in the order of their first rows.
    pub cards: Vec<Card>,
    pub errors: Vec<Problem>,
    /// The columns, tabs and rows that were passed over, in words.
    pub notes: Vec<String>,
    /// The first set file's name, season and credit, without its cards.
    pub heading: Option<CardSet>,
    /// What each player did in the real season, by his card's key. Only a generated set file has any.
    pub real_lines: BTreeMap<String, Batted>,
    /// How each sheet, table and column was understood, and what a person has to decide.
    pub reading: Reading,
    /// How often a whole file, table or column could not be read.
    refusals: usize,
    has_broken_file: bool,
    /// The notes so far, so that a repeated header gives its notes once.
    noted: HashSet<String>,
    /// The file and the key of each open question that has its error.
    open_questions: HashSet<(String, String)>,
}

/// Reads the files as one set, with no choices by a person.
pub fn read(files: &[File]) -> Report {
    read_with(files, &Choices::default())
}

/// Reads the files as one set. A choice overrules what a sheet, a table or a column would be taken for.
pub fn read_with(files: &[File], choices: &Choices) -> Report {
    let mut report = Report::default();
    let mut entries = Vec::new();
    let mut budget = Budget::default();
    for (index, file) in files.iter().enumerate() {
        let place = Place::of_file(&file.name);
        if index == MOST_FILES || entries.len() > sheet::MOST_ROWS {
            let limit = format!(
                "A set is read from at most {MOST_FILES} files, of {} rows in all.",
                sheet::MOST_ROWS
            );
            report.refuse_as_broken(place, limit);
            break;
        }
        if file.bytes.len() <= sheet::MOST_BYTES && set_file::is_set_file(&file.bytes) {
            entries.extend(report.read_set_file(file, place));
        } else {
            entries.extend(report.read_spreadsheet(file, place, &mut budget, choices));
        }
    }
    if entries.len() > sheet::MOST_ROWS && !report.has_broken_file {
        let first_too_many = entries[sheet::MOST_ROWS].place.clone();
        report.refuse_as_broken(first_too_many, FileFault::TooManyRows);
    }
    if entries.is_empty()
        && report.errors.is_empty()
        && let Some(file) = files.first()
    {
        let place = Place::of_file(&file.name);
        report.refuse(place, "No table is left to read cards from.");
    }
    let (cards, errors) = merge::cards(entries);
    report.cards = cards;
    report.errors.extend(errors);
    report
}

impl Report {
    /// Whether a whole file, table or column was not read. Skipping bad rows does not get past one.
    pub fn has_unreadable_file(&self) -> bool {
        self.refusals > 0
    }

    /// Whether a file could not be parsed or breaks a limit, which no choice can mend.
    pub fn has_broken_file(&self) -> bool {
        self.has_broken_file
    }

    fn refuse(&mut self, place: Place, why: impl ToString) {
        self.refusals += 1;
        self.errors.push(Problem::new(place, why));
    }

    fn refuse_as_broken(&mut self, place: Place, why: impl ToString) {
        self.has_broken_file = true;
        self.refuse(place, why);
    }

    /// Gives the answer that was chosen. Without one, `problem` is an error.
    fn ask(&mut self, question: Question, problem: Problem, choices: &Choices) -> Option<String> {
        if question.chosen_answer(choices).is_some() {
            return self.reading.ask(question, choices);
        }
        self.refusals += 1;
        let identity = (problem.place.file.clone(), question.key.clone());
        if self.open_questions.len() < MOST_OPEN_QUESTIONS && self.open_questions.insert(identity) {
            self.errors.push(problem);
            self.reading.ask(question, choices);
        }
        None
    }

    fn note(&mut self, note: String) {
        if self.noted.insert(note.clone()) {
            self.notes.push(note);
        }
    }

    fn read_set_file(&mut self, file: &File, place: Place) -> Vec<ParsedCard> {
        match set_file::read(&file.bytes, &place) {
            Ok(set) => {
                self.heading.get_or_insert(set.heading);
                self.real_lines.extend(set.real_lines);
                self.notes.extend(sheet::encoding_note(&file.bytes, &place));
                if set.cards.is_empty() {
                    self.refuse(place, NO_CARDS);
                }
                set.cards
            }
            Err(why) => {
                self.refuse_as_broken(place, why);
                Vec::new()
            }
        }
    }

    fn read_spreadsheet(
        &mut self,
        file: &File,
        place: Place,
        budget: &mut Budget,
        choices: &Choices,
    ) -> Vec<ParsedCard> {
        let sheets = match sheet::read_within(budget, &file.bytes, Header::is_header) {
            Ok(sheets) => sheets,
            Err(fault) => {
                let row = fault.row();
                self.refuse_as_broken(Place { row, ..place }, fault);
                return Vec::new();
            }
        };
        let passed_over_before = self.reading.passed_over.len();
        let entries = self.read_sheets(&sheets, &place, choices);
        let passed_over = &self.reading.passed_over[passed_over_before..];
        self.notes.extend(passed_over_notes(passed_over));
        self.notes.extend(sheet::encoding_note(&file.bytes, &place));
        entries
    }
}

fn passed_over_notes(passed_over: &[Problem]) -> Vec<String> {
    let (first, rest) = passed_over.split_at(passed_over.len().min(MOST_PASSED_OVER_NOTES));
    let mut notes: Vec<_> = first.iter().map(ToString::to_string).collect();
    for of_sheet in rest.chunk_by(|one, next| one.place.sheet == next.place.sheet) {
        if let [only] = of_sheet {
            notes.push(only.to_string());
            continue;
        }
        let sheet = Place {
            row: None,
            ..of_sheet[0].place.clone()
        };
        let rows: Vec<_> = of_sheet
            .iter()
            .filter_map(|problem| Some(problem.place.row?.to_string()))
            .collect();
        let rows = rows.join(", ");
        notes.push(format!(
            "{sheet}: more titles, totals or tables were passed over at rows {rows}."
        ));
    }
    notes
}
