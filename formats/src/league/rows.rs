//! One row of each kind of table.

use chrono::{Datelike, NaiveDate};
use domain::{
    competition::MOST_RUNS, economy::HIGHEST_PRICE, game::PerSide, league::MOST_MANAGERS,
};

use super::{
    GameRow, RosterRow, TeamRow,
    header::{Column, Header},
};
use crate::{
    sheet::{
        Row,
        cell::{Cell, Wrong, whole_number},
    },
    text,
};

const MOST_COPIES: u8 = 20;
const SUMMARIES: [&str; 6] = ["total", "totals", "grand-total", "league-total", "sum", "average"];

pub(super) struct Line<'a> {
    pub header: &'a Header<'a>,
    pub row: &'a Row,
}

impl Line<'_> {
    fn cells(&self, column: Column) -> impl Iterator<Item = Cell<'_>> {
        let cell = |column| Some(Cell { column, text: text::rearm(self.row.cells.get(column)?) });
        self.header.places(column).filter_map(cell).filter(|cell| !cell.says_none())
    }

    fn read<T>(
        &self,
        column: Column,
        read: impl Fn(Cell) -> Result<T, Wrong>,
    ) -> Result<Option<T>, Wrong> {
        self.cells(column).next().map(read).transpose()
    }

    fn wrong(&self, column: Column, message: &str) -> Wrong {
        Wrong { column: self.header.places(column).next(), message: message.into() }
    }

    fn team_in(&self, column: Column) -> Result<String, Wrong> {
        self.read(column, name)?.ok_or_else(|| self.wrong(column, "The team's name is missing."))
    }

    /// A separator inside a cell that is not quoted moves all that follows it.
    pub fn check_width(&self) -> Result<(), Wrong> {
        let columns = self.header.cells.len();
        match self.row.cells.len() > columns {
            true => Err(Wrong {
                column: Some(columns),
                message: "The row has more cells than its header.".into(),
            }),
            false => Ok(()),
        }
    }

    pub fn team(&self) -> Result<TeamRow, Wrong> {
        let name = self.team_in(Column::Team)?;
        if SUMMARIES.contains(&text::slug(&name).as_str()) {
            return Err(self.wrong(Column::Team, "This row seems to sum up the others. Remove it."));
        }
        let mut gms = Vec::new();
        for cell in self.cells(Column::Gm) {
            gms.extend(snowflakes(cell)?);
        }
        gms.dedup();
        if gms.len() > MOST_MANAGERS {
            return Err(self.wrong(Column::Gm, "A team has two GMs at most."));
        }
        Ok(TeamRow {
            name,
            gms: self.header.places(Column::Gm).next().map(|_| gms),
            coins: self.read(Column::Coins, coins)?,
            rating: self.read(Column::Rating, |cell| cell.number("a rating, such as 1200"))?,
        })
    }

    pub fn roster(&self) -> Result<RosterRow, Wrong> {
        let copies = |cell: Cell| {
            let copies =
                whole_number(cell.text).filter(|copies| (1..=MOST_COPIES).contains(copies));
            copies
                .ok_or_else(|| cell.is_not(&format!("a number of copies from 1 to {MOST_COPIES}")))
        };
        let row = RosterRow {
            team: self.team_in(Column::Team)?,
            player: self.read(Column::Player, |cell| Ok(cell.words()))?,
            key: self.read(Column::Key, |cell| Ok(cell.words()))?,
            club: self.read(Column::Club, |cell| Ok(cell.words()))?,
            points: self.read(Column::Points, |cell| cell.number("a number of points"))?,
            copies: self.read(Column::Copies, copies)?.unwrap_or(1),
        };
        match (&row.player, &row.key) {
            (None, None) => Err(self.wrong(Column::Player, "The player is missing.")),
            _ => Ok(row),
        }
    }

    pub fn game(&self) -> Result<GameRow, Wrong> {
        let runs = |cell: Cell| {
            whole_number(cell.text)
                .filter(|&runs| runs <= MOST_RUNS)
                .ok_or_else(|| cell.is_not("a number of runs"))
        };
        let runs = match (self.read(Column::HomeRuns, runs)?, self.read(Column::AwayRuns, runs)?) {
            (None, None) => None,
            (Some(home), Some(away)) if home != away => Some(PerSide { home, away }),
            (Some(_), Some(_)) => {
                return Err(self.wrong(
                    Column::HomeRuns,
                    "A game cannot end in a tie. Leave both empty if it is unfinished.",
                ));
            }
            _ => return Err(self.wrong(Column::HomeRuns, "Give both sides' runs, or neither.")),
        };
        let round = self.read(Column::Round, round)?;
        if round.is_none() && self.header.places(Column::Round).next().is_some() {
            return Err(self.wrong(Column::Round, "The round is missing."));
        }
        let teams =
            PerSide { home: self.team_in(Column::Home)?, away: self.team_in(Column::Away)? };
        Ok(GameRow { round, date: self.read(Column::Date, date)?, teams, runs })
    }
}

fn name(cell: Cell) -> Result<String, Wrong> {
    let name = cell.words();
    if text::is_name(&name) {
        Ok(name)
    } else {
        Err(cell.is_not("a name of up to 60 printable characters"))
    }
}

/// Perhaps as mentions, or after the apostrophe that keeps a cell text.
fn snowflakes(cell: Cell) -> Result<Vec<String>, Wrong> {
    let ids = cell
        .text
        .split([',', ';', '/', ' ', '\n'])
        .map(|id| id.trim_matches(['<', '@', '!', '>', '\'']));
    let read = |id: &str| {
        match id {
        _ if text::is_snowflake(id) => Ok(id.to_owned()),
        _ if cell.text.contains(['E', 'e']) && cell.text.starts_with(|c: char| c.is_ascii_digit()) => {
            Err(cell.wrong("is a Discord id that the spreadsheet has rounded. Format the column as text, and paste the id again"))
        }
        _ => Err(cell.is_not("a Discord id, which is 17 to 20 digits and not a user name")),
    }
    };
    ids.filter(|id| !id.is_empty()).map(read).collect()
}

/// Coins are whole, so a mark before three digits can only be between thousands.
fn coins(cell: Cell) -> Result<i32, Wrong> {
    let text = cell.text.trim_matches(['$', '€', '£', ' ']);
    let text = text.strip_suffix(".00").or(text.strip_suffix(",00")).unwrap_or(text);
    let groups: Vec<_> = text.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let coins = if is_grouped { whole_number(&groups.concat()) } else { whole_number(text) };
    coins
        .filter(|&coins| coins <= HIGHEST_PRICE)
        .ok_or_else(|| cell.is_not("a whole number of coins, up to 100,000,000"))
}

/// `3`, or `Week 3`.
fn round(cell: Cell) -> Result<u16, Wrong> {
    let number = cell.text.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    whole_number(number)
        .filter(|round| (1..=1000).contains(round))
        .ok_or_else(|| cell.is_not("a round from 1 to 1000"))
}

/// `3/4/2027` is two different days, so only the form that begins with the year is read.
fn date(cell: Cell) -> Result<NaiveDate, Wrong> {
    let day = cell.text.split([' ', 'T']).next().unwrap_or_default().replace('/', "-");
    let date = NaiveDate::parse_from_str(&day, "%Y-%m-%d")
        .ok()
        .filter(|date| (1970..=9998).contains(&date.year()));
    date.ok_or_else(|| cell.is_not("a date such as 2027-04-30"))
}
