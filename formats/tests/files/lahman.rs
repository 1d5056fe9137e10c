//! A tiny made-up season, as several programs write the Lahman tables.

use std::fs;

use domain::{card::Hand, fit::Season};
use dugout_formats::lahman::{self, LahmanError};

const TABLES: [(&str, &str); 7] = [
    (
        "People",
        "playerID,nameFirst,nameLast,bats,throws\nmarshab01,A. B.,Marsh,L,R\nreeddo01,,Reed,,",
    ),
    (
        "Teams",
        "yearID,lgID,teamID,name,G,W,L,R\n1901,AL,FOX,Foxes,10,6,4,50\n1901,NA,OWL,Owls,,,,",
    ),
    (
        "Batting",
        "playerID,yearID,teamID,lgID,G,AB,R,H,2B,3B,HR,SB,CS,BB,SO,HBP,SF\n\
         marshab01,1901,FOX,AL,10,40,5,12,3,2,1,2,,4,,1,",
    ),
    (
        "Pitching",
        "playerID,yearID,teamID,lgID,G,GS,SV,IPouts,H,HR,BB,SO,HBP,BFP,SH,SF,GIDP\n\
         reeddo01,1901,FOX,AL,3,3,0,81,20,1,5,9,,,,,",
    ),
    (
        "Fielding",
        "playerID,yearID,lgID,POS,G,InnOuts,PO,A,E,SB,CS\nmarshab01,1901,AL,SS,10,,20,30,4,,",
    ),
    (
        "FieldingOFsplit",
        "playerID,yearID,lgID,POS,G,InnOuts,PO,A,E,SB,CS",
    ),
    (
        "Appearances",
        "playerID,yearID,teamID,lgID,G_c,G_1b,G_2b,G_3b,G_ss,G_lf,G_cf,G_rf,G_dh\n\
         marshab01,1901,FOX,AL,0,0,0,0,10,0,0,0,",
    ),
];

/// Writes the tables and reads the season. `write_line` is given each line's number from 0, and its cells.
fn season(write_line: impl Fn(usize, Vec<&str>) -> String) -> Result<Season, LahmanError> {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in TABLES {
        let lines = text.lines().enumerate();
        let lines = lines.map(|(number, line)| write_line(number, line.split(',').collect()));
        fs::write(
            dir.path().join(format!("{name}.csv")),
            lines.collect::<Vec<_>>().join("\r\n"),
        )
        .unwrap();
    }
    lahman::read_season(dir.path(), 1901)
}

fn as_r_writes(cell: &str) -> String {
    match cell {
        "" => "NA".into(),
        "2B" | "3B" => format!("\"X{cell}\""),
        _ if cell.parse::<u32>().is_ok() => cell.into(),
        _ => format!("\"{cell}\""),
    }
}

#[test]
fn empty_cells_are_the_same_however_a_program_writes_them() {
    let plain = season(|_, cells| cells.join(",")).unwrap();
    let [marsh, reed] = &plain.players[..] else {
        panic!("two players are expected")
    };
    assert_eq!(marsh.name, "A.B. Marsh");
    assert_eq!(marsh.batting.tally.plate_appearances, 45);
    assert_eq!(marsh.batting.tally.doubles, 3);
    assert_eq!(reed.name, "Reed");
    assert_eq!(reed.throws, Hand::Unknown);
    assert_eq!(plain.clubs.len(), 1);

    let mut forms = Vec::new();
    for empty in ["NA", "NULL", "\\N", "NaN"] {
        forms.push(season(|_, cells| {
            let cells = cells
                .into_iter()
                .map(|cell| if cell.is_empty() { empty } else { cell });
            cells.collect::<Vec<_>>().join(",")
        }));
    }
    for (separator, above_row_numbers) in [(",", "\"\","), (";", "\"\";"), ("\t", "")] {
        forms.push(season(|number, cells| {
            let line = cells
                .into_iter()
                .map(as_r_writes)
                .collect::<Vec<_>>()
                .join(separator);
            match number {
                0 => format!("{above_row_numbers}{line}"),
                _ => format!("\"{number}\"{separator}{line}"),
            }
        }));
    }
    for form in forms {
        assert_eq!(format!("{:?}", form.unwrap()), format!("{plain:?}"));
    }
}

#[test]
fn a_suffix_is_shown_where_a_table_has_one() {
    let with_suffixes = season(|_, cells| match cells[..] {
        [_, "nameFirst", ..] => cells.join(",") + ",nameSuffix",
        [_, _, "Marsh", ..] => cells.join(",") + ",Jr.",
        [_, _, "Reed", ..] => cells.join(",") + ",NA",
        _ => cells.join(","),
    });
    let names: Vec<_> = with_suffixes
        .unwrap()
        .players
        .into_iter()
        .map(|man| man.name)
        .collect();
    assert_eq!(names, ["A.B. Marsh Jr.", "Reed"]);
}

#[test]
fn a_wrong_figure_or_a_short_row_is_still_refused() {
    let error = |to| {
        season(|_, cells| cells.join(",").replace(",40,", to))
            .err()
            .unwrap()
    };
    assert!(matches!(
        error(",many,"),
        LahmanError::NotACount {
            line: 2,
            column: "AB",
            ..
        }
    ));
    assert!(matches!(
        error(","),
        LahmanError::WrongWidth {
            found: 16,
            expected: 17,
            ..
        }
    ));
}
