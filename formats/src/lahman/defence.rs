//! Reads where each man played, and how well. No one table says it all.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use domain::{card::Position, fit::Defence};

use super::table::{LahmanError, Row, Table};

/// Each player's fielding at each position, by his id.
type Records = HashMap<String, BTreeMap<Position, Defence>>;
/// Each outfielder's fielding by his id, from rows that do not say in which field he played.
type UnsplitOutfield = HashMap<String, Defence>;

const GAMES_COLUMNS: [(Position, &str); 9] = [
    (Position::Catcher, "G_c"),
    (Position::FirstBase, "G_1b"),
    (Position::SecondBase, "G_2b"),
    (Position::ThirdBase, "G_3b"),
    (Position::Shortstop, "G_ss"),
    (Position::LeftField, "G_lf"),
    (Position::CenterField, "G_cf"),
    (Position::RightField, "G_rf"),
    (Position::DesignatedHitter, "G_dh"),
];

/// A pitcher's own fielding is under his position, like any other.
pub(super) fn read(
    dir: &Path,
    year: u16,
    fielding: &Table,
    appearances: &Table,
) -> Result<Records, LahmanError> {
    let mut records = Records::new();
    let mut unsplit_outfield = UnsplitOutfield::new();
    let split_outfield = Table::read_year(dir, "FieldingOFsplit.csv", year)?;
    for row in fielding.rows().chain(split_outfield.rows()) {
        let player = row.text("playerID")?.to_owned();
        let position = row.text("POS")?.to_uppercase();
        match position.parse() {
            Ok(position) => {
                let record = records.entry(player).or_default();
                add(record.entry(position).or_default(), &row)?;
            }
            Err(_) if position == "OF" => add(unsplit_outfield.entry(player).or_default(), &row)?,
            Err(_) => {}
        }
    }
    add_appearances(&mut records, appearances, &unsplit_outfield)?;
    place_remaining_outfielders(&mut records, unsplit_outfield);
    Ok(records)
}

/// Only Appearances has the DH, and the outfield spots of seasons without split fielding.
fn add_appearances(
    records: &mut Records,
    appearances: &Table,
    unsplit_outfield: &UnsplitOutfield,
) -> Result<(), LahmanError> {
    let mut games = BTreeMap::<_, u32>::new();
    for row in appearances.rows() {
        for (position, column) in GAMES_COLUMNS {
            *games.entry((row.text("playerID")?, position)).or_default() += row.count(column)?;
        }
    }
    games.retain(|_, games| *games > 0);

    for ((player, position), games) in games {
        let fallback = match unsplit_outfield.get(player) {
            Some(&defence) if Position::OUTFIELD.contains(&position) => defence,
            _ => Defence::default(),
        };
        let record = records.entry(player.to_owned()).or_default();
        record.entry(position).or_insert(fallback).games = games;
    }
    Ok(())
}

/// Puts an outfielder whom no table gives a field in left and right.
fn place_remaining_outfielders(records: &mut Records, unsplit_outfield: UnsplitOutfield) {
    for (player, defence) in unsplit_outfield {
        let record = records.entry(player).or_default();
        let has_a_field = Position::OUTFIELD
            .iter()
            .any(|position| record.contains_key(position));
        if !has_a_field {
            record.insert(Position::LeftField, defence);
            record.insert(Position::RightField, defence);
        }
    }
}

fn add(defence: &mut Defence, row: &Row) -> Result<(), LahmanError> {
    defence.games += row.count("G")?;
    defence.outs_played += row.count("InnOuts")?;
    defence.putouts += row.count("PO")?;
    defence.assists += row.count("A")?;
    defence.errors += row.count("E")?;
    defence.steals_allowed += row.count("SB")?;
    defence.caught_stealing += row.count("CS")?;
    defence.passed_balls += row.count_if_known("PB")?;
    Ok(())
}
