//! Reads a league's sheets: its teams, its rosters, and its schedule with the results so far.
//!
//! A table is known by its header, so they may be files, tabs, or one under another.

mod header;
mod rows;

use chrono::NaiveDate;
use domain::game::PerSide;
use header::{Header, Table};

use crate::{
    cards::MOST_FILES,
    sheet::{self, Budget, File, FileFault, Place, Problem, Row, Sheet},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamRow {
    pub name: String,
    /// Discord ids. `None` if the table has no column for them.
    pub gms: Option<Vec<String>>,
    pub coins: Option<i32>,
    pub rating: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RosterRow {
    pub team: String,
    /// At least one of these two is given.
    pub player: Option<String>,
    pub key: Option<String>,
    /// These two tell cards of one name apart.
    pub club: Option<String>,
    pub points: Option<u16>,
    pub copies: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRow {
    pub round: Option<u16>,
    pub date: Option<NaiveDate>,
    pub teams: PerSide<String>,
    pub runs: Option<PerSide<u16>>,
}

#[derive(Default)]
pub struct Sheets {
    pub teams: Vec<(Place, TeamRow)>,
    pub rosters: Vec<(Place, RosterRow)>,
    pub games: Vec<(Place, GameRow)>,
    pub errors: Vec<Problem>,
    /// What was passed over, or is worth a look.
    pub notes: Vec<String>,
    /// Skipping bad rows does not get past one.
    pub has_unreadable_file: bool,
}

pub fn read(files: &[File]) -> Sheets {
    let mut sheets = Sheets::default();
    let mut budget = Budget::default();
    for (index, file) in files.iter().enumerate() {
        let place = Place { file: file.name.clone(), ..Place::default() };
        let read = match index {
            MOST_FILES => Err((None, format!("A league is read from at most {MOST_FILES} files."))),
            _ => sheets.read_file(file, &place, &mut budget),
        };
        let is_full = sheets.rows() > sheet::MOST_ROWS;
        let read = read.and_then(|()| {
            if is_full { Err((None, FileFault::TooManyRows.to_string())) } else { Ok(()) }
        });
        if let Err((row, message)) = read {
            sheets.has_unreadable_file = true;
            sheets.errors.push(Problem { place: Place { row, ..place }, message });
        }
        if is_full || index == MOST_FILES {
            break;
        }
    }
    sheets
}

impl Sheets {
    fn rows(&self) -> usize {
        self.teams.len() + self.rosters.len() + self.games.len() + self.errors.len()
    }

    fn read_file(
        &mut self,
        file: &File,
        place: &Place,
        budget: &mut Budget,
    ) -> Result<(), (Option<u32>, String)> {
        let tabs = sheet::read_within(budget, &file.bytes, Header::is_one)
            .map_err(|fault| (fault.row(), fault.to_string()))?;
        if !tabs.iter().flat_map(|tab| &tab.rows).any(|row| Header::is_one(&row.cells)) {
            return Err((None, header::MISSING.into()));
        }
        let before = self.rows();
        for tab in &tabs {
            self.read_tab(tab, &Place { sheet: tab.name.clone(), ..place.clone() })?;
        }
        self.notes.extend(sheet::encoding_note(&file.bytes, place));
        if self.rows() == before {
            Err((None, "The file has no rows under its header.".into()))
        } else {
            Ok(())
        }
    }

    fn read_tab(&mut self, tab: &Sheet, place: &Place) -> Result<(), (Option<u32>, String)> {
        for (header, rows) in tab.tables(Header::is_one, place, &mut self.notes) {
            let header = Header::new(&header.cells).map_err(|why| (Some(header.number), why))?;
            self.notes.extend(
                header
                    .ignored()
                    .map(|columns| format!("{place}: these columns were not read: {columns}.")),
            );
            rows.iter().for_each(|row| self.read_row(&header, row, place));
        }
        Ok(())
    }

    fn read_row(&mut self, header: &Header, row: &Row, tab: &Place) {
        let (place, line) =
            (Place { row: Some(row.number), ..tab.clone() }, rows::Line { header, row });
        let read = line.check_width().and_then(|()| match header.table {
            Table::Teams => line.team().map(|team| {
                // A spreadsheet keeps 15 digits of a number, and fills up with zeros.
                if team.gms.iter().flatten().any(|id| id.ends_with("000")) {
                    self.notes.push(format!("{place}: a Discord id ends in 000, as one does that a spreadsheet has rounded."));
                }
                self.teams.push((place.clone(), team));
            }),
            Table::Rosters => line.roster().map(|card| self.rosters.push((place.clone(), card))),
            Table::Schedule => line.game().map(|game| self.games.push((place.clone(), game))),
        });
        if let Err(wrong) = read {
            let column = wrong.column.map(|column| header.name(column));
            self.errors.push(Problem { place: Place { column, ..place }, message: wrong.message });
        }
    }
}
