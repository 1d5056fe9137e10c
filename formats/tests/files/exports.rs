//! Simulated games, exported as JSON, CSV and event files.

use std::{collections::HashMap, sync::Arc};

use dugout_formats::export::{Exporter, Format, Scoresheet, Table};
use serde_json::Value;

use crate::games::scoresheet;

/// Reads CSV as rows of cells by title.
pub fn rows(csv: &[u8]) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv)
        .deserialize()
        .collect::<Result<_, _>>()
        .unwrap()
}

fn export(format: Format, games: &[Scoresheet]) -> Vec<u8> {
    let mut exporter = Exporter::new(format, 2026);
    let mut pieces = vec![exporter.start()];
    pieces.extend(games.iter().map(|game| exporter.add(game)));
    pieces
        .into_iter()
        .chain(exporter.finish())
        .flat_map(|piece| piece.bytes)
        .collect()
}

#[test]
fn json_has_every_play_with_its_dice_and_one_leads_to_the_next() {
    let games = [scoresheet(2), scoresheet(3)];
    let json: Value = serde_json::from_slice(&export(Format::Json, &games)).unwrap();
    for (game, written) in games.iter().zip(json["games"].as_array().unwrap()) {
        let plays = written["plays"].as_array().unwrap();
        let dice = game
            .events
            .iter()
            .filter(|event| matches!(event, domain::game::Event::DiceRolled { .. }));
        assert_eq!(
            plays
                .iter()
                .map(|play| play["dice"].as_array().unwrap().len())
                .sum::<usize>(),
            dice.count()
        );
        assert_eq!(plays[plays.len() - 1]["home_runs"], written["home_runs"]);
        assert_eq!(plays[0]["decisions"][0]["side"], "home");
        for [play, next] in plays
            .array_windows()
            .filter(|[play, next]| play["half"] == next["half"])
        {
            assert_eq!(
                [&play["outs_after"], &play["bases_after"]],
                [&next["outs_before"], &next["bases_before"]]
            );
        }
    }
}

#[test]
fn an_export_of_no_games_is_still_a_whole_file() {
    assert_eq!(
        serde_json::from_slice::<Value>(&export(Format::Json, &[])).unwrap()["games"],
        Value::Array(Vec::new())
    );
    assert!(export(Format::Csv(Table::Plays), &[]).starts_with(b"\"game_id\",\"number\""));
}

#[test]
fn a_name_is_never_a_formula_nor_a_record_of_its_own() {
    let mut game = scoresheet(2);
    let mut setup = serde_json::to_value(&*game.setup).unwrap();
    setup["rosters"]["home"]["name"] = "=HYPERLINK(\"x\"),1".into();
    let names = ["@SUM(1)", "+1;=2", "-Ñ\",0,1\nplay"];
    let cards = setup["rosters"]["home"]["cards"].as_array_mut().unwrap();
    for (card, name) in cards.iter_mut().zip(names.into_iter().cycle()) {
        card["name"] = name.into();
    }
    game.setup = Arc::new(serde_json::from_value(setup).unwrap());
    let games = [game];
    for table in [Table::Games, Table::Lines, Table::Plays] {
        // A change in win probability may be negative, and must stay a number.
        let is_a_change = |title: &str| title.ends_with("_added") || title.ends_with("_decisions");
        let (changes, cells): (Vec<_>, Vec<_>) = rows(&export(Format::Csv(table), &games))
            .into_iter()
            .flatten()
            .partition(|(title, _)| {
                is_a_change(title) || (table == Table::Games && title == "dice")
            });
        assert!(changes.iter().all(|(_, cell)| cell.parse::<f64>().is_ok()));
        let cells: Vec<_> = cells.into_iter().map(|(_, cell)| cell).collect();
        assert!(cells.iter().any(|cell| cell.starts_with('\'')));
        assert!(
            !cells
                .iter()
                .any(|cell| cell.starts_with(['=', '+', '-', '@']))
        );
    }
    let events = String::from_utf8(export(Format::Retrosheet, &games)).unwrap();
    assert!(
        events.is_ascii()
            && events.contains(",\"N 0 1play\",1,")
            && events.contains("A01,N,HYPERLINK x,1"),
        "{events}"
    );
}

#[test]
fn a_games_number_in_its_day_is_the_end_of_its_id() {
    let games = [0, 1, 2].map(|number_in_day| Scoresheet {
        number_in_day,
        ..scoresheet(2)
    });
    let events = String::from_utf8(export(Format::Retrosheet, &games)).unwrap();
    let records = |start| {
        events
            .lines()
            .filter_map(|line| line.strip_prefix(start))
            .collect::<Vec<_>>()
    };
    assert_eq!(records("id,A0120260103"), ["0", "1", "2"]);
    assert_eq!(records("info,number,"), ["0", "1", "2"]);
}
