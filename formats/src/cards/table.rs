//! Reads the tables of one file, and shows how each was understood.

use std::slice;

use super::{
    ParsedCard, Place, Problem, Report,
    columns::Columns,
    describe, field,
    header::{self, Header},
    headings::Headings,
    row,
};
use crate::{
    plan::{
        Answer, Choices, IGNORE, Question, QuestionKind, SAMPLE_ROWS, SampleRow, Table, TableView,
    },
    sheet::Sheet,
};

/// The role of a table that is read.
pub(super) const CARDS: &str = "cards";

fn roles() -> Vec<Answer> {
    vec![Answer::new(CARDS, "Cards"), Answer::new(IGNORE, "Not read")]
}

impl Report {
    /// Reads every table of cards in one file's sheets.
    pub(super) fn read_sheets(
        &mut self,
        sheets: &[Sheet],
        file: &Place,
        choices: &Choices,
    ) -> Vec<ParsedCard> {
        let mut entries = Vec::new();
        let mut unknown = Vec::new();
        let mut has_card_table = false;
        let mut is_any_left_out = false;
        let refusals_before = self.refusals;
        for sheet in sheets {
            let tables = self
                .reading
                .tables(sheet, &file.file, Header::is_header, choices);
            is_any_left_out |= tables.is_empty() && !sheet.is_hidden && !sheet.rows.is_empty();
            for table in tables {
                let choice = choices.get(&table.key);
                let is_ignored = choice == Some(IGNORE);
                if !is_ignored && choice != Some(CARDS) && !table.is_recognised {
                    let why = "no header of cards is above them";
                    table.ignore(&mut self.reading, roles(), why);
                    unknown.push(table);
                    continue;
                }
                let columns = if is_ignored {
                    None
                } else {
                    Columns::settle(&table, choices, self)
                };
                match columns {
                    Some(columns) => {
                        has_card_table = true;
                        entries.extend(self.read_table(&table, &columns));
                    }
                    None => {
                        is_any_left_out = true;
                        table.ignore(&mut self.reading, roles(), "the table is ignored");
                    }
                }
            }
        }

        if has_card_table {
            if entries.is_empty() && self.refusals == refusals_before {
                self.refuse(file.clone(), super::NO_CARDS);
            }
        } else if !is_any_left_out {
            self.ask_for_a_table(&unknown, file, choices);
        }
        entries
    }

    /// Asks whether the longest table holds cards, since it is the likeliest to.
    fn ask_for_a_table(&mut self, unknown: &[Table], file: &Place, choices: &Choices) {
        let Some(table) = unknown.iter().rev().max_by_key(|table| table.rows.len()) else {
            return self.refuse(file.clone(), header::MISSING);
        };
        let prompt = "No row of the file is a header that is known. Does this table hold cards?";
        let place = table.place_of(table.header);
        let key = table.key.clone();
        let question = Question::new(QuestionKind::Table, key, place, prompt.into(), roles());
        let problem = Problem::new(file.clone(), header::MISSING);
        self.ask(question, problem, choices);
    }

    fn read_table(&mut self, table: &Table, columns: &Columns) -> Vec<ParsedCard> {
        let not_read = columns.not_read(table);
        if !not_read.is_empty() {
            let list = not_read.join(", ");
            self.note(format!(
                "{}: these columns were not read: {list}.",
                table.place
            ));
        }
        let mut view = view(table, columns);
        if !columns.meet_requirements() {
            self.reading.show(view);
            return Vec::new();
        }

        let mut entries = Vec::new();
        let headings = Headings::new(&columns.header, table.rows);
        let rows = row::read_all(&columns.header, table.rows, &table.place);
        for (index, entry) in rows.into_iter().enumerate() {
            let reason = match entry.card {
                Ok(_) => None,
                Err(_) => headings.reason_to_pass_over(index),
            };
            if let Some(sample) = view.sample.get_mut(index) {
                sample.meaning = reason.clone().unwrap_or_else(|| meaning(&entry));
            }
            match reason {
                Some(reason) => self.reading.pass_over(entry.place, reason),
                None => entries.push(entry),
            }
        }
        if let Some(entry) = card_in_place_of_header(table, &columns.header) {
            let sample = SampleRow {
                meaning: meaning(&entry),
                ..SampleRow::of(table.header)
            };
            view.sample.insert(0, sample);
            view.sample.truncate(SAMPLE_ROWS);
            view.row_count += 1;
            entries.insert(0, entry);
        }
        self.reading.show(view);
        entries
    }
}

/// A table whose columns a person has assigned may have no header at all.
fn card_in_place_of_header(table: &Table, header: &Header) -> Option<ParsedCard> {
    if table.is_recognised {
        return None;
    }
    let entry = row::read_all(header, slice::from_ref(table.header), &table.place).pop()?;
    let (points, _) = header
        .columns()
        .find(|(_, field)| *field == field::Field::Points)?;
    let has_points = table.header.cells.get(points)?.parse::<u16>().is_ok();
    (has_points || entry.card.is_ok()).then_some(entry)
}

fn view(table: &Table, columns: &Columns) -> TableView {
    let mut view = table.view(roles());
    view.role = CARDS.to_owned();
    view.column_roles = field::column_roles();
    for (index, column) in view.columns.iter_mut().enumerate() {
        column.key.clone_from(&columns.keys[index]);
        column.role = columns.role(index);
    }
    view
}

/// Says what a row was read as, for a plan's sample.
fn meaning(entry: &ParsedCard) -> String {
    match &entry.card {
        Ok(card) => describe::card(card),
        Err(problem) => problem.message.clone(),
    }
}
