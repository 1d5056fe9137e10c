//! Settles what each column of a table holds, from the guesses and a person's choices.

use super::{
    guess::{self, TableContext, TableKind},
    titles::Column,
};
use crate::{
    plan::{Answer, Choices, IGNORE, Question, QuestionKind, Reading, Table, column_keys},
    sheet::{
        Place, Row,
        cell::{Cell, RowError},
        column_name,
    },
    text,
};

/// A table of a league's sheets, with what each of its columns holds.
pub(super) struct Header<'a> {
    pub table: &'a Table<'a>,
    pub kind: TableKind,
    /// The key by which a choice names each column.
    pub keys: Vec<String>,
    columns: Vec<Option<Column>>,
    /// The columns about which a question is open.
    in_doubt: Vec<usize>,
}

/// What a person has chosen for a column.
#[derive(Clone, Copy, PartialEq)]
enum ColumnChoice {
    Holds(Column),
    Ignored,
}

impl<'a> Header<'a> {
    /// Settles the columns, and asks about each one that stays in doubt.
    pub fn new(
        table: &'a Table<'a>,
        kind: TableKind,
        context: &TableContext,
        choices: &Choices,
        reading: &mut Reading,
    ) -> Self {
        let keys = column_keys(&kind.to_string(), titles_of(table, kind), table.width());
        let mut columns = guess::columns(table, kind, context);
        let chosen: Vec<_> = keys
            .iter()
            .map(|key| choice_for(kind, choices.get(key)?))
            .collect();
        for (column, choice) in columns.iter_mut().zip(&chosen) {
            // Choosing a column for something takes that from the one that was guessed to hold it.
            let is_taken = |guess: Column| {
                !guess.may_repeat() && chosen.contains(&Some(ColumnChoice::Holds(guess)))
            };
            *column = match *choice {
                Some(ColumnChoice::Holds(chosen)) => Some(chosen),
                Some(ColumnChoice::Ignored) => None,
                None => column.filter(|&guess| !is_taken(guess)),
            };
        }

        let mut header = Self {
            table,
            kind,
            keys,
            columns,
            in_doubt: Vec::new(),
        };
        for (index, choice) in chosen.iter().enumerate() {
            let mut prompt = header.repetition(index);
            if prompt.is_none() && choice.is_none() {
                prompt = header.doubt(index);
            }
            if let Some(prompt) = prompt {
                header.leave_open(index, prompt, reading);
            }
        }
        header
    }

    /// Stops reading the column, and lists an open question about it.
    fn leave_open(&mut self, index: usize, prompt: String, reading: &mut Reading) {
        self.columns[index] = None;
        self.in_doubt.push(index);
        let key = self.keys[index].clone();
        let place = self.place_of(index);
        let options = column_options(self.kind);
        let question = Question::new(QuestionKind::Column, key, place, prompt, options);
        // Whatever was chosen for the column has not settled it.
        reading.ask(question, &Choices::default());
    }

    /// Makes a question on one topic about how a column's cells are written.
    pub fn question_about(
        &self,
        index: usize,
        topic: &str,
        prompt: String,
        options: Vec<Answer>,
    ) -> Question {
        let key = format!("{}:{topic}", self.keys[index]);
        let place = self.place_of(index);
        Question::new(QuestionKind::Column, key, place, prompt, options)
    }

    /// Gives a prompt if an earlier column holds the same thing as this one.
    fn repetition(&self, index: usize) -> Option<String> {
        let column = self.columns[index].filter(|column| !column.may_repeat())?;
        let first = self
            .indexes_of(column)
            .next()
            .filter(|&first| first != index)?;
        Some(format!(
            "Columns {} and {} hold the same thing. Say what this one holds, or ignore it.",
            self.name(first),
            self.name(index)
        ))
    }

    /// Gives a prompt if the column seems to matter, and cannot be read as it stands.
    fn doubt(&self, index: usize) -> Option<String> {
        let name = self.name(index);
        let has_runs = self.has(Column::Score) || self.has(Column::HomeRuns);
        match self.columns[index] {
            Some(Column::Winner) if !has_runs && self.cells_in(Column::Winner).next().is_some() => {
                Some(format!(
                    "Column {name} names winners, but a result needs its score, in two columns: `Away runs` and `Home runs`. \
                     Add them, or ignore this column to import no results."
                ))
            }
            None if guess::looks_important(self.table, self.kind, &self.columns, index) => {
                let stake = match self.kind {
                    TableKind::Teams => "a team's coins or record",
                    TableKind::Rosters | TableKind::PlayerList => "which cards a team has",
                    TableKind::Schedule => "the results",
                };
                Some(format!(
                    "Column {name} looks as if it changes {stake}. Say what it holds, or ignore it."
                ))
            }
            _ => None,
        }
    }

