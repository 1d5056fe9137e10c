//! Reads one table, and adds it to the plan.

use strum::IntoEnumIterator;

use super::{
    Guidance, ParsedRow, Sheets,
    guess::{self, TableContext, TableKind},
    header::{Header, column_options},
    rosters, schedule, teams,
    titles::Column,
};
use crate::{
    names,
    plan::{Answer, IGNORE, SAMPLE_ROWS, SampleRow, Table, TableView},
    sheet::{Place, cell::RowError},
};

const NO_TEAM_COLUMN: &str = "No column says which team has these players. \
    Add `Team`, or name the tab after the team.";

/// What came of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TableOutcome {
    Read,
    /// A person has left it out, or it is known to hold nothing to import.
    Ignored,
    /// It is under no header that is known.
    Unknown,
}

fn table_options() -> Vec<Answer> {
    let kinds = TableKind::iter().map(|kind| Answer::new(kind.to_string(), kind.label()));
    kinds.chain([Answer::new(IGNORE, "Ignore")]).collect()
}

impl Sheets {
    pub(super) fn read_table(
        &mut self,
        table: &Table,
        context: &TableContext,
        guidance: &Guidance,
    ) -> TableOutcome {
        let choice = guidance.choices.get(&table.key);
        let kind = match choice.and_then(|kind| kind.parse().ok()) {
            Some(kind) => Ok(kind),
            None if choice == Some(IGNORE) => Err("the table is ignored"),
            None => guess::kind(table, context),
        };
        match kind {
            Ok(kind) => {
                self.read_rows(table, kind, context, guidance);
                TableOutcome::Read
            }
            Err(why) => {
                table.ignore(&mut self.reading, table_options(), why);
                let is_deliberate = table.is_recognised || choice == Some(IGNORE);
                if is_deliberate {
                    TableOutcome::Ignored
                } else {
                    TableOutcome::Unknown
                }
            }
        }
    }

    fn read_rows(
        &mut self,
        table: &Table,
        kind: TableKind,
        context: &TableContext,
        guidance: &Guidance,
    ) {
        let choices = &guidance.choices;
        let reading = &mut self.reading;
        let header = Header::new(table, kind, context, choices, reading);
        let own_team = if header.has(Column::Team) {
            None
        } else {
            guess::team_of(table, context)
        };
        let entries = match kind {
            TableKind::Teams => teams::read(&header, context, choices, reading),
            TableKind::Schedule => schedule::read(&header, guidance.this_year, choices, reading),
            TableKind::Rosters | TableKind::PlayerList => {
                rosters::read(&header, own_team.as_deref(), choices, reading)
            }
        };
        reading.show(view(&header, &entries));
        let not_read = header.not_read();
        if !not_read.is_empty() {
            let columns = not_read.join(", ");
            self.note(format!(
                "{}: these columns were not read: {columns}.",
                table.place
            ));
        }

        let is_roster = matches!(kind, TableKind::Rosters | TableKind::PlayerList);
        let lacks_team = is_roster && own_team.is_none() && !header.has(Column::Team);
        let missing = header
            .missing_column()
            .or(lacks_team.then_some(NO_TEAM_COLUMN));
        if !entries.is_empty()
            && let Some(message) = missing
        {
            self.refuse(table.place_of(table.header), message);
        } else if !self.has_open_question_on(&header) {
            for (line, entry) in header.lines().zip(entries) {
                self.add(&header, table.place_of(line.row), entry);
            }
        }
    }

    /// Such a table's rows are shown, and not taken, since the answer may change them all.
    fn has_open_question_on(&self, header: &Header) -> bool {
        let mut open = self.reading.blocking_questions();
        open.any(|question| header.keys.iter().any(|key| is_about(&question.key, key)))
    }

    fn add(&mut self, header: &Header, place: Place, entry: Result<ParsedRow, RowError>) {
        match entry {
            Ok(ParsedRow::Team {
                row,
                usernames,
                division,
            }) => {
                // A spreadsheet keeps 15 digits of a number, and fills up with zeros.
                if row.gms.iter().flatten().any(|id| id.ends_with("000")) {
                    self.note(format!(
                        "{place}: a Discord id ends in 000, as one does that a spreadsheet has rounded."
                    ));
                }
                self.usernames
                    .entry(names::team_key(&row.name))
                    .or_insert(usernames);
                if let Some(division) = division {
                    self.divisions
                        .push((place.clone(), row.name.clone(), division));
                }
                self.teams.push((place, row));
            }
            Ok(ParsedRow::Roster(row)) => self.rosters.push((place, row)),
            Ok(ParsedRow::Game(row)) => self.games.push((place, row)),
            Ok(ParsedRow::PassedOver(why)) => self.reading.pass_over(place, why),
            Err(error) => self
                .errors
                .push(error.into_problem(&place, header.titles())),
        }
    }
}

fn is_about(question_key: &str, column_key: &str) -> bool {
    question_key
        .strip_prefix(column_key)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
}

fn view(header: &Header, entries: &[Result<ParsedRow, RowError>]) -> TableView {
    let mut view = header.table.view(table_options());
    view.role = header.kind.to_string();
    view.column_roles = column_options(header.kind);
    view.row_count = entries.len();
    for (index, column) in view.columns.iter_mut().enumerate() {
        column.key = header.keys[index].clone();
        column.role = header.role(index);
        if header.title(index).is_empty() {
            column.title.clear();
        }
    }
    view.sample.clear();
    for (line, entry) in header.lines().zip(entries).take(SAMPLE_ROWS) {
        let meaning = match entry {
            Ok(entry) => entry.to_string(),
            Err(error) => error.message.clone(),
        };
        view.sample.push(SampleRow {
            meaning,
            ..SampleRow::of(line.row)
        });
    }
    view
}
