//! A league's sheets in the shapes that real leagues keep them in.

use dugout_formats::league::{self, Guidance, Sheets};
use rust_xlsxwriter::Workbook;

use crate::{card_shapes::saved_forms, file};

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../sheets/", $name, ".csv"))
    };
}

fn read_bytes(bytes: Vec<u8>, choices: &[(&str, &str)]) -> Sheets {
    let choices = choices.iter().copied().collect();
    let guidance = Guidance {
        choices,
        teams: Vec::new(),
        this_year: 2027,
    };
    league::read_with(&[file("sheet1.csv", bytes)], &guidance)
}

fn read(text: &str, choices: &[(&str, &str)]) -> Sheets {
    read_bytes(text.into(), choices)
}

/// Gives a line for each row that was taken, and one for each error.
fn taken(sheets: &Sheets) -> Vec<String> {
    let mut lines: Vec<_> = sheets
        .teams
        .iter()
        .map(|(_, team)| team.name.clone())
        .collect();
    for (_, row) in &sheets.rosters {
        lines.push(format!("{}: {}", row.team, row.player.as_ref().unwrap()));
    }
    for (_, game) in &sheets.games {
        let round = game
            .round
            .map_or(String::new(), |round| format!("{round} "));
        let date = game.date.map_or(String::new(), |date| format!("{date} "));
        let runs = game.runs.map_or(String::new(), |runs| {
            format!(" {}-{}", runs.away, runs.home)
        });
        lines.push(format!(
            "{round}{date}{}@{}{runs}",
            game.teams.away, game.teams.home
        ));
    }
    lines.extend(
        sheets
            .errors
            .iter()
            .map(|error| format!("error: {}", error.message)),
    );
    lines
}

/// Checks that the text gives these lines of [`taken`], however it is saved.
#[track_caller]
fn gives(text: &str, expected: &[&str]) {
    for (index, form) in saved_forms(text).into_iter().enumerate() {
        assert_eq!(
            taken(&read_bytes(form, &[])),
            expected,
            "form {index} of {text}"
        );
    }
}

/// Lists the numbers of the rows that were passed over.
fn passed_over(sheets: &Sheets) -> Vec<u32> {
    sheets
        .reading
        .passed_over
        .iter()
        .map(|row| row.place.row.unwrap())
        .collect()
}

/// Lists the keys of the questions that have no answer.
fn open_keys(sheets: &Sheets) -> Vec<&str> {
    let open = sheets
        .reading
        .questions
        .iter()
        .filter(|question| question.answer.is_none());
    open.map(|question| question.key.as_str()).collect()
}

#[test]
fn divisions_come_from_a_column_merged_cells_or_headings() {
    let divisions = |sheets: Sheets| {
        let each = sheets
            .divisions
            .iter()
            .map(|(_, team, division)| format!("{team} {division}"));
        each.collect::<Vec<_>>().join(", ")
    };
    for text in [
        "Team,Coins,Division\nHerons,1,East\nVoles,2,East\nOtters,3,West\nMoles,4,West\n",
        "DIV,Team,Coins\nEast,Herons,1\n,Voles,2\nWest,Otters,3\n,Moles,4\n",
        "Team,Coins\nEast,\nHerons,1\nVoles,2\nWest,\nOtters,3\nMoles,4\n",
    ] {
        assert_eq!(
            divisions(read(text, &[])),
            "Herons East, Voles East, Otters West, Moles West",
            "{text}"
        );
    }
    let with_a_gap = "Team,Coins,Division\nHerons,1,East\nVoles,2,East\nOtters,3,\n";
    assert_eq!(divisions(read(with_a_gap, &[])), "Herons East, Voles East");
}

