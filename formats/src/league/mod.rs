//! Reads a league's sheets: its teams, its rosters, and its schedule with the results so far.
//!
//! A table is known by its header, so they may be files, tabs, or one under another.

mod dates;
mod entry;
mod guess;
mod header;
mod rosters;
mod schedule;
mod scores;
mod table;
mod teams;
mod titles;

use std::collections::{HashMap, HashSet};

use chrono::{Datelike, Utc};
use entry::ParsedRow;
pub use entry::{GameRow, RosterRow, TeamRow};
use guess::TableContext;
use table::TableOutcome;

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

/// The rows of a league's sheets, each with its place, and all that there is to say about reading them.
#[derive(Default)]
pub struct Sheets {
    pub teams: Vec<(Place, TeamRow)>,
    /// The GMs whom the rows of `teams` name other than by Discord id, by [`names::team_key`].
    pub usernames: HashMap<String, Vec<String>>,
    /// The name of each team that is given a division, and that of the division.
    pub divisions: Vec<(Place, String, String)>,
    pub rosters: Vec<(Place, RosterRow)>,
    pub games: Vec<(Place, GameRow)>,
    pub errors: Vec<Problem>,
    /// What was passed over, or is worth a look.
    pub notes: Vec<String>,
    pub reading: Reading,
    /// Whether a file or a whole table cannot be read as things stand. Skipping bad rows does not get past that.
    pub has_unreadable_file: bool,
    /// Whether a file could not be parsed or breaks a limit, which no choice can mend.
    pub has_broken_file: bool,
    /// The notes so far, so that a repeated header gives its notes once.
    noted: HashSet<String>,
}

/// Reads the files with no choices by a person, and no teams known ahead.
pub fn read(files: &[File]) -> Sheets {
    let guidance = Guidance {
        choices: Choices::default(),
        teams: Vec::new(),
        this_year: Utc::now().year(),
    };
    read_with(files, &guidance)
}

/// Reads the files as the sheets of one league.
pub fn read_with(files: &[File], guidance: &Guidance) -> Sheets {
    let opened = open(files);
    // A tab is known by the name of a team, which a later table may be the first to give. So there are two passes.
    let mut teams: HashSet<_> = guidance
        .teams
        .iter()
        .map(|name| names::folded(name))
        .collect();
    let first_look = Sheets::of(files, &opened, &teams, guidance);
    teams.extend(first_look.team_names().map(names::folded));
    Sheets::of(files, &opened, &teams, guidance)
}

/// A file's tabs, or why it could not be opened.
type Opened = Result<Vec<Sheet>, Problem>;

/// Opens the files in order, and stops at the one that goes over a limit for them all.
fn open(files: &[File]) -> Vec<Opened> {
    let mut budget = Budget::default();
    let mut opened = Vec::new();
    let mut rows = 0;
    for (index, file) in files.iter().enumerate() {
        let place = Place::of_file(&file.name);
        if index == MOST_FILES {
            let message = format!("A league is read from at most {MOST_FILES} files.");
            opened.push(Err(Problem::new(place, message)));
            break;
        }
        let tabs = match sheet::read_within(&mut budget, &file.bytes, guess::is_header) {
            Ok(tabs) => tabs,
            Err(fault) => {
                let row = fault.row();
                opened.push(Err(Problem::new(Place { row, ..place }, fault)));
                continue;
            }
        };
        for tab in &tabs {
            // A tab's header does not count.
            rows += tab.rows.len().saturating_sub(1);
        }
        if rows > sheet::MOST_ROWS {
            opened.push(Err(Problem::new(place, FileFault::TooManyRows)));
            break;
        }
        opened.push(Ok(tabs));
    }
    opened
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
        for row in &sheets.reading.passed_over {
            sheets.notes.push(row.to_string());
        }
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
        let mut outcomes = Vec::new();
        for tab in tabs {
            let tables = self
                .reading
                .tables(tab, &file.name, guess::is_header, &guidance.choices);
            if tables.is_empty() && !tab.rows.is_empty() && !tab.is_hidden {
                outcomes.push(TableOutcome::Ignored);
            }
            for table in &tables {
                let context = TableContext {
                    teams,
                    has_other_tabs: tabs.len() > 1,
                    has_other_tables: tables.len() > 1,
                };
                outcomes.push(self.read_table(table, &context, guidance));
            }
        }
        let place = Place::of_file(&file.name);
        self.notes.extend(sheet::encoding_note(&file.bytes, &place));

        if outcomes
            .iter()
            .all(|&outcome| outcome == TableOutcome::Unknown)
        {
            self.refuse(place, NO_HEADER);
        } else if outcomes.contains(&TableOutcome::Read)
            && self.rows() == rows_before
            && !self.reading.is_blocked()
        {
            let first_reason = self.reading.passed_over.get(passed_over_before);
            let why = first_reason.map_or("It has no rows under its header.", |row| &row.message);
            self.refuse(place, &format!("The file has nothing to import. {why}"));
        }
    }

    /// Counts the rows so far, good and bad.
    fn rows(&self) -> usize {
        self.teams.len() + self.rosters.len() + self.games.len() + self.errors.len()
    }

    fn refuse(&mut self, place: Place, message: &str) {
        self.has_unreadable_file = true;
        self.errors.push(Problem::new(place, message));
    }

    fn note(&mut self, note: String) {
        if self.noted.insert(note.clone()) {
            self.notes.push(note);
        }
    }
}