    /// Gives an error if the table has no column for something that it needs.
    pub fn missing_column(&self) -> Option<&'static str> {
        use Column::*;
        let has_any = |columns: &[Column]| columns.iter().any(|&column| self.has(column));
        match self.kind {
            TableKind::Teams if !self.has(Team) => Some("No column holds the teams' names."),
            TableKind::Rosters | TableKind::PlayerList if !has_any(&[Player, LastName, Key]) => {
                Some("No column holds the players' names.")
            }
            TableKind::Schedule if !(self.has(Matchup) || (self.has(Away) && self.has(Home))) => {
                Some("A schedule needs a column for the away team and one for the home team.")
            }
            TableKind::Schedule if self.has(AwayRuns) != self.has(HomeRuns) => {
                Some("Results need two columns: `Away runs` and `Home runs`.")
            }
            _ => None,
        }
    }

    /// Lists the rows that hold data. A list of players has no header, so its first row is one of them.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let first = (self.kind == TableKind::PlayerList).then_some(self.table.header);
        first
            .into_iter()
            .chain(self.table.rows)
            .map(|row| Line { header: self, row })
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }

    /// Lists the indexes of the columns that hold this.
    pub fn indexes_of(&self, column: Column) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&index| self.columns[index] == Some(column))
    }

    /// Lists the column's cells that are not empty, from the top.
    pub fn cells_in(&self, column: Column) -> impl Iterator<Item = Cell<'_>> {
        self.lines().filter_map(move |line| line.cell(column))
    }

    pub fn title(&self, index: usize) -> &str {
        self.titles().get(index).map_or("", String::as_str)
    }

    pub fn titles(&self) -> &[String] {
        titles_of(self.table, self.kind)
    }

    /// Names a column by its letters and its title.
    pub fn name(&self, index: usize) -> String {
        column_name(self.titles(), index)
    }

    pub fn place_of(&self, index: usize) -> Place {
        let header = self.table.place_of(self.table.header);
        header.at_column(self.name(index))
    }

    /// The column's role as a plan shows it, or `None` while a question about it is open.
    pub fn role(&self, index: usize) -> Option<String> {
        if self.in_doubt.contains(&index) {
            return None;
        }
        Some(self.columns[index].map_or(IGNORE.to_owned(), |column| column.to_string()))
    }

    /// Names the columns that are ignored, although they have a title or a cell.
    pub fn not_read(&self) -> Vec<String> {
        (0..self.columns.len())
            .filter(|&index| self.role(index).as_deref() == Some(IGNORE))
            .filter(|&index| self.table.has_text_in(index))
            .map(|index| self.name(index))
            .collect()
    }
}

fn titles_of<'a>(table: &Table<'a>, kind: TableKind) -> &'a [String] {
    if kind == TableKind::PlayerList {
        &[]
    } else {
        &table.header.cells
    }
}

/// Gives `None` for an answer that such a table does not offer.
fn choice_for(kind: TableKind, answer: &str) -> Option<ColumnChoice> {
    if answer == IGNORE {
        return Some(ColumnChoice::Ignored);
    }
    let column = answer.parse().ok()?;
    kind.columns()
        .contains(&column)
        .then_some(ColumnChoice::Holds(column))
}

/// Lists what a person may take a column of such a table for.
pub(super) fn column_options(kind: TableKind) -> Vec<Answer> {
    let columns = kind
        .columns()
        .iter()
        .map(|column| Answer::new(column.to_string(), column.label()));
    columns.chain([Answer::new(IGNORE, "Ignore")]).collect()
}

/// A row, with the header that says what its cells are.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub header: &'a Header<'a>,
    pub row: &'a Row,
}

impl<'a> Line<'a> {
    /// Lists the row's cells that hold this and say something.
    pub fn cells(self, column: Column) -> impl Iterator<Item = Cell<'a>> {
        let cell = move |column| {
            let text: &String = self.row.cells.get(column)?;
            Some(Cell {
                column,
                text: text::unescape_formula(text),
            })
        };
        self.header
            .indexes_of(column)
            .filter_map(cell)
            .filter(|cell| !cell.says_none())
    }

    pub fn cell(self, column: Column) -> Option<Cell<'a>> {
        self.cells(column).next()
    }

    /// Parses the cell that holds this, if it is filled.
    pub fn read<T>(
        self,
        column: Column,
        read: impl Fn(Cell) -> Result<T, RowError>,
    ) -> Result<Option<T>, RowError> {
        self.cell(column).map(read).transpose()
    }

    pub fn error(self, column: Column, message: &str) -> RowError {
        RowError {
            column: self.header.indexes_of(column).next(),
            message: message.into(),
        }
    }

    pub fn has_one_cell(self) -> bool {
        self.row.filled().count() == 1
    }

    /// A separator in a number that is not quoted, as in `1,250`, moves all that follows it.
    pub fn check_width(self) -> Result<(), RowError> {
        let titles = self.header.titles().len().max(1);
        let is_number = |index: usize| {
            let cell = self.row.cells.get(index).filter(|cell| !cell.is_empty());
            cell.is_some_and(|cell| text::has_only_digits(cell))
        };
        let is_text_file = self.header.table.place.sheet.is_none();
        let is_unread = self.header.columns.get(titles) == Some(&None);
        if is_text_file && is_unread && is_number(titles - 1) && is_number(titles) {
            let message = "The row has more cells than its header.".into();
            return Err(RowError {
                column: Some(titles),
                message,
            });
        }
        Ok(())
    }
}