#[test]
fn headings_and_totals_are_not_teams() {
    // A workbook keeps an id whole only as text.
    gives(
        &sample!("teams-with-headings").replace(",1000", ",'1000"),
        &["Herons", "Otters"],
    );
    let sheets = read(sample!("teams-with-headings"), &[]);
    assert_eq!(taken(&sheets), ["Herons", "Otters"]);
    assert_eq!(passed_over(&sheets), [2, 4, 7]);
    assert!(
        sheets.notes[0].contains("East Division"),
        "{:?}",
        sheets.notes
    );
    let sheets = read(
        sample!("teams-with-headings"),
        &[("row:east-division", "team")],
    );
    assert_eq!(taken(&sheets), ["East Division", "Herons", "Otters"]);

    gives(
        "Team,Coins\nAL EAST,\nHerons,5\nTotal Eclipse,6\nLeague total,11\n,11\n",
        &["Herons", "Total Eclipse"],
    );
    gives(
        "Team,Coins\nUplands,\nA,1\nB,2\nLowlands,\nC,3\nD,4\n",
        &["A", "B", "C", "D"],
    );
    gives(
        &sample!("teams-then-rosters").replace(",1000", ",'1000"),
        &["Herons", "Otters", "Herons: Aaron Judge"],
    );
    assert_eq!(
        taken(&read(sample!("teams-then-rosters"), &[])),
        ["Herons", "Otters", "Herons: Aaron Judge"]
    );
    gives(
        "Team,Coins\nHerons,5\nOtters,\nRosters,\nTeam,Player\nHerons,Aaron Judge\n",
        &["Herons", "Otters", "Herons: Aaron Judge"],
    );
    gives("Teams\nHérons\nOtters\n", &["Hérons", "Otters"]);
}

#[test]
fn a_discord_id_that_a_workbook_has_rounded_is_refused_with_the_cause() {
    let mut workbook = crate::workbooks::workbook("Team,Discord ID\nHerons,100000000000000001\n");
    let sheets = read_bytes(workbook.save_to_buffer().unwrap(), &[]);
    assert_eq!(
        taken(&sheets),
        [
            "error: `1E17` is a Discord id that the spreadsheet has rounded. Format the column as text, and paste the id again."
        ]
    );
}

#[test]
fn whole_numbers_may_have_marks_between_their_thousands() {
    for number in ["1,250", "1.250", "1 250", "1250.00"] {
        let sheets = read(
            &format!(
                "Team;Coins;Rating\nHerons;{number};{number}\n\nTeam;Player;Pts\nHerons;Aaron Judge;{number}"
            ),
            &[],
        );
        assert_eq!(sheets.teams[0].1.coins, Some(1250));
        assert_eq!(sheets.teams[0].1.rating, Some(1250));
        assert_eq!(sheets.rosters[0].1.points, Some(1250));
    }
}

#[test]
fn gms_may_be_named_by_username() {
    for title in [
        "Owner",
        "GM",
        "Manager",
        "Username",
        "Team Owner",
        "GM's name",
        "Discord",
    ] {
        let sheets = read(
            &format!("Team,{title}\nHerons,@fox & owl\nOtters,TBD\n"),
            &[],
        );
        assert_eq!(taken(&sheets), ["Herons", "Otters"], "{title}");
        assert_eq!(sheets.usernames["herons"], ["fox", "owl"]);
        assert_eq!(sheets.usernames["otters"], [""; 0]);
    }
}

#[test]
fn players_without_a_team_are_passed_over_unless_the_team_is_written_once() {
    let unowned = "Player,Team\nAaron Judge,Herons\nJuan Soto,\nCal Raleigh,FA\nPaul Skenes,Free Agent\nMax Fried,-\n";
    gives(unowned, &["Herons: Aaron Judge"]);
    assert_eq!(passed_over(&read(unowned, &[])), [3, 4, 5, 6]);

    let merged = "Team,Player\nHerons,A One\n,A Two\n,A Three\nOtters,B One\n,B Two\n,B Three\n";
    let expected = [
        "Herons: A One",
        "Herons: A Two",
        "Herons: A Three",
        "Otters: B One",
        "Otters: B Two",
        "Otters: B Three",
    ];
    gives(merged, &expected);
    let sheets = read(
        merged,
        &[("table:sheet1:team,player:empty-team", "unowned")],
    );
    assert_eq!(taken(&sheets), ["Herons: A One", "Otters: B One"]);
}

#[test]
fn a_draft_sheets_team_may_be_the_real_club() {
    let draft = "Round,Pick,Owner,First,Last,Team,Pos\n1,1,fox,Aaron,Judge,NYY,RF\n1,2,owl,Max,Muncy,LAD,3B\n";
    gives(draft, &["fox: Aaron Judge", "owl: Max Muncy"]);
    assert_eq!(read(draft, &[]).rosters[1].1.club.as_deref(), Some("LAD"));
}

