//! Writes completed games for other programs. A game is written and forgotten, so a season takes little memory.

mod archive;
mod retrosheet;
mod stat_table;
mod tables;

use std::sync::Arc;

pub use archive::Archive;
use chrono::{DateTime, Utc};
use domain::{
    game::{Event, Final, PerSide, Setup},
    review::Review,
};
pub use stat_table::{StatRow, stat_table};
pub use tables::Table;

/// A completed game, with all that any format needs.
pub struct Scoresheet {
    pub id: String,
    /// The league's slug.
    pub league: String,
    pub mode: String,
    pub is_ranked: bool,
    pub ended_at: DateTime<Utc>,
    /// A number that tells the game from the home team's others of that day.
    pub number_in_day: u32,
    /// The official result, which a commissioner may have corrected.
    pub result: Final,
    /// The official score, which a commissioner may have corrected.
    pub score: PerSide<u16>,
    pub is_corrected: bool,
    /// Each side's team, or `None` for the computer.
    pub teams: PerSide<Option<Team>>,
    pub setup: Arc<Setup>,
    pub events: Vec<Event>,
    /// Its place in a season or tournament, if it was scheduled.
    pub schedule: Option<Schedule>,
    /// It is `None` if the game's record is not what today's rules give.
    pub review: Option<Review>,
}

/// The season or tournament of a [`Scoresheet`].
pub struct Schedule {
    pub competition_id: String,
    pub competition: String,
    pub is_playoff: bool,
}

/// One side of a [`Scoresheet`].
pub struct Team {
    pub id: String,
    /// The team's number in its league, from 1 in the order of founding.
    pub number: u32,
    /// The ids of its cards, by roster slot.
    pub card_ids: Vec<String>,
}

/// The kind of file that an export makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Csv(Table),
    Retrosheet,
}

/// The next bytes of a file. One file's pieces all come before the next one's.
pub struct Piece {
    pub file: String,
    pub bytes: Vec<u8>,
}

/// Turns games into pieces of files: call `start`, then `add` for each game, then `finish`.
pub struct Exporter {
    format: Format,
    year: i32,
    games: usize,
    rosters: retrosheet::Rosters,
}

impl Exporter {
    /// Retrosheet's files are named by `year`.
    pub fn new(format: Format, year: i32) -> Self {
        Self {
            format,
            year,
            games: 0,
            rosters: retrosheet::Rosters::default(),
        }
    }

    /// Names the file that holds the games. Only Retrosheet has others.
    pub fn main_file(&self) -> String {
        match self.format {
            Format::Json => "games.json".into(),
            Format::Csv(table) => format!("{table}.csv"),
            Format::Retrosheet => format!("{}DUG.EVN", self.year),
        }
    }

    /// Whether its files have any use for a game's review.
    pub fn has_win_probability(&self) -> bool {
        self.format != Format::Retrosheet
    }

    fn piece(&self, bytes: impl Into<Vec<u8>>) -> Piece {
        Piece {
            file: self.main_file(),
            bytes: bytes.into(),
        }
    }

    pub fn start(&self) -> Piece {
        match self.format {
            Format::Json => self.piece("{\"games\":["),
            Format::Csv(table) => self.piece(table.csv_header()),
            Format::Retrosheet => self.piece(""),
        }
    }

    pub fn add(&mut self, game: &Scoresheet) -> Piece {
        self.games += 1;
        match self.format {
            Format::Json => {
                let separator = if self.games > 1 { "," } else { "" };
                self.piece(format!("{separator}\n{}", tables::json(game)))
            }
            Format::Csv(table) => self.piece(table.csv_rows(game)),
            // An event file has no way to begin in the middle of a game.
            Format::Retrosheet if game.setup.carry_over.is_some() => self.piece(""),
            Format::Retrosheet => {
                self.rosters.add(game);
                self.piece(retrosheet::events(game))
            }
        }
    }

    pub fn finish(self) -> Vec<Piece> {
        match self.format {
            Format::Json => vec![self.piece("\n]}\n")],
            Format::Csv(_) => Vec::new(),
            Format::Retrosheet => self.rosters.files(self.year),
        }
    }
}
