//! The two tables of the rules, cell by cell.

use crate::scenario::{Given, Table};

/// Each cell with its row's and its column's heading.
fn cells(table: &str) -> Vec<(&str, &str, &str)> {
    let mut rows = table
        .lines()
        .map(|row| row.split('|').map(str::trim).collect::<Vec<_>>());
    let columns = rows.next().unwrap();
    rows.flat_map(|row| {
        (1..row.len())
            .map(|column| (row[0], columns[column], row[column]))
            .collect::<Vec<_>>()
    })
    .collect()
}

fn outcome(bases: &str, outs: u8, line: &str) -> String {
    let mut table = Table::new(&Given {
        bases: bases.into(),
        outs,
        ..Given::default()
    });
    table.play(line);
    let after = if table.fact("inning") == "top 1" {
        table.fact("bases")
    } else {
        "end".into()
    };
    let runs = Some(format!(" +{}", table.fact("runs")))
        .filter(|runs| runs != " +0")
        .unwrap_or_default();
    let may_try = if table.fact("asks") == "Away SendRunners" {
        " *"
    } else {
        ""
    };
    format!("{after}{runs}{may_try}")
}

#[test]
fn walks_and_hits() {
    let cells = cells(include_str!("cases/walks_and_hits.txt"));
    assert_eq!(cells.len(), 40);
    for (before, result, expected) in cells {
        assert_eq!(
            outcome(before, 0, result),
            expected,
            "{result} with {before}"
        );
    }
}

#[test]
fn ground_balls() {
    let cells = cells(include_str!("cases/ground_balls.txt"));
    assert_eq!(cells.len(), 40);
    for (before, column, expected) in cells {
        let (outs, relay) = column.split_once(" out").unwrap();
        // Infield 6 against Speed 12: a 7 turns the double play, and a 6 does not.
        let line = match relay {
            " DP" if before.starts_with('1') => "GB 7",
            " FC" if before.starts_with('1') => "GB 6",
            _ => "GB",
        };
        assert_eq!(
            outcome(before, outs.parse().unwrap(), line),
            expected,
            "{column} with {before}"
        );
    }
}
