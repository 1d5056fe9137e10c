//! Reads one season from the CSV tables of the Lahman Baseball Database.

mod defence;
mod name;
mod table;
mod totals;

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use domain::{
    almanac::Club,
    card::{Hand, Position},
    fit::{Batting, Pitching, PlayerSeason, Season, Stint, Tally},
};
pub use table::LahmanError;
use table::{Row, Table};

/// The credit that the database's licence asks of cards that are fitted to it.
pub const CREDIT: &str = "Fitted to the SABR Lahman Baseball Database (copyright SABR, \
    donated by Sean Lahman), and shared like it under CC BY-SA 3.0 \
    (https://creativecommons.org/licenses/by-sa/3.0/).";

/// One player's stints, added up.
#[derive(Default)]
struct Stints {
    batting: Batting,
    pitching: Pitching,
    by_club: BTreeMap<String, Stint>,
}

/// Reads the AL's and the NL's season of `year` from the tables in `dir`.
pub fn read_season(dir: &Path, year: u16) -> Result<Season, LahmanError> {
    let table = |name| Table::read_year(dir, name, year)?.require_rows(year);
    let teams = table("Teams.csv")?;
    let batting = table("Batting.csv")?;
    let pitching = table("Pitching.csv")?;
    let people = Table::read(dir, "People.csv")?;
    let appearances = Table::read_year(dir, "Appearances.csv", year)?;
    let fielding = table("Fielding.csv")?;
    let mut defence = defence::read(dir, year, &fielding, &appearances)?;

    let mut stints = BTreeMap::<_, Stints>::new();
    for row in batting.rows() {
        let id = row.text("playerID")?;
        stints.entry(id).or_default().add_batting(&row)?;
    }
    for row in pitching.rows() {
        let id = row.text("playerID")?;
        stints.entry(id).or_default().add_pitching(&row)?;
    }

    let clubs = clubs(&teams, &appearances)?;
    let mut persons = HashMap::new();
    for row in people.rows() {
        persons.insert(row.text("playerID")?, row);
    }
    let mut players = Vec::new();
    for (id, stints) in stints {
        let person = persons.get(id).ok_or_else(|| LahmanError::MissingPlayer {
            file: people.file.clone(),
            player: id.to_owned(),
        })?;
        let mut defence = defence.remove(id).unwrap_or_default();
        let pitching = Pitching {
            fielding: defence.remove(&Position::Pitcher).unwrap_or_default(),
            ..stints.pitching
        };
        players.push(PlayerSeason {
            id: id.to_owned(),
            name: name::usual(person)?,
            club: stints.main_club(&clubs),
            bats: hand(person.text("bats")?),
            throws: hand(person.text("throws")?),
            batting: stints.batting,
            pitching,
            defence,
            stints: stints.by_club,
        });
    }
    let customs = totals::customs(year);
    let most_games = clubs.values().map(|club| club.games).max().unwrap_or(0);
    Ok(Season {
        games: most_games.max(1).into(),
        clubs,
        players,
        counts: totals::counts(&teams, &batting, &pitching, &fielding, customs)?,
        errors: totals::errors_by_position(&fielding)?,
        customs,
    })
}

fn clubs(teams: &Table, appearances: &Table) -> Result<BTreeMap<String, Club>, LahmanError> {
    let mut games_at_dh = HashMap::<_, u32>::new();
    for row in appearances.rows() {
        *games_at_dh.entry(row.text("teamID")?).or_default() += row.count("G_dh")?;
    }
    let clubs = teams.rows().map(|row| {
        let id = row.text("teamID")?;
        let count = |column| row.count(column).map(|count| count as u16);
        let club = Club {
            name: row.text("name")?.to_owned(),
            league: row.text("lgID")?.to_uppercase(),
            designated_hitter: games_at_dh
                .get(id)
                .is_some_and(|games| games * 2 > row.count("G").unwrap_or(0)),
            games: count("G")?,
            wins: count("W")?,
            losses: count("L")?,
            runs: count("R")?,
            playing_time: BTreeMap::new(),
        };
        Ok((id.to_owned(), club))
    });
    clubs.collect()
}

fn hand(letter: &str) -> Hand {
    match letter {
        "L" | "l" => Hand::Left,
        "B" | "b" | "S" | "s" => Hand::Switch,
        "R" | "r" => Hand::Right,
        _ => Hand::Unknown,
    }
}

impl Stints {
    /// Names the club for which he played the most games.
    fn main_club(&self, clubs: &BTreeMap<String, Club>) -> String {
        let Some((id, _)) = self.by_club.iter().max_by_key(|(_, stint)| stint.games) else {
            return String::new();
        };
        clubs.get(id).map_or(id, |club| &club.name).clone()
    }

    fn add_batting(&mut self, row: &Row) -> Result<(), LahmanError> {
        let walks = row.count("BB")? + row.count("HBP")?;
        let sacrifice_flies = row.count("SF")?;
        let plate_appearances = row.count("AB")? + walks + sacrifice_flies;
        let batting = &mut self.batting;
        batting.tally = batting.tally
            + Tally {
                plate_appearances,
                sacrifice_flies,
                strikeouts: row.count("SO")?,
                walks,
                hits: row.count("H")?,
                doubles: row.count("2B")?,
                triples: row.count("3B")?,
                home_runs: row.count("HR")?,
            };
        batting.hit_by_pitch += row.count("HBP")?;
        batting.runs += row.count("R")?;
        batting.stolen_bases += row.count("SB")?;
        batting.caught_stealing += row.count("CS")?;
        self.stint(row)?.plate_appearances += plate_appearances;
        Ok(())
    }

    fn add_pitching(&mut self, row: &Row) -> Result<(), LahmanError> {
        let outs = row.count("IPouts")?;
        let hits = row.count("H")?;
        let walks = row.count("BB")? + row.count("HBP")?;
        // Early seasons did not count batters faced.
        let plate_appearances = match row.count("BFP")? {
            0 => outs + hits + walks,
            faced => faced.saturating_sub(row.count("SH")?),
        };
        let pitching = &mut self.pitching;
        pitching.tally = pitching.tally
            + Tally {
                plate_appearances,
                strikeouts: row.count("SO")?,
                walks,
                hits,
                home_runs: row.count("HR")?,
                sacrifice_flies: row.count("SF")?,
                ..Tally::default()
            };
        pitching.outs += outs;
        pitching.wins += row.count_if_known("W")?;
        pitching.hit_batters += row.count("HBP")?;
        pitching.wild_pitches += row.count_if_known("WP")?;
        pitching.balks += row.count_if_known("BK")?;
        pitching.games += row.count("G")?;
        pitching.starts += row.count("GS")?;
        pitching.saves += row.count("SV")?;
        pitching.double_plays += row.count("GIDP")?;
        let stint = self.stint(row)?;
        stint.games_pitched += row.count("G")?;
        stint.starts += row.count("GS")?;
        stint.batters_faced += plate_appearances;
        Ok(())
    }

    /// Gives the stint that a row belongs to, after adding the row's games to it.
    fn stint(&mut self, row: &Row) -> Result<&mut Stint, LahmanError> {
        let stint = self
            .by_club
            .entry(row.text("teamID")?.to_owned())
            .or_default();
        stint.games += row.count("G")?;
        Ok(stint)
    }
}