#[test]
fn a_team_may_have_a_tab_or_a_table_of_its_own() {
    let mut workbook = Workbook::new();
    for (tab, rows) in [
        (
            "Herons",
            &[
                ["Name", "Team"],
                ["Aaron Judge", "NYY"],
                ["Pitchers", ""],
                ["Paul Skenes", "PIT"],
            ][..],
        ),
        ("Otters", &[["Juan Soto", ""], ["Cal Raleigh", ""]]),
        ("Free Agents", &[["Name", "Team"], ["Max Fried", "NYY"]]),
        ("Standings", &[["Team", "W"], ["Herons", "3"]]),
        (
            "Teams",
            &[["Team", "Coins"], ["Herons", "5"], ["Otters", "6"]],
        ),
    ] {
        let sheet = workbook.add_worksheet().set_name(tab).unwrap();
        sheet.write_row_matrix(0, 0, rows.iter().copied()).unwrap();
    }
    let bytes = workbook.save_to_buffer().unwrap();
    let rosters = [
        "Herons: Aaron Judge",
        "Herons: Paul Skenes",
        "Otters: Juan Soto",
        "Otters: Cal Raleigh",
    ];
    assert_eq!(taken(&read_bytes(bytes.clone(), &[]))[2..], rosters);
    assert_eq!(
        taken(&read_bytes(bytes, &[("sheet:sheet1/otters", "ignore")]))[2..],
        rosters[..2]
    );

    let stacked = "Herons roster\nPlayer,Pos\nAaron Judge,RF\n\nOtters\nPlayer,Pos\nJuan Soto,RF\n";
    assert_eq!(
        taken(&read(stacked, &[])),
        ["Herons: Aaron Judge", "Otters: Juan Soto"]
    );
}

#[test]
fn byes_and_rounds_that_are_written_once_are_understood() {
    gives(
        sample!("schedule-byes"),
        &["1 Otters@Herons", "2 Pikes@Otters"],
    );
    assert_eq!(passed_over(&read(sample!("schedule-byes"), &[])), [3, 5]);
    let rounds = [
        "1 Otters@Herons",
        "1 Voles@Pikes",
        "2 Pikes@Otters",
        "2 Herons@Voles",
    ];
    gives(sample!("schedule-merged-weeks"), &rounds);
    gives(
        "Away,Home\nWeek 1,\nOtters,Herons\nVoles,Pikes\nWeek 2 (May),\nPikes,Otters\nHerons,Voles\nNewts,(bye)\nEels,-\n",
        &rounds,
    );
    gives(
        "Wk,Matchup\nW1,Otters @ Herons\n,Voles at Pikes\n2nd,Pikes@Otters\n,Herons @ Voles\n",
        &rounds,
    );
    gives(
        "Week,Date,Away,Home\n1,2027-04-30,BYE,Newts\n,,Otters,Herons\n2,TBD,Pikes,Otters\n",
        &["1 2027-04-30 Otters@Herons", "2 Pikes@Otters"],
    );
}

#[test]
fn results_are_read_from_any_two_columns() {
    gives(
        sample!("schedule-score-columns"),
        &["1 Otters@Herons 3-5", "2 Herons@Otters 7-2"],
    );
    for table in [
        "Visitor,Score,Home,Score\nOtters,3,Herons,5",
        "Home,R,Away,R\nHerons,5,Otters,3",
        "Visitors,VisitorScore,HomeTeam,HomeTeamRuns\nOtters,3,Herons,5",
        "Away,Home,Runs (home),Runs (away)\nOtters,Herons,5,3",
        "Away,Home,Score,Winner\nOtters,Herons,5-3,Herons",
    ] {
        gives(table, &["Otters@Herons 3-5"]);
    }
    let one_column = "Away,Home,Score\nOtters,Herons,5-3";
    assert_eq!(
        open_keys(&read(one_column, &[])),
        ["column:schedule:score:order"]
    );
    assert_eq!(
        taken(&read(
            one_column,
            &[("column:schedule:score:order", "home-first")]
        )),
        ["Otters@Herons 3-5"]
    );
}

#[test]
fn a_column_that_looks_like_results_must_be_explained() {
    let text = "Game,Away,Home,Theirs,Ours,Notes\n1,Otters,Herons,3,5,rain";
    let sheets = read(text, &[]);
    assert_eq!(
        open_keys(&sheets),
        ["column:schedule:theirs", "column:schedule:ours"]
    );
    assert!(sheets.has_unreadable_file && sheets.games.is_empty());
    let choices = [
        ("column:schedule:theirs", "away-runs"),
        ("column:schedule:ours", "home-runs"),
    ];
    let sheets = read(text, &choices);
    assert_eq!(taken(&sheets), ["Otters@Herons 3-5"]);
    assert_eq!(
        sheets.reading.sheets[0].tables[0].sample[0].meaning,
        "Otters 3 at Herons 5"
    );

    for (text, key) in [
        (
            "Away,Home,Winner\nOtters,Herons,Otters",
            "column:schedule:winner",
        ),
        ("Team,Coins,W\nHerons,5,3", "column:teams:w"),
        (
            "Team,Player,Traded to\nHerons,Aaron Judge,Otters",
            "column:rosters:traded-to",
        ),
    ] {
        assert_eq!(open_keys(&read(text, &[])), [key]);
        assert_eq!(read(text, &[(key, "ignore")]).errors, []);
    }
}

