//! Made-up cards, in the shapes that leagues keep them in.

use domain::card::{Card, Hand, Role};
use dugout_formats::cards::{self, Report};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{file, games::LEAGUES};

pub const RANGES: &str = "\
Index,#,Set,Name,Team,Pts.,OB/C,Spd/IP,Pos,H,PU,SO,GB,FB,W,S,S+,DB,TR,HR
a 1,1,Base,Slügger One,Foxes,1200,12,B,\"CF+3, LF-RF+2\",L,-,1-2,3-,4-5,6-14,15-,-,16-,-,17+
a 2,2,Base,Starter Two,Foxes,500,5,7,Starter,R,1-2,6-11,3-5,12-17,18-,19-24,-,-,-,25+
a 3,3,Base,Slügger One '90,Owls,90,7,11,1b+1,S,-,-,1-4,5-8,9-10,11-18,19-,20-,-,21+
";
const COUNTS: &str = "\
First,Last,Pts,OB,Spd,Pos,Fld,SO,GB,FB,BB,1B,1B+,2B,3B,HR,Have,Set,Num
Out,Fielder,230,7,15,CF,2,0,3,2,0,7,1,3,0,4,1,Base,1
Short,,210,8,15,SS,4,1,2,0,5,8,1,2,0,1,0,PR,1
Out,Fielder,230,7,15,LFRF,1,0,3,2,0,7,1,3,0,4,0,Base,1
";
const PITCHERS: &str = "\
First,Last,Pts,Ctl,IP,PU,SO,GB,FB,BB,1B,2B,HR,Set,Num
Long,Arm,400,4,6,2,5,6,4,1,2,0,0,Base,2
Short,Arm,100,3,1,2,5,5,4,1,2,1,0,Base,3
";

pub fn read(bytes: impl Into<Vec<u8>>) -> Report {
    cards::read(&[file("f", bytes)])
}

/// Gives the cards of a file that must have no errors.
#[track_caller]
pub fn clean(bytes: impl Into<Vec<u8>>) -> Vec<Card> {
    let report = read(bytes);
    assert_eq!(report.errors, []);
    report.cards
}

pub fn errors(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    read(bytes).errors.iter().map(ToString::to_string).collect()
}

pub fn chart(card: &Card) -> String {
    card.chart.clone().into()
}

#[test]
fn ranges_are_read_in_die_order_and_kept_above_twenty() {
    let cards = clean(RANGES);
    assert_eq!(
        chart(&cards[0]),
        "SO 1-2, GB 3, FB 4-5, BB 6-14, 1B 15, 2B 16, HR 17+"
    );
    assert_eq!(
        chart(&cards[1]),
        "PU 1-2, GB 3-5, SO 6-11, FB 12-17, BB 18, 1B 19-24, HR 25+"
    );
    let hitter = cards[0].hitter().unwrap();
    assert_eq!(cards[0].points, 1200);
    assert_eq!(hitter.on_base, 12);
    assert_eq!(hitter.speed, 15);
    assert_eq!(hitter.fielding.to_string(), "LF+2, CF+3, RF+2");
    let pitcher = cards[1].pitcher().unwrap();
    assert_eq!(pitcher.control, 5);
    assert_eq!(pitcher.ip, 7);
    assert_eq!(pitcher.role, Role::Starter);
    assert!(cards[0].player == cards[2].player && cards[0].key != cards[2].key);
}

#[test]
fn counts_are_laid_out_by_column_and_rows_of_one_card_are_merged() {
    let files = [file("hitters", COUNTS), file("pitchers", PITCHERS)];
    let Report { cards, errors, .. } = cards::read(&files);
    assert_eq!(errors, []);
    assert_eq!(
        cards
            .iter()
            .map(|card| card.name.as_str())
            .collect::<Vec<_>>(),
        ["Out Fielder", "Short", "Long Arm", "Short Arm"]
    );
    assert_eq!(
        chart(&cards[0]),
        "GB 1-3, FB 4-5, 1B 6-12, 1B+ 13, 2B 14-16, HR 17-20"
    );
    let fielding = cards[0].hitter().unwrap().fielding;
    assert_eq!(fielding.to_string(), "LF+1, CF+2, RF+1");
    assert_eq!(cards[0].hand, Hand::Unknown);
    assert_eq!(
        [2, 3].map(|index| cards[index].pitcher().unwrap().role),
        [Role::Starter, Role::Reliever]
    );
    let reversed = PITCHERS
        .lines()
        .map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n");
    assert_eq!(clean(reversed.collect::<String>()), cards[2..]);
    assert_eq!(
        chart(&clean(PITCHERS.replace("SO,GB", "GB,SO"))[0]),
        "PU 1-2, GB 3-7, SO 8-13, FB 14-17, BB 18, 1B 19-20"
    );
    assert_eq!(
        clean(format!("Hitters\n{COUNTS}\nPitchers\n{PITCHERS}")),
        cards
    );
}

