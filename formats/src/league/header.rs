//! Which table a header begins, and what each of its columns holds.

use crate::{sheet::column_name, text};

pub(super) const MISSING: &str = "No row is a header. Teams need `Team` with `Discord ID` or `Coins`; rosters `Team` and `Player`; a schedule `Away` and `Home`.";

/// In bytes. It leaves room for a form's question, and spares a long text from being spelt out as a title.
const LONGEST_TITLE: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Teams,
    Rosters,
    Schedule,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Team,
    /// A table may have two.
    Gm,
    Coins,
    Rating,
    Player,
    Key,
    Club,
    Points,
    Copies,
    Round,
    Date,
    Away,
    Home,
    AwayRuns,
    HomeRuns,
}

impl Column {
    /// Case, spaces and punctuation do not count.
    fn headed(header: &str) -> Option<Self> {
        if header.len() > LONGEST_TITLE {
            return None;
        }
        let word = text::slug(header).replace('-', "");
        Some(match word.as_str() {
            "team" | "teamname" | "franchise" => Self::Team,
            _ if word.contains("snowflake") || word.contains("discord") && word.contains("id") => {
                Self::Gm
            }
            "discord" | "gmid" | "gm1id" | "gm2id" | "gmid2" | "cogmid" => Self::Gm,
            "coins" | "balance" | "wallet" | "money" | "cash" | "bank" => Self::Coins,
            "rating" | "elo" => Self::Rating,
            "player" | "playername" | "card" | "cardname" => Self::Player,
            "key" | "cardkey" => Self::Key,
            "club" | "realteam" | "mlbteam" => Self::Club,
            "points" | "pts" => Self::Points,
            "copies" | "count" | "quantity" | "qty" => Self::Copies,
            "round" | "week" | "wk" | "matchday" => Self::Round,
            "date" | "deadline" | "due" | "duedate" => Self::Date,
            "away" | "awayteam" | "visitor" | "visitors" | "visitingteam" | "road" | "roadteam" => {
                Self::Away
            }
            "home" | "hometeam" => Self::Home,
            "awayruns" | "awayscore" | "visitorruns" | "visitorscore" | "roadruns"
            | "roadscore" => Self::AwayRuns,
            "homeruns" | "homescore" => Self::HomeRuns,
            _ => return None,
        })
    }

    fn is_in(self, table: Table) -> bool {
        use Column::*;
        match table {
            Table::Teams => matches!(self, Team | Gm | Coins | Rating),
            Table::Rosters => matches!(self, Team | Player | Key | Club | Points | Copies),
            Table::Schedule => matches!(self, Round | Date | Away | Home | AwayRuns | HomeRuns),
        }
    }
}

impl Table {
    fn headed(cells: &[String]) -> Option<Self> {
        use Column::*;
        let columns: Vec<_> = cells.iter().filter_map(|cell| Column::headed(cell)).collect();
        let has = |any: &[Column]| any.iter().any(|column| columns.contains(column));
        if has(&[Away]) && has(&[Home]) {
            Some(Self::Schedule)
        } else if has(&[Team]) && has(&[Player, Key]) {
            Some(Self::Rosters)
        } else {
            (has(&[Team]) && has(&[Gm, Coins, Rating])).then_some(Self::Teams)
        }
    }
}

pub(super) struct Header<'a> {
    pub table: Table,
    pub cells: &'a [String],
    columns: Vec<Option<Column>>,
}

impl<'a> Header<'a> {
    pub fn is_one(cells: &[String]) -> bool {
        Table::headed(cells).is_some()
    }

    pub fn new(cells: &'a [String]) -> Result<Self, String> {
        let table = Table::headed(cells).ok_or(MISSING)?;
        let columns =
            cells.iter().map(|cell| Column::headed(cell).filter(|column| column.is_in(table)));
        let header = Self { table, cells, columns: columns.collect() };
        for &column in header.columns.iter().flatten().filter(|&&column| column != Column::Gm) {
            if let [first, second, ..] = header.places(column).collect::<Vec<_>>()[..] {
                return Err(format!(
                    "Columns {} and {} hold the same thing. Rename one.",
                    header.name(first),
                    header.name(second)
                ));
            }
        }
        // `3-2` does not say whose runs come first, and a spreadsheet may have made a date of it.
        let is_score = |cell: &String| {
            matches!(
                text::slug(cell).as_str(),
                "score" | "result" | "final" | "runs" | "r" | "winner"
            )
        };
        let runs = [Column::AwayRuns, Column::HomeRuns].map(|column| header.places(column).count());
        if table == Table::Schedule
            && (runs[0] != runs[1] || runs[0] == 0 && cells.iter().any(is_score))
        {
            return Err("Results need two columns: `Away runs` and `Home runs`.".into());
        }
        Ok(header)
    }

    pub fn places(&self, column: Column) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&index| self.columns[index] == Some(column))
    }

    /// Its letters and its header.
    pub fn name(&self, index: usize) -> String {
        column_name(self.cells, index)
    }

    pub fn ignored(&self) -> Option<String> {
        let is_ignored =
            |&index: &usize| self.columns[index].is_none() && !self.cells[index].is_empty();
        let names: Vec<_> =
            (0..self.cells.len()).filter(is_ignored).map(|index| self.name(index)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}
