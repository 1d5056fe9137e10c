//! The two tables of the rules, cell by cell.

use crate::scenario::{Given, Scenario};

/// One cell of a table, with the headings of its row and its column.
struct Cell<'a> {
    bases: &'a str,
    column: &'a str,
    expected: &'a str,
}

fn cells(table: &str) -> Vec<Cell<'_>> {
    let mut rows = table
        .lines()
        .map(|row| row.split('|').map(str::trim).collect::<Vec<_>>());
    let headings = rows.next().unwrap();
    let mut cells = Vec::new();
    for row in rows {
        for index in 1..row.len() {
            cells.push(Cell {
                bases: row[0],
                column: headings[index],
                expected: row[index],
            });
        }
    }
    cells
}

/// What playing `line` leads to, written as in the tables.
fn outcome(bases: &str, outs: u8, line: &str) -> String {
    let mut scenario = Scenario::new(&Given {
        bases: bases.into(),
        outs,
        ..Given::default()
    });
    scenario.play(line);
    let mut outcome = if scenario.fact("inning") == "top 1" {
        scenario.fact("bases")
    } else {
        "end".into()
    };
    let runs = scenario.fact("runs");
    if runs != "0" {
        outcome += &format!(" +{runs}");
    }
    if scenario.fact("asks") == "Away SendRunners" {
        outcome += " *";
    }
    outcome
}

#[test]
fn walks_and_hits() {
    let cells = cells(include_str!("cases/walks_and_hits.txt"));
    assert_eq!(cells.len(), 40);
    for cell in cells {
        let actual = outcome(cell.bases, 0, cell.column);
        assert_eq!(actual, cell.expected, "{} with {}", cell.column, cell.bases);
    }
}

#[test]
fn ground_balls() {
    let cells = cells(include_str!("cases/ground_balls.txt"));
    assert_eq!(cells.len(), 40);
    for cell in cells {
        let (outs, relay) = cell.column.split_once(" out").unwrap();
        // With infield 6 against Speed 12, a 7 turns the double play and a 6 does not.
        let line = match relay {
            " DP" if cell.bases.starts_with('1') => "GB 7",
            " FC" if cell.bases.starts_with('1') => "GB 6",
            _ => "GB",
        };
        let actual = outcome(cell.bases, outs.parse().unwrap(), line);
        assert_eq!(actual, cell.expected, "{} with {}", cell.column, cell.bases);
    }
}
