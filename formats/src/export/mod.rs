//! Completed games, written for other programs. A game is written and forgotten, so a season takes little memory.

mod archive;
mod retrosheet;
mod tables;

use std::sync::Arc;

pub use archive::Archive;
use chrono::{DateTime, Utc};
use domain::game::{Event, Final, PerSide, Setup};
pub use tables::Table;

/// A completed game, with all that any format needs.
pub struct Scoresheet {
    pub id: String,
    /// Its slug.
    pub league: String,
    pub mode: String,
    pub is_ranked: bool,
    pub ended_at: DateTime<Utc>,
    /// Among the home team's games of that day, from 0.
    pub number_in_day: u32,
    /// The official result and score, which a commissioner may have corrected.
    pub result: Final,
    pub score: PerSide<u16>,
    pub is_corrected: bool,
    /// `None` for the computer.
    pub teams: PerSide<Option<Team>>,
    pub setup: Arc<Setup>,
    pub events: Vec<Event>,
}

pub struct Team {
    pub id: String,
    /// Among its league's teams, from 1 in the order of their founding.
    pub number: u32,
    /// By roster slot.
    pub card_ids: Vec<String>,
}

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

    pub fn main_file(&self) -> String {
        match self.format {
            Format::Json => "games.json".into(),
            Format::Csv(table) => format!("{table}.csv"),
            Format::Retrosheet => format!("{}DUG.EVN", self.year),
        }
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
            Format::Json => self.piece(format!(
                "{}\n{}",
                if self.games > 1 { "," } else { "" },
                tables::json(game)
            )),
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
