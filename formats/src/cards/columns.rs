//! Settles what each column of a table holds: by its title, by a person's choice, or by asking.

use super::{
    Problem, Report,
    field::{self, Field},
    header::{Header, REQUIREMENTS, Requirement},
    unread,
};
use crate::plan::{Answer, Choices, IGNORE, Question, QuestionKind, Table, column_keys};

/// The columns of a table of cards, after a person's choices have been applied.
pub(super) struct Columns<'a> {
    pub header: Header<'a>,
    /// The key by which a choice names each column.
    pub keys: Vec<String>,
    /// The columns about which a question is open.
    pub undecided: Vec<usize>,
}

impl<'a> Columns<'a> {
    /// Decides what each column holds, and reports a question and an error for whatever stays open.
    ///
    /// Gives `None` if a person has left the table out instead.
    pub fn settle(table: &Table<'a>, choices: &Choices, report: &mut Report) -> Option<Self> {
        let guessed = Header::guess(&table.header.cells, table.rows, table.width());
        let keys = column_keys(super::table::CARDS, &table.header.cells, table.width());
        let mut columns = Self {
            header: guessed.clone(),
            keys,
            undecided: Vec::new(),
        };
        columns.apply(choices);

        let is_left_out = REQUIREMENTS.iter().any(|requirement| {
            !columns.header.meets(requirement)
                && choices.get(&requirement_key(table, requirement)) == Some(IGNORE)
        });
        if is_left_out {
            return None;
        }
        let mut picked = Vec::new();
        for requirement in &REQUIREMENTS {
            if !columns.header.meets(requirement)
                && let Some(column) = columns.ask_for(requirement, table, choices, report)
            {
                picked.push(column);
            }
        }
        for column in 0..columns.keys.len() {
            if guessed.fields[column].is_none() && !picked.contains(&column) {
                columns.ask_about(column, &guessed, table, choices, report);
            }
        }
        Some(columns)
    }

    fn apply(&mut self, choices: &Choices) {
        for (key, field) in self.keys.iter().zip(&mut self.header.fields) {
            match choices.get(key) {
                Some(IGNORE) => *field = None,
                Some(value) => *field = Field::from_value(value).or(*field),
                None => {}
            }
        }
    }

    pub fn meet_requirements(&self) -> bool {
        REQUIREMENTS
            .iter()
            .all(|requirement| self.header.meets(requirement))
    }

    /// The column's role as a plan shows it, or `None` while a question about it is open.
    pub fn role(&self, column: usize) -> Option<String> {
        if self.undecided.contains(&column) {
            return None;
        }
        let value = self.header.fields[column].map_or(IGNORE, Field::value);
        Some(value.to_owned())
    }

    /// Names the columns that are not read, although they have a title or a cell.
    pub fn not_read(&self, table: &Table) -> Vec<String> {
        (0..self.keys.len())
            .filter(|&column| self.header.fields[column].is_none() && table.has_text_in(column))
            .map(|column| self.header.describe(column))
            .collect()
    }

    /// Asks which column meets the requirement, and gives the one that a person has picked.
    fn ask_for(
        &mut self,
        requirement: &Requirement,
        table: &Table,
        choices: &Choices,
        report: &mut Report,
    ) -> Option<usize> {
        let is_required = |field| REQUIREMENTS.iter().any(|other| (other.is_met_by)(field));
        let is_free = |&column: &usize| !self.header.fields[column].is_some_and(is_required);
        let mut columns: Vec<usize> = (0..self.keys.len()).filter(is_free).collect();
        columns.sort_by_key(|&column| self.header.fields[column].is_some());
        let option =
            |&column: &usize| Answer::new(&self.keys[column], self.header.describe(column));
        let mut options: Vec<_> = columns.iter().map(option).collect();
        options.push(Answer::new(IGNORE, "None: leave the table out"));
        let place = table.place_of(table.header);
        let prompt = format!("Which column holds {}?", requirement.what);
        let key = requirement_key(table, requirement);
        let question = Question::new(QuestionKind::Column, key, place.clone(), prompt, options);
        let message = format!(
            "The header has no column for {}: {}.",
            requirement.what, requirement.titles
        );
        let answer = report.ask(question, Problem { place, message }, choices)?;
        let column = self.keys.iter().position(|key| *key == answer)?;
        self.header.fields[column] = Some(requirement.field);
        Some(column)
    }

    /// Asks what an unread column holds, if it looks as if it changes play.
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
        let place = table.place_of(table.header).at_column(name);
        let key = self.keys[column].clone();
        let options = field::column_roles();
        let question = Question::new(QuestionKind::Column, key, place.clone(), prompt, options);
        let message = format!(
            "The column looks like {resemblance}, and its title does not say how to read it. \
             Choose what it holds or to ignore it, or give it another title."
        );
        let answer = report.ask(question, Problem { place, message }, choices);
        if answer.is_none() {
            self.undecided.push(column);
        }
    }
}

fn requirement_key(table: &Table, requirement: &Requirement) -> String {
    format!("{}:column-for:{}", table.key, requirement.field.value())
}