#[test]
fn a_range_that_became_a_date_is_the_range_again() {
    for date in [
        "14-Jun",
        "Jun-14",
        "14-Jun-25",
        "14. Juni",
        "6/14/2025",
        "14.06.2025",
        "2025-06-14 00:00:00",
        "6/14",
        "6\u{2013}14",
        "'6-14",
        "06-14",
    ] {
        assert_eq!(clean(RANGES.replace("6-14", date)), clean(RANGES), "{date}");
    }
    assert_eq!(
        clean(RANGES.replace("4-5", "4-May")),
        clean(RANGES.replace("4-5", "5-Apr"))
    );
}

#[test]
fn however_a_file_is_saved_its_cards_are_the_same() {
    let separated = |by: &str| RANGES.replace(',', by).replace(&format!("+3{by} "), "+3, ");
    let utf_16: Vec<u8> = format!("\u{feff}{}", separated("\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let (header, rows) = RANGES.split_once('\n').unwrap();
    let spelt_out = "ID,No.,Set,Player,Club,Points,On-Base/Control,Speed/IP,Position,Hand,\
        Pop Up,K,Out (GB),Fly ball,BB,1B,1B+,2B,3B,Home Run";
    let forms = [
        separated(";").into_bytes(),
        separated("|").into(),
        utf_16,
        encoding_rs::WINDOWS_1252.encode(RANGES).0.into(),
        format!("\u{feff}{}", RANGES.replace('\n', "\r\n\r\n")).into(),
        RANGES.replace('\n', "\r").into(),
        RANGES
            .replace('ü', "u\u{308}")
            .replace("1200", "1.2E+03")
            .into(),
        format!(
            "Position,{header}\nOF,{}",
            rows.trim_end().replace('\n', "\nP,")
        )
        .into(),
        format!(
            "Our cards; 2nd edition\n,,,\n{}\n{rows},,,,\n",
            header.to_lowercase()
        )
        .into(),
        format!("{spelt_out}\n{rows}").into(),
        RANGES
            .replace("1200", "\"1,200\"")
            .replace(",12,B", ", 12.0 ,b")
            .into(),
        format!("{RANGES}{RANGES}").into(),
    ];
    for form in forms {
        assert_eq!(
            clean(form.clone()),
            clean(RANGES),
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn what_is_wrong_is_named_by_row_and_column_and_the_rest_is_read() {
    for (from, to, expected) in [
        (
            "6-14",
            "6-13",
            "row 2, column O (W): The chart has a gap: face 14 has no result.",
        ),
        (
            "6-14",
            "6-15",
            "row 2, column P (S): The chart has an overlap: face 15 has two results.",
        ),
        ("6-14", "14-6", "row 2, column O (W): `14-6` is not a range"),
        ("6-14", "6.14", "`6.14` is not a range"),
        (
            "1200",
            "1.200",
            "row 2, column F (Pts.): `1.200` is not a whole number",
        ),
        ("1200", "", "row 2, column F (Pts.): The row has no points."),
        (
            ",12,B",
            ",99,B",
            "column G (OB/C): On-Base must be from 1 to 20, not 99.",
        ),
        (",12,B", ",12,D", "column H (Spd/IP): `D` is not a Speed"),
        (
            "1b+1",
            "XX+1",
            "row 4, column I (Pos): `XX+1` is not a position",
        ),
        ("CF+3, LF", "CF, LF", "rates some positions and not others"),
        (
            "\"CF+3, LF-RF+2\"",
            "CF+3, LF-RF+2",
            "row 2, column U: The row has more cells than the header.",
        ),
        (
            "L,-,1-2",
            "L,1-,2-",
            "column K (PU): A hitter's chart cannot have PU.",
        ),
        (
            "Starter Two",
            "Starter\u{202e}Two",
            "row 3, column D (Name): The name",
        ),
    ] {
        let report = read(RANGES.replace(from, to));
        let errors = errors(RANGES.replace(from, to));
        assert!(
            report.cards.len() == 2 && errors.len() == 1 && errors[0].contains(expected),
            "{errors:?}"
        );
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let table = RANGES.replace("1b+1", "?");
    let errors = errors(format!("A title\n\n\"two\nlines\"\n{table}"));
    assert!(errors[0].starts_with("f, row 7,"));
}

/// Makes a table of these columns and cells, with a hitter's chart after them.
fn table(columns: &str, rows: &[&str]) -> String {
    let mut table = format!("{columns},Pts,SO,BB,1B\n");
    for row in rows {
        table += &format!("{row},100,5,5,10\n");
    }
    table
}

#[test]
fn a_column_is_read_for_what_its_header_says() {
    let card = |columns: &str, cells: &str| {
        clean(table(
            &format!("{columns},OB,Spd"),
            &[&format!("{cells},9,15")],
        ))
        .remove(0)
    };
    let fielding = |columns, cells| card(columns, cells).hitter().unwrap().fielding.to_string();
    for (columns, cells) in [
        ("First,Name,Pos", "Al,Bat,C"),
        ("Name,Surname,Pos", "Al,Bat,C"),
        ("Name,Last,Pos", "Al Bat,Bat,C"),
    ] {
        assert_eq!(card(columns, cells).name, "Al Bat");
    }
    assert_eq!(card("Name,Pos,Throws,Bats", "A,C,R,L").hand, Hand::Left);
    assert_eq!(fielding("Name,Pos,Fld,Arm", "A,C,0,9"), "C+9");
    assert_eq!(
        fielding("Name,Pos,Pos 2", "A,C+5,LF-RF+1"),
        "C+5, LF+1, RF+1"
    );
    assert_eq!(fielding("Name,Pos", "A,---"), "DH");
    assert_eq!(
        ["A,C,1", "A,C,batal01"].map(|cells| card("Name,Pos,Player ID", cells).ids.lahman_id),
        [None, Some("batal01".into())]
    );
    for (columns, cells, expected) in [
        ("Name,Pos,OB/C,Spd/IP", "A,-,5,6", "no position or role"),
        ("Name,Type,Ctl,IP", "A,S,5,3", "`S` is not a pitcher's role"),
        ("Name,Pos,OB,Spd", "#N/A,C,9,15", "a spreadsheet's error"),
        (
            "Name,Pos,OB,Spd,Name",
            "A,C,9,15,B",
            "differs from column A",
        ),
    ] {
        assert!(
            errors(table(columns, &[cells]))[0].contains(expected),
            "{cells}"
        );
    }
}

#[test]
fn a_running_number_is_part_of_a_key_only_between_namesakes() {
    let keys = |rows| {
        clean(table("#,Name,Pos,OB,Spd", rows))
            .into_iter()
            .map(|card| card.key)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        keys(&["1,A,C,9,15", "2,B,C,9,15", "3,B,C,8,10"]),
        ["a-h", "b-2-h", "b-3-h"]
    );
}

#[test]
fn a_file_that_is_not_utf_8_gets_a_note() {
    let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(RANGES);
    assert!(read(bytes).notes[0].contains("read as Windows-1252"));
}

#[test]
fn rows_of_one_card_that_disagree_give_no_card() {
    for (from, to, expected) in [
        ("15,LFRF", "20,LFRF", "yet differ"),
        ("LFRF,1", "CF,1", "yet differ"),
        ("LFRF,1,0", "LFRF,1,1", "add up to 21 faces"),
    ] {
        let report = read(COUNTS.replace(from, to));
        assert_eq!(
            report
                .errors
                .iter()
                .map(|error| error.place.row)
                .collect::<Vec<_>>(),
            [Some(2), Some(4)]
        );
        assert!(
            report.cards.len() == 1 && report.errors[1].message.contains(expected),
            "{:?}",
            report.errors
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    for (file, expected) in [
        (Vec::new(), "No row is a header"),
        (
            RANGES.replace("Pts.", "Worth").into(),
            "row 1: The header has no column for the points",
        ),
        (
            RANGES.replace("Starter Two", "\"Starter Two").into(),
            "A quotation mark in row 3 is not closed",
        ),
        (
            RANGES.lines().next().unwrap().into(),
            "The file has no cards.",
        ),
        (
            b"\xd0\xcf\x11\xe0\0\0".into(),
            "This is not CSV, TSV or xlsx.",
        ),
        (vec![b'a'; (8 << 20) + 1], "over the limit of 8 MiB"),
        ("a\n".repeat(20_001).into(), "over the limit of 20000 rows"),
        ("{\"cards\": 1}".into(), "This is not a set file"),
    ] {
        assert!(
            read(file.clone()).has_unreadable_file() && errors(file.clone())[0].contains(expected),
            "{:?}",
            errors(file)
        );
    }
}

#[test]
fn our_own_files_give_the_same_cards_back() {
    for (_, set) in &*LEAGUES {
        assert_eq!(clean(cards::write_set(set).unwrap()), set.cards);
        assert_eq!(clean(cards::write_csv(&set.cards)), set.cards);
    }
    let cards = clean(
        RANGES
            .replace("Starter Two", "=cmd()")
            .replace("TR,HR", "TR,HR,Image URL")
            .replace("17+", "17+,https://example.com/1.png"),
    );
    let written = cards::write_csv(&cards);
    assert!(cards[0].image.is_some() && String::from_utf8_lossy(&written).contains("\"'=cmd()\""));
    assert_eq!(clean(written), cards);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_file_gives_cards_that_can_be_stored_or_an_error(
        at in RANGES.find('\n').unwrap() + 1..RANGES.len(),
        cut in 0..4_usize,
        junk in "[-+,\"'=/.0-9a-zé\n ]{0,4}",
    ) {
        let mut bytes = RANGES.as_bytes().to_vec();
        bytes.splice(at..(at + cut).min(RANGES.len()), junk.bytes());
        let report = read(bytes);
        prop_assert!(report.cards.len() >= 3 || !report.errors.is_empty(), "{:?}", report.cards);

        let stored = serde_json::to_string(&report.cards).unwrap();
        prop_assert_eq!(serde_json::from_str::<Vec<Card>>(&stored).unwrap(), report.cards);
    }
}

const WITH_EXTRAS: &str = "\
Name,Pts,OB/C,Spd/IP,Pos,PU,SO,GB,FB,BB,1B,2B,HR,Icons,Error rating,HBP rating,WP rating
Short Stop,300,9,15,\"SS+3, 2B+2\",-,1-3,4-6,7-8,9-10,11-17,18-19,20,[ G sb RY ],\"SS 7, 2B 4\",2,
Right Field,300,9,15,LF-RF+1,-,1-3,4-6,7-8,9-10,11-17,18-19,20,,3,,-
Long Arm,400,4,6,Starter,1-2,3-8,9-13,14-16,17,18-19,20,-,K/20,5,0,9
";

#[test]
fn icons_and_misplay_ratings_are_read_and_written() {
    let cards = clean(WITH_EXTRAS);
    let extras = |card: &Card| {
        let misplays = card.misplays;
        let ratings = (misplays.hit_by_pitch, misplays.wild_pitch);
        (card.icons.to_string(), misplays.errors.to_string(), ratings)
    };
    let expected = [
        ("G SB RY".into(), "2B 4, SS 7".into(), (Some(2), None)),
        (String::new(), "LF 3, RF 3".into(), (None, None)),
        ("K 20".into(), "P 5".into(), (Some(0), Some(9))),
    ];
    assert_eq!(cards.iter().map(extras).collect::<Vec<_>>(), expected);
    assert_eq!(clean(cards::write_csv(&cards)), cards);
}

#[test]
fn a_misplay_rating_that_no_die_has_is_named() {
    let errors = errors(WITH_EXTRAS.replace("5,0,9", "5,0,21"));
    assert!(errors[0].contains("a rating from 0 to 20"), "{errors:?}");
}
