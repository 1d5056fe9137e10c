//! Records how an import's files were understood, and the choices by which a person corrects that.
//!
//! Whatever a reader decides has a key. A choice is an answer given to that key, and overrules the reader.

mod question;
mod tables;

use std::collections::{BTreeMap, HashSet};

pub use question::{Answer, Question, QuestionKind};
use serde::{Deserialize, Serialize};
pub(crate) use tables::{Table, column_keys};

use crate::sheet::{Place, Problem};

/// The answer that leaves a sheet, a table or a column out.
pub const IGNORE: &str = "ignore";
/// The answer that has a sheet read.
pub const READ: &str = "read";
/// How many of a table's first rows a plan shows.
pub(crate) const SAMPLE_ROWS: usize = 5;
/// Tables past this many are read like the others, and not shown.
const MOST_TABLES_SHOWN: usize = 100;

/// Answers, by the keys of their questions. One that nothing asks for, or that is not on offer, has no effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices(pub BTreeMap<String, String>);

impl Choices {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }
}

impl<Key: Into<String>, Value: Into<String>> FromIterator<(Key, Value)> for Choices {
    fn from_iter<Pairs: IntoIterator<Item = (Key, Value)>>(pairs: Pairs) -> Self {
        Self(
            pairs
                .into_iter()
                .map(|(key, value)| (key.into(), value.into()))
                .collect(),
        )
    }
}

/// What was made of the files.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Reading {
    pub sheets: Vec<SheetView>,
    pub questions: Vec<Question>,
    /// Rows that hold nothing to import, such as headings and byes, each with the reason.
    pub passed_over: Vec<Problem>,
    /// The keys of `questions`, so that each is listed once.
    #[serde(skip)]
    asked: HashSet<String>,
}

/// A text file, or one tab of a workbook.
#[derive(Clone, Debug, Serialize)]
pub struct SheetView {
    /// The name of the file that it is in.
    pub file: String,
    /// The name of the tab, in a workbook.
    pub tab: Option<String>,
    /// The key of the choice whose answers are [`READ`] and [`IGNORE`].
    pub key: String,
    pub is_read: bool,
    pub tables: Vec<TableView>,
}

/// How one table of a sheet was understood.
#[derive(Clone, Debug, Serialize)]
pub struct TableView {
    /// The key of the choice that says what the table holds.
    pub key: String,
    /// What the table is taken for: the value of one of `roles`.
    pub role: String,
    /// What the table could be taken for.
    pub roles: Vec<Answer>,
    /// What each of its columns could be taken for. Empty if the table is ignored.
    pub column_roles: Vec<Answer>,
    pub first_row: u32,
    pub last_row: u32,
    /// The number of its rows, without the header.
    pub row_count: usize,
    pub columns: Vec<ColumnView>,
    pub sample: Vec<SampleRow>,
}

/// How one column of a table was understood.
#[derive(Clone, Debug, Serialize)]
pub struct ColumnView {
    /// The key of the choice that says what the column holds.
    pub key: String,
    /// The column's name in a spreadsheet, such as `AB`.
    pub letters: String,
    pub title: String,
    /// The value of one of the table's `column_roles`. `None` while a question about the column is open.
    pub role: Option<String>,
}

/// One of the first rows of a table.
#[derive(Clone, Debug, Serialize)]
pub struct SampleRow {
    pub number: u32,
    pub cells: Vec<String>,
    /// What the row was taken to say, in words.
    pub meaning: String,
}

impl Reading {
    /// Lists the question, and gives the answer that holds: the one chosen, or else the one that it came with.
    pub fn ask(&mut self, mut question: Question, choices: &Choices) -> Option<String> {
        if let Some(chosen) = question.chosen_answer(choices) {
            question.answer = Some(chosen.to_owned());
            question.is_chosen = true;
        }
        let answer = question.answer.clone();
        if self.asked.insert(question.key.clone()) {
            self.questions.push(question);
        }
        answer
    }

    /// Notes a row that holds nothing to import.
    pub fn pass_over(&mut self, place: Place, why: impl Into<String>) {
        self.passed_over.push(Problem {
            place,
            message: why.into(),
        });
    }

    /// Whether a question is open that concerns a whole table or column, which skipping rows cannot get past.
    pub fn is_blocked(&self) -> bool {
        self.blocking_questions().next().is_some()
    }

    pub(crate) fn blocking_questions(&self) -> impl Iterator<Item = &Question> {
        self.questions
            .iter()
            .filter(|question| question.answer.is_none() && question.kind.blocks())
    }

    /// Adds a table to the sheet that was last split into tables.
    pub(crate) fn show(&mut self, table: TableView) {
        let shown: usize = self.sheets.iter().map(|sheet| sheet.tables.len()).sum();
        if shown < MOST_TABLES_SHOWN
            && let Some(sheet) = self.sheets.last_mut()
        {
            sheet.tables.push(table);
        }
    }
}
