//! A league's sheets in their plain shapes, as text and as a workbook.

use dugout_formats::{
    league::{self, Sheets, TeamRow},
    sheet::Place,
};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::file;

fn read(text: &str) -> Sheets {
    league::read(&[file("league.csv", text)])
}

fn rows<T>(placed: Vec<(Place, T)>) -> Vec<T> {
    placed.into_iter().map(|(_, row)| row).collect()
}

#[test]
fn tables_are_known_by_their_headers_however_they_were_saved() {
    let sheets = read(
        "\u{feff}Our league\r\n\r\nFRANCHISE;Balance;GM Discord ID\r\n Herons ;1.250;<@100000000000000001>\r\n;;\r\n\
         Week;Date;Visitor;Home team;Away score;Home score\r\nWeek 2;2027-04-30;Otters;Herons;3;5\r\n",
    );
    assert_eq!(sheets.errors, []);
    let gms = Some(vec!["100000000000000001".into()]);
    assert_eq!(
        rows(sheets.teams),
        [TeamRow {
            name: "Herons".into(),
            gms,
            coins: Some(1250),
            rating: None
        }]
    );
    let [game] = &rows(sheets.games)[..] else {
        panic!("one game")
    };
    assert_eq!(game.round, Some(2));
    assert_eq!(game.date.unwrap().to_string(), "2027-04-30");
    assert_eq!(game.teams.home, "Herons");
    assert_eq!(game.runs.unwrap().home, 5);
}

#[test]
fn what_is_ambiguous_is_reported_and_never_guessed() {
    for (text, words) in [
        ("Away,Home,Date\nOtters,Herons,3/4/2027", "a date such as"),
        ("Away,Home,Score\nOtters,Herons,3-5", "two columns"),
        (
            "Away,Home,Away runs,Home runs\nOtters,Herons,3,",
            "both sides",
        ),
        ("Team,Coins\nHerons,1,250", "more cells"),
        ("Team,Coins\nHerons,12.5", "whole number"),
        ("Team,Coins,Balance\nHerons,1,2", "the same thing"),
        ("Team,Discord\nHerons,heron#1234", "not a user name"),
        ("Team,Coins\nTOTAL:,5400", "sum up"),
        ("Club,Money\nHerons,5", "No row is a header"),
    ] {
        let sheets = read(text);
        assert!(
            sheets.teams.is_empty()
                && sheets.games.is_empty()
                && sheets.errors[0].message.contains(words),
            "{text}: {:?}",
            sheets.errors
        );
    }
}

#[test]
fn a_workbook_gives_a_table_on_each_tab() {
    let mut workbook = Workbook::new();
    let teams = workbook.add_worksheet();
    teams.write_row(0, 0, ["Team", "Coins", "Rating"]).unwrap();
    teams
        .write(1, 0, "Herons")
        .unwrap()
        .write_row(1, 1, [1250, 1340])
        .unwrap();
    let games = workbook.add_worksheet();
    games
        .write_row_matrix(0, 0, [["Away", "Home", "Date"], ["Otters", "Herons", ""]])
        .unwrap();
    let day = ExcelDateTime::from_ymd(2027, 4, 30).unwrap();
    games
        .write_with_format(1, 2, day, &Format::new().set_num_format("m/d/yy"))
        .unwrap();

    let bytes = workbook.save_to_buffer().unwrap();
    let sheets = league::read(&[file("league.xlsx", bytes)]);
    assert_eq!(sheets.errors, []);
    assert_eq!(
        rows(sheets.teams),
        [TeamRow {
            name: "Herons".into(),
            gms: None,
            coins: Some(1250),
            rating: Some(1340)
        }]
    );
    assert_eq!(
        rows(sheets.games)[0].date.unwrap().to_string(),
        "2027-04-30"
    );
}
