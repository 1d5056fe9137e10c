//! What each column of a table is taken for, once a person's choices have been heard.

use super::{
    guess::{self, Surroundings, TableKind},
    titles::Column,
};
use crate::{
    plan::{Answer, Choices, IGNORE, Question, QuestionKind, Reading, Table, column_keys},
    sheet::{
        Place, Row,
        cell::{Cell, Wrong},
        column_name,
    },
    text,
};

pub(super) struct Header<'a> {
    pub table: &'a Table<'a>,
    pub kind: TableKind,
    pub keys: Vec<String>,
    columns: Vec<Option<Column>>,
    /// The columns about which a question is open.
    in_doubt: Vec<usize>,
}

impl<'a> Header<'a> {
    pub fn new(
        table: &'a Table<'a>,
        kind: TableKind,
        around: &Surroundings,
        choices: &Choices,
        reading: &mut Reading,
    ) -> Self {
        let keys = column_keys(&kind.to_string(), titles_of(table, kind), table.width());
        let mut columns = guess::columns(table, kind, around);
        let chosen: Vec<_> = keys
            .iter()
            .map(|key| choice_for(kind, choices.get(key)?))
            .collect();
        for (column, choice) in columns.iter_mut().zip(&chosen) {
            // Choosing a column for something takes that from the one that was guessed to hold it.
            let is_taken =
                column.is_some_and(|own| !own.may_repeat()) && chosen.contains(&Some(*column));
            *column = choice.unwrap_or(column.filter(|_| !is_taken));
        }

        let mut header = Self {
            table,
            kind,
            keys,
            columns,
            in_doubt: Vec::new(),
        };
        for (index, choice) in chosen.iter().enumerate() {
            let doubt = header
                .repetition(index)
                .or_else(|| header.doubt(index).filter(|_| choice.is_none()));
            if let Some(prompt) = doubt {
                header.columns[index] = None;
                header.in_doubt.push(index);
                let key = header.keys[index].clone();
                let options = column_options(kind);
                let question = Question::new(
                    QuestionKind::Column,
                    key,
                    header.place_of(index),
                    prompt,
                    options,
                );
                reading.ask(question, &Choices::default());
            }
        }
        header
    }

    fn repetition(&self, index: usize) -> Option<String> {
        let column = self.columns[index].filter(|column| !column.may_repeat())?;
        let first = self.places(column).next().filter(|&first| first != index)?;
        Some(format!(
            "Columns {} and {} hold the same thing. Say what this one holds, or ignore it.",
            self.name(first),
            self.name(index)
        ))
    }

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

    /// What the table needs, and has no column for.
    pub fn lack(&self) -> Option<&'static str> {
        use Column::*;
        let has_any = |columns: &[Column]| columns.iter().any(|&column| self.has(column));
        match self.kind {
            TableKind::Teams if !self.has(Team) => Some("No column holds the teams' names."),
            TableKind::Rosters | TableKind::PlayerList if !has_any(&[Player, LastName, Key]) => {
                Some("No column holds the players' names.")
            }
            TableKind::Schedule if !(self.has(Matchup) || self.has(Away) && self.has(Home)) => {
                Some("A schedule needs a column for the away team and one for the home team.")
            }
            TableKind::Schedule if self.has(AwayRuns) != self.has(HomeRuns) => {
                Some("Results need two columns: `Away runs` and `Home runs`.")
            }
            _ => None,
        }
    }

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

    pub fn places(&self, column: Column) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&index| self.columns[index] == Some(column))
    }

    /// Those that are not empty, from the top.
    pub fn cells_in(&self, column: Column) -> impl Iterator<Item = Cell<'_>> {
        self.lines().filter_map(move |line| line.cell(column))
    }

    pub fn title(&self, index: usize) -> &str {
        titles_of(self.table, self.kind)
            .get(index)
            .map_or("", String::as_str)
    }

    /// Its letters and its title.
    pub fn name(&self, index: usize) -> String {
        column_name(titles_of(self.table, self.kind), index)
    }

    pub fn place_of(&self, index: usize) -> Place {
        Place {
            column: Some(self.name(index)),
            ..self.table.place_of(self.table.header)
        }
    }

    /// As a plan shows it.
    pub fn role(&self, index: usize) -> Option<String> {
        let role = self.columns[index].map_or(IGNORE.to_owned(), |column| column.to_string());
        Some(role).filter(|_| !self.in_doubt.contains(&index))
    }

    pub fn ignored(&self) -> Option<String> {
        let is_ignored = |&index: &usize| self.role(index).as_deref() == Some(IGNORE);
        let has_text = |&index: &usize| {
            let mut rows = self.table.rows.iter().chain([self.table.header]);
            rows.any(|row| row.cells.get(index).is_some_and(|cell| !cell.is_empty()))
        };
        let ignored = (0..self.columns.len()).filter(is_ignored).filter(has_text);
        let names: Vec<_> = ignored.map(|index| self.name(index)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}

fn titles_of<'a>(table: &Table<'a>, kind: TableKind) -> &'a [String] {
    if kind == TableKind::PlayerList {
        &[]
    } else {
        &table.header.cells
    }
}

/// `Some(None)` ignores the column.
fn choice_for(kind: TableKind, answer: &str) -> Option<Option<Column>> {
    if answer == IGNORE {
        return Some(None);
    }
    answer
        .parse()
        .ok()
        .filter(|column| kind.columns().contains(column))
        .map(Some)
}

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
    /// Those that say something.
    pub fn cells(self, column: Column) -> impl Iterator<Item = Cell<'a>> {
        let cell = move |column| {
            let text: &String = self.row.cells.get(column)?;
            Some(Cell {
                column,
                text: text::rearm(text),
            })
        };
        self.header
            .places(column)
            .filter_map(cell)
            .filter(|cell| !cell.says_none())
    }

    pub fn cell(self, column: Column) -> Option<Cell<'a>> {
        self.cells(column).next()
    }

    pub fn read<T>(
        self,
        column: Column,
        read: impl Fn(Cell) -> Result<T, Wrong>,
    ) -> Result<Option<T>, Wrong> {
        self.cell(column).map(read).transpose()
    }

    pub fn wrong(self, column: Column, message: &str) -> Wrong {
        Wrong {
            column: self.header.places(column).next(),
            message: message.into(),
        }
    }

    pub fn has_one_cell(self) -> bool {
        self.row.filled().count() == 1
    }

    /// A separator in a number that is not quoted, as in `1,250`, moves all that follows it.
    pub fn check_width(self) -> Result<(), Wrong> {
        let titles = titles_of(self.header.table, self.header.kind).len().max(1);
        let is_number = |index: usize| {
            let cell = self.row.cells.get(index).filter(|cell| !cell.is_empty());
            cell.is_some_and(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let is_text_file = self.header.table.place.sheet.is_none();
        let is_unread = self.header.columns.get(titles) == Some(&None);
        if is_text_file && is_unread && is_number(titles - 1) && is_number(titles) {
            let message = "The row has more cells than its header.".into();
            return Err(Wrong {
                column: Some(titles),
                message,
            });
        }
        Ok(())
    }
}
