//! Reads one season from the CSV tables of the Lahman Baseball Database.

mod defence;
mod table;

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use domain::{
    card::Hand,
    fit::{Batting, Pitching, PlayerSeason, Season, Tally},
};
pub use table::LahmanError;
use table::{Row, Table};

pub const CREDIT: &str = "Fitted to the SABR Lahman Baseball Database (copyright SABR, \
    donated by Sean Lahman), and shared like it under CC BY-SA 3.0.";

/// One player's stints, added up.
#[derive(Default)]
struct Stints<'a> {
    batting: Batting,
    pitching: Pitching,
    games_by_club: BTreeMap<&'a str, u32>,
}

pub fn read_season(dir: &Path, year: u16) -> Result<Season, LahmanError> {
    let table = |name| Table::read_year(dir, name, year)?.require_rows(year);
    let (teams, batting, pitching) =
        (table("Teams.csv")?, table("Batting.csv")?, table("Pitching.csv")?);
    let people = Table::read(dir, "People.csv")?;
    let mut defence = defence::read(dir, year)?;

    let mut stints = BTreeMap::<_, Stints>::new();
    for row in batting.rows() {
        stints.entry(row.text("playerID")?).or_default().add_batting(&row)?;
    }
    for row in pitching.rows() {
        stints.entry(row.text("playerID")?).or_default().add_pitching(&row)?;
    }

    let clubs: HashMap<_, _> = teams
        .rows()
        .map(|row| Ok((row.text("teamID")?, row.text("name")?)))
        .collect::<Result<_, _>>()?;
    let persons: HashMap<_, _> =
        people.rows().map(|row| Ok((row.text("playerID")?, row))).collect::<Result<_, _>>()?;
    let players = stints.into_iter().map(|(id, stints)| {
        let person = persons.get(id).ok_or_else(|| LahmanError::MissingPlayer {
            file: people.file.clone(),
            player: id.to_owned(),
        })?;
        let club = stints
            .games_by_club
            .iter()
            .max_by_key(|&(_, games)| games)
            .map_or("", |(club, _)| clubs.get(club).unwrap_or(club));
        Ok(PlayerSeason {
            id: id.to_owned(),
            name: format!("{} {}", person.text("nameFirst")?, person.text("nameLast")?)
                .trim()
                .to_owned(),
            club: club.to_owned(),
            bats: hand(person.text("bats")?),
            throws: hand(person.text("throws")?),
            batting: stints.batting,
            pitching: stints.pitching,
            defence: defence.remove(id).unwrap_or_default(),
        })
    });
    let schedule = teams.rows().map(|row| row.count("G")).collect::<Result<Vec<_>, _>>()?;
    Ok(Season {
        games: schedule.into_iter().max().unwrap_or(0).max(1),
        players: players.collect::<Result<_, _>>()?,
    })
}

fn hand(letter: &str) -> Hand {
    match letter {
        "L" | "l" => Hand::Left,
        "B" | "b" | "S" | "s" => Hand::Switch,
        _ => Hand::Right,
    }
}

impl<'a> Stints<'a> {
    fn add_batting(&mut self, row: &Row<'a>) -> Result<(), LahmanError> {
        let walks = row.count("BB")? + row.count("HBP")?;
        let batting = &mut self.batting;
        batting.tally = batting.tally
            + Tally {
                plate_appearances: row.count("AB")? + walks + row.count("SF")?,
                strikeouts: row.count("SO")?,
                walks,
                hits: row.count("H")?,
                doubles: row.count("2B")?,
                triples: row.count("3B")?,
                home_runs: row.count("HR")?,
            };
        batting.runs += row.count("R")?;
        batting.stolen_bases += row.count("SB")?;
        batting.caught_stealing += row.count("CS")?;
        self.add_games(row)
    }

    fn add_pitching(&mut self, row: &Row<'a>) -> Result<(), LahmanError> {
        let (outs, hits, walks) =
            (row.count("IPouts")?, row.count("H")?, row.count("BB")? + row.count("HBP")?);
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
                ..Tally::default()
            };
        pitching.outs += outs;
        pitching.games += row.count("G")?;
        pitching.starts += row.count("GS")?;
        pitching.saves += row.count("SV")?;
        pitching.double_plays += row.count("GIDP")?;
        self.add_games(row)
    }

    fn add_games(&mut self, row: &Row<'a>) -> Result<(), LahmanError> {
        *self.games_by_club.entry(row.text("teamID")?).or_default() += row.count("G")?;
        Ok(())
    }
}
