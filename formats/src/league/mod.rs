//! Reads a league's sheets: its teams, its rosters, and its schedule with the results so far.
//!
//! A table is known by its header, so they may be files, tabs, or one under another.

mod dates;
mod entry;
mod guess;
mod header;
mod rosters;
mod schedule;
mod table;
mod teams;
mod titles;

use std::collections::{HashMap, HashSet};

use chrono::{Datelike, Utc};
use entry::Entry;
pub use entry::{GameRow, RosterRow, TeamRow};
use guess::Surroundings;
use table::Verdict;

use crate::{
    cards::MOST_FILES,
    names,
    plan::{Choices, Reading},
    sheet::{self, Budget, File, FileFault, Place, Problem, Sheet},
};

const NO_HEADER: &str = "No row is a header. Teams need `Team`; rosters `Team` and `Player`; a schedule `Away` and `Home`. \
    Add those titles, or say what the table and its columns hold.";

/// What helps to read the files, beside their own contents.
pub struct Guidance {
    pub choices: Choices,
    /// The names of the league's teams, by which a team's tab is known.
    pub teams: Vec<String>,
    /// A date without a year is asked to be in this one, the last or the next.
    pub this_year: i32,
}

#[derive(Default)]
pub struct Sheets {
    pub teams: Vec<(Place, TeamRow)>,
    /// The GMs whom the rows of `teams` name other than by Discord id, by [`names::team_key`].
    pub usernames: HashMap<String, Vec<String>>,
    pub rosters: Vec<(Place, RosterRow)>,
    pub games: Vec<(Place, GameRow)>,
    pub errors: Vec<Problem>,
    /// What was passed over, or is worth a look.
    pub notes: Vec<String>,
    pub reading: Reading,
    /// A file or a whole table cannot be read as things stand. Skipping bad rows does not get past that.
    pub has_unreadable_file: bool,
    /// No choice can mend such a file.
    pub has_broken_file: bool,
    noted: HashSet<String>,
}

pub fn read(files: &[File]) -> Sheets {
    let this_year = Utc::now().year();
    read_with(
        files,
        &Guidance {
            choices: Choices::default(),
            teams: Vec::new(),
            this_year,
        },
    )
}

pub fn read_with(files: &[File], guidance: &Guidance) -> Sheets {
    let opened = open(files);
    // A tab is known by the name of a team, which a later table may be the first to give.
    let mut teams: HashSet<_> = guidance
        .teams
        .iter()
        .map(|name| names::folded(name))
        .collect();
    let first_look = Sheets::of(files, &opened, &teams, guidance);
    teams.extend(first_look.team_names().map(names::folded));
    Sheets::of(files, &opened, &teams, guidance)
}

/// A file's tabs.
type Opened = Result<Vec<Sheet>, Problem>;

/// It stops at the file that goes over a limit for them all.
fn open(files: &[File]) -> Vec<Opened> {
    let mut budget = Budget::default();
    let mut opened = Vec::new();
    let mut rows = 0;
    for (index, file) in files.iter().enumerate() {
        let problem = |row, message| Problem {
            place: Place {
                row,
                ..place_of(file)
            },
            message,
        };
        if index == MOST_FILES {
            opened.push(Err(problem(
                None,
                format!("A league is read from at most {MOST_FILES} files."),
            )));
            break;
        }
        let tabs = sheet::read_within(&mut budget, &file.bytes, guess::is_header);
        rows += tabs
            .iter()
            .flatten()
            .map(|tab| tab.rows.len().saturating_sub(1))
            .sum::<usize>();
        if rows > sheet::MOST_ROWS {
            opened.push(Err(problem(None, FileFault::TooManyRows.to_string())));
            break;
        }
        opened.push(tabs.map_err(|fault| problem(fault.row(), fault.to_string())));
    }
    opened
}

fn place_of(file: &File) -> Place {
    Place {
        file: file.name.clone(),
        ..Place::default()
    }
}

impl Sheets {
    fn team_names(&self) -> impl Iterator<Item = &str> {
        let playing = self
            .games
            .iter()
            .flat_map(|(_, game)| [&game.teams.home, &game.teams.away]);
        self.teams
            .iter()
            .map(|(_, team)| &team.name)
            .chain(playing)
            .map(String::as_str)
    }

    fn of(files: &[File], opened: &[Opened], teams: &HashSet<String>, guidance: &Guidance) -> Self {
        let mut sheets = Self::default();
        for (file, tabs) in files.iter().zip(opened) {
            match tabs {
                Ok(tabs) => sheets.read_file(file, tabs, teams, guidance),
                Err(problem) => {
                    sheets.has_broken_file = true;
                    sheets.refuse(problem.place.clone(), &problem.message);
                }
            }
        }
        let open: Vec<_> = sheets.reading.blocking_questions().cloned().collect();
        for question in open {
            sheets.refuse(question.place, &question.prompt);
        }
        sheets
            .notes
            .extend(sheets.reading.passed_over.iter().map(Problem::to_string));
        sheets
    }

    fn read_file(
        &mut self,
        file: &File,
        tabs: &[Sheet],
        teams: &HashSet<String>,
        guidance: &Guidance,
    ) {
        let rows_before = self.rows();
        let passed_over_before = self.reading.passed_over.len();
        let mut verdicts = Vec::new();
        for tab in tabs {
            let tables = self
                .reading
                .tables(tab, &file.name, guess::is_header, &guidance.choices);
            if tables.is_empty() && !tab.rows.is_empty() && !tab.is_hidden {
                verdicts.push(Verdict::Ignored);
            }
            for table in &tables {
                let has_other_tables = tables.len() > 1;
                let around = Surroundings {
                    teams,
                    has_other_tabs: tabs.len() > 1,
                    has_other_tables,
                };
                verdicts.push(self.read_table(table, &around, guidance));
            }
        }
        self.notes
            .extend(sheet::encoding_note(&file.bytes, &place_of(file)));

        if verdicts.iter().all(|&verdict| verdict == Verdict::Unknown) {
            self.refuse(place_of(file), NO_HEADER);
        } else if verdicts.contains(&Verdict::Read)
            && self.rows() == rows_before
            && !self.reading.is_blocked()
        {
            let first_reason = self.reading.passed_over.get(passed_over_before);
            let why = first_reason.map_or("It has no rows under its header.", |row| &row.message);
            self.refuse(
                place_of(file),
                &format!("The file has nothing to import. {why}"),
            );
        }
    }

    fn rows(&self) -> usize {
        self.teams.len() + self.rosters.len() + self.games.len() + self.errors.len()
    }

    fn refuse(&mut self, place: Place, message: &str) {
        self.has_unreadable_file = true;
        self.errors.push(Problem {
            place,
            message: message.to_owned(),
        });
    }

    fn note(&mut self, note: String) {
        if self.noted.insert(note.clone()) {
            self.notes.push(note);
        }
    }
}