#[test]
fn a_table_in_unknown_words_can_be_explained() {
    let text = "Gast;Heim;Spieltag\nOtters;Herons;4\n";
    let sheets = read(text, &[]);
    assert!(sheets.has_unreadable_file && !sheets.has_broken_file);
    let table = sheets.reading.sheets[0].tables[0].key.as_str();
    let choices = [
        (table, "schedule"),
        ("column:schedule:gast", "away"),
        ("column:schedule:heim", "home"),
        ("column:schedule:spieltag", "round"),
    ];
    assert_eq!(taken(&read(text, &choices)), ["4 Otters@Herons"]);
}

/// Reads the cells as a schedule's dates. The error lists the keys of the open questions.
fn dates(cells: &[&str], choices: &[(&str, &str)]) -> Result<Vec<String>, Vec<String>> {
    let rows: Vec<_> = cells
        .iter()
        .map(|cell| format!("Otters,Herons,\"{cell}\"\n"))
        .collect();
    let sheets = read(&format!("Away,Home,Date\n{}", rows.concat()), choices);
    if !sheets.errors.is_empty() {
        return Err(open_keys(&sheets).into_iter().map(str::to_owned).collect());
    }
    Ok(sheets
        .games
        .iter()
        .map(|(_, game)| game.date.unwrap().to_string())
        .collect())
}

#[test]
fn a_date_is_read_in_any_form_that_means_one_day() {
    gives(
        sample!("schedule-dates"),
        &[
            "1 2027-04-23 Otters@Herons",
            "2 2027-04-30 Herons@Otters",
            "3 2027-05-07 Otters@Herons",
        ],
    );
    for cell in [
        "2027/4/30",
        "2027.04.30",
        "4/30/27",
        "30/04/2027",
        "30.4.2027",
        "30-04-2027",
        "30-Apr-27",
        "Apr 30, 2027",
        "Friday, April 30th, 2027",
        "Fri 30 April 2027",
        "30th of April 2027",
        "2027-Apr-30",
        "2027-04-30T19:05:00Z",
        "4/30/2027 7:05 PM",
        "April 30, 2027 at 7pm",
        "2027-04-30 00:00:00",
        "46507",
    ] {
        assert_eq!(dates(&[cell], &[]).unwrap(), ["2027-04-30"], "{cell}");
    }
    for cell in ["31/4/2027", "soon", "13/13/2027", "7", "1/1/1900"] {
        assert_eq!(dates(&[cell], &[]).unwrap_err(), [""; 0], "{cell}");
    }
}

#[test]
fn the_column_tells_the_order_of_day_and_month_or_a_person_is_asked() {
    assert_eq!(
        dates(&["3/4/2027", "3/13/2027"], &[]).unwrap()[0],
        "2027-03-04"
    );
    assert_eq!(
        dates(&["3/4/2027", "13/4/2027"], &[]).unwrap()[0],
        "2027-04-03"
    );
    let key = "column:schedule:date:order";
    assert_eq!(dates(&["3/4/2027", "4/4/2027"], &[]).unwrap_err(), [key]);
    assert_eq!(
        dates(&["3/4/2027", "13/4/2027", "4/14/2027"], &[]).unwrap_err(),
        [key]
    );
    assert_eq!(
        dates(&["3/4/2027"], &[(key, "day-first")]).unwrap(),
        ["2027-04-03"]
    );

    let key = "column:schedule:date:year-of-28-dec";
    assert_eq!(dates(&["28-Dec", "4-Jan"], &[]).unwrap_err(), [key]);
    assert_eq!(
        dates(&["28-Dec", "4-Jan"], &[(key, "2026")]).unwrap(),
        ["2026-12-28", "2027-01-04"]
    );
}

proptest::proptest! {
    #[test]
    fn no_sheet_panics(cells in proptest::collection::vec(
        "Team|Player|Away|Home|Week|Date|Score|Winner|Owner|Coins|Matchup|BYE|Total|3-5|3/4|1|é @ |,|\n|\n\n", 0..40,
    )) {
        let sheets = read(&cells.join(","), &[]);
        proptest::prop_assert!(!sheets.has_unreadable_file || !sheets.errors.is_empty());
    }
}
