//! Where each man played, and how well. No one table says it all.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use domain::{card::Position, fit::Defence};

use super::table::{LahmanError, Row, Table};

type Records = HashMap<String, BTreeMap<Position, Defence>>;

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

pub(super) fn read(dir: &Path, year: u16, appearances: &Table) -> Result<Records, LahmanError> {
    let mut records = Records::new();
    let mut unsplit_outfield = HashMap::<String, Defence>::new();
    let fielding = Table::read_year(dir, "Fielding.csv", year)?.require_rows(year)?;
    for row in fielding
        .rows()
        .chain(Table::read_year(dir, "FieldingOFsplit.csv", year)?.rows())
    {
        let player = row.text("playerID")?.to_owned();
        let position = row.text("POS")?.to_uppercase();
        match position.parse() {
            Ok(Position::Pitcher) => {}
            Ok(position) => add(
                records
                    .entry(player)
                    .or_default()
                    .entry(position)
                    .or_default(),
                &row,
            )?,
            Err(_) if position == "OF" => add(unsplit_outfield.entry(player).or_default(), &row)?,
            Err(_) => {}
        }
    }

    // Only Appearances has the DH, and the outfield spots of seasons without split fielding.
    let mut games = BTreeMap::<_, u32>::new();

    for row in appearances.rows() {
        for (position, column) in GAMES_COLUMNS {
            *games.entry((row.text("playerID")?, position)).or_default() += row.count(column)?;
        }
    }
    for ((player, position), games) in games.into_iter().filter(|&(_, games)| games > 0) {
        let outfield = unsplit_outfield
            .get(player)
            .filter(|_| Position::OUTFIELD.contains(&position));
        records
            .entry(player.to_owned())
            .or_default()
            .entry(position)
            .or_insert(outfield.copied().unwrap_or_default())
            .games = games;
    }

    for (player, defence) in unsplit_outfield {
        let record = records.entry(player).or_default();
        if Position::OUTFIELD
            .iter()
            .all(|position| !record.contains_key(position))
        {
            record.extend([
                (Position::LeftField, defence),
                (Position::RightField, defence),
            ]);
        }
    }
    Ok(records)
}

fn add(defence: &mut Defence, row: &Row) -> Result<(), LahmanError> {
    defence.games += row.count("G")?;
    defence.outs_played += row.count("InnOuts")?;
    defence.putouts += row.count("PO")?;
    defence.assists += row.count("A")?;
    defence.errors += row.count("E")?;
    defence.steals_allowed += row.count("SB")?;
    defence.caught_stealing += row.count("CS")?;
    Ok(())
}
