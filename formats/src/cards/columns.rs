//! Settles what each column of a table holds: by its title, by a person's choice, or by asking.

use super::{
    Place, Problem, Report,
    field::{self, Field},
    header::{Header, NEEDS, Need},
    unread,
};
use crate::plan::{Answer, Choices, IGNORE, Question, QuestionKind, Table, column_keys};

pub(super) struct Columns<'a> {
    pub header: Header<'a>,
    pub keys: Vec<String>,
    /// Those that a question is open about.
    pub undecided: Vec<usize>,
}

impl<'a> Columns<'a> {
    /// Lists a question and an error for whatever stays open. `None` if a person has left the table out instead.
    pub fn settle(table: &Table<'a>, choices: &Choices, report: &mut Report) -> Option<Self> {
        let guessed = Header::guess(&table.header.cells, table.rows, table.width());
        let keys = column_keys(super::table::CARDS, &table.header.cells, table.width());
        let mut columns = Self {
            header: guessed.clone(),
            keys,
            undecided: Vec::new(),
        };
        for (key, field) in columns.keys.iter().zip(&mut columns.header.fields) {
            match choices.get(key) {
                Some(IGNORE) => *field = None,
                Some(value) => *field = Field::from_value(value).or(*field),
                None => {}
            }
        }

        if NEEDS.iter().any(|need| {
            !columns.header.meets(need) && choices.get(&need_key(table, need)) == Some(IGNORE)
        }) {
            return None;
        }
        let mut picked = Vec::new();
        for need in &NEEDS {
            if !columns.header.meets(need) {
                picked.extend(columns.ask_for(need, table, choices, report));
            }
        }
        for column in 0..columns.keys.len() {
            if guessed.fields[column].is_none() && !picked.contains(&column) {
                columns.ask_about(column, &guessed, table, choices, report);
            }
        }
        Some(columns)
    }

    pub fn are_enough(&self) -> bool {
        NEEDS.iter().all(|need| self.header.meets(need))
    }

    /// The value of the column's role. `None` while a question about it is open.
    pub fn role(&self, column: usize) -> Option<String> {
        let value = self.header.fields[column].map_or(IGNORE, Field::value);
        (!self.undecided.contains(&column)).then(|| value.to_owned())
    }

    /// Those that have a title or a cell, in words.
    pub fn not_read(&self, table: &Table) -> Vec<String> {
        let is_used = |column: &usize| {
            let mut rows = table.rows.iter().chain([table.header]);
            rows.any(|row| row.cells.get(*column).is_some_and(|cell| !cell.is_empty()))
        };
        let unread = (0..self.keys.len()).filter(|&column| self.header.fields[column].is_none());
        unread
            .filter(is_used)
            .map(|column| self.header.describe(column))
            .collect()
    }

    /// Gives the column that a person has picked for the need.
    fn ask_for(
        &mut self,
        need: &Need,
        table: &Table,
        choices: &Choices,
        report: &mut Report,
    ) -> Option<usize> {
        let is_needed = |field| NEEDS.iter().any(|other| (other.is_met_by)(field));
        let is_free = |&column: &usize| !self.header.fields[column].is_some_and(is_needed);
        let mut columns: Vec<usize> = (0..self.keys.len()).filter(is_free).collect();
        columns.sort_by_key(|&column| self.header.fields[column].is_some());
        let option =
            |&column: &usize| Answer::new(&self.keys[column], self.header.describe(column));
        let mut options: Vec<_> = columns.iter().map(option).collect();
        options.push(Answer::new(IGNORE, "None: leave the table out"));
        let place = table.place_of(table.header);
        let prompt = format!("Which column holds {}?", need.what);
        let key = need_key(table, need);
        let question = Question::new(QuestionKind::Column, key, place.clone(), prompt, options);
        let message = format!(
            "The header has no column for {}: {}.",
            need.what, need.titles
        );
        let answer = report.ask(question, Problem { place, message }, choices)?;
        let column = self.keys.iter().position(|key| *key == answer)?;
        self.header.fields[column] = Some(need.field);
        Some(column)
    }

    fn ask_about(
        &mut self,
        column: usize,
        guessed: &Header,
        table: &Table,
        choices: &Choices,
        report: &mut Report,
    ) {
        let Some(resemblance) = unread::resemblance(guessed, table.rows, column) else {
            return;
        };
        let name = guessed.describe(column);
        let prompt = format!("Column {name} looks like {resemblance}. What does it hold?");
        let place = Place {
            column: Some(name),
            ..table.place_of(table.header)
        };
        let key = self.keys[column].clone();
        let options = field::column_roles();
        let question = Question::new(QuestionKind::Column, key, place.clone(), prompt, options);
        let message = format!(
            "The column looks like {resemblance}, and its title does not say how to read it. \
             Choose what it holds or to ignore it, or give it another title."
        );
        if report
            .ask(question, Problem { place, message }, choices)
            .is_none()
        {
            self.undecided.push(column);
        }
    }
}

fn need_key(table: &Table, need: &Need) -> String {
    format!("{}:column-for:{}", table.key, need.field.value())
}
