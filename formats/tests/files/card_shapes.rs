//! The many ways in which fans write one card.

use domain::card::Card;
use dugout_formats::cards::describe_ratings;

use crate::{
    cards::{chart, clean, errors, read},
    workbooks::workbook,
};

const APOSTROPHES: &str = include_str!("../sheets/cards-apostrophes.csv");
const COUNTS_PAST_20: &str = include_str!("../sheets/cards-counts-past-20.csv");
const FIELDING_COLUMNS: &str = include_str!("../sheets/cards-fielding-columns.csv");
const JOINED_HEADER: &str = include_str!("../sheets/cards-joined-header.csv");

/// Writes comma-separated text again with another separator.
fn separated(text: &str, separator: u8) -> String {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for record in reader.records() {
        writer.write_record(&record.unwrap()).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// Gives the text as Google Sheets, Excel in several countries, and Notepad save it.
pub fn saved_forms(text: &str) -> [Vec<u8>; 6] {
    let unicode_text = format!("\u{feff}{}", separated(text, b'\t'));
    [
        text.into(),
        format!("\u{feff}{}", separated(text, b',')).into(),
        separated(text, b';').into(),
        encoding_rs::WINDOWS_1252
            .encode(&separated(text, b';'))
            .0
            .into(),
        unicode_text
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        workbook(text).save_to_buffer().unwrap(),
    ]
}

/// Gives the cards of the text, after checking that they are the same however it is saved.
#[track_caller]
fn in_every_form(text: &str) -> Vec<Card> {
    assert_eq!(errors(text), [""; 0], "{text}");
    let cards = clean(text);
    for (index, form) in saved_forms(text).into_iter().enumerate() {
        assert_eq!(clean(form), cards, "form {index} of {text}");
    }
    cards
}

fn in_words(card: &Card) -> String {
    format!(
        "{} {}: {}; {}",
        card.name,
        card.points,
        describe_ratings(card),
        chart(card)
    )
}

/// Makes a table of one hitter, with these columns and cells for his positions.
fn hitter(columns: &str, cells: &str) -> String {
    format!(
        "Name,Pts,OB,Spd,{columns},SO,BB,1B,2B,3B,HR\nAbel Marsh,250,7,15,{cells},5,5,6,2,1,1\n"
    )
}

/// Makes a table of one pitcher, with these cells for his chart.
fn pitcher(counts: &str) -> String {
    format!("Name,Pts,Control,IP,PU,SO,GB,FB,BB,1B,2B,HR\nDov Reed,560,4,7,{counts}\n")
}

#[test]
fn each_sample_sheet_gives_its_card() {
    for (sheet, expected) in [
        (
            APOSTROPHES,
            "Abel Märsh 250: On-Base 7, Speed 15, CF+3; GB 1-3, FB 4, 1B 5-14, 2B 15-17, HR 18-20",
        ),
        (
            COUNTS_PAST_20,
            "Dov Reed 560: Control 4, IP 7, Starter; PU 1-3, SO 4-7, GB 8-14, FB 15-17, 1B 18-25, HR 26+",
        ),
        (
            FIELDING_COLUMNS,
            "Abel Märsh 250: On-Base 7, Speed 15, LF+2, CF+3, RF+2; SO 1, GB 2-3, FB 4, BB 5-6, 1B 7-15, 2B 16-18, HR 19-20",
        ),
        (
            JOINED_HEADER,
            "Abel Märsh 250: On-Base 7, Speed 15, CF+3; SO 1, GB 2-3, FB 4, BB 5-6, 1B 7-15, 2B 16-18, HR 19-20",
        ),
    ] {
        let cards = in_every_form(&sheet.replace("Marsh", "Märsh"));
        assert_eq!(cards.iter().map(in_words).collect::<Vec<_>>(), [expected]);
        assert_eq!(read(sheet).notes, [""; 0]);
    }
}

#[test]
fn each_position_takes_the_fielding_that_goes_with_it() {
    for (columns, cells) in [
        ("Pos1,Fld1,Pos2,Fld2", "CF,3,LF/RF,2"),
        (
            "Position 1,Position 2,Fielding 1,Fielding 2",
            "CF,LFRF,+3,+2",
        ),
        ("Fielding 2,Position 2,Fielding,Position", "2,LF-RF,3,CF"),
        ("Pos,Def,Pos,Def", "CF,3,LF/RF,2"),
        ("Pos,Def,Pos.1,Def.1", "CF,3.0,LF/RF,2.0"),
        (
            "Primary Position,Primary Fielding,Secondary Pos,Secondary Def",
            "CF,3,LF/RF,2",
        ),
        ("1st Pos,Pos 1 Rating,2nd Pos,Pos 2 Rating", "CF,3,LF/RF,2"),
        (
            "starting_position,fielding_one,starting_position_two,fielding_two",
            "CF,3,LFRF,2",
        ),
        (
            "Pos1,Fld1,Pos2,Fld2,Pos3,Fld3,Pos4,Fld4",
            "CF,3,LF,2,NULL,NULL,RF,2",
        ),
        ("Pos1,Fld1,Pos2,Fld2,Pos3,Fld3", "OF,2,CF,3,,0"),
        ("Position,Pos1,Fld1,Pos2,Fld2", "IF,CF,3,LF/RF,2"),
        (
            "Position1,Position2,Def_C,Def_1B,Def_LFRF,Def_CF",
            "CF+3,LF-RF+2,NA,NA,2,3",
        ),
        ("Pos,Def C,Def SS,Def LF/RF,Def CF", "OF,0,0,2,3"),
        ("C,1B,2B,3B,SS,LF/RF,CF", ",,-,,,2,3"),
        ("Pos/Fielding", "CF +3 LF/RF +2"),
    ] {
        let card = &in_every_form(&hitter(columns, cells))[0];
        assert_eq!(
            describe_ratings(card),
            "On-Base 7, Speed 15, LF+2, CF+3, RF+2",
            "{columns}"
        );
        assert_eq!(
            chart(card),
            "SO 1-5, BB 6-10, 1B 11-16, 2B 17-18, 3B 19, HR 20"
        );
    }
    for (columns, cells, expected) in [
        ("C,1B,2B,3B,SS", "7,0,,1,", "C+7, 1B+0, 3B+1"),
        ("C,1B,2B,3B,SS", ",,,,", "DH"),
        ("Pos1,Pos2", "CA+7,1B", "C+7, 1B+0"),
        ("Pos1,Pos2,Fld", "2B,SS,4", "2B+4, SS+4"),
    ] {
        let card = &clean(hitter(columns, cells))[0];
        assert_eq!(card.hitter().unwrap().fielding.to_string(), expected);
    }
}

#[test]
fn fielding_that_is_in_doubt_is_an_error() {
    for (columns, cells, expected) in [
        (
            "Pos1,Fld1,Pos2,Fld2",
            "CF,3,,2",
            "`2` is a Fielding with no position beside it.",
        ),
        (
            "Pos1,Fld1,Pos2,Fld2",
            "CF,3,CF,2",
            "rates one position twice",
        ),
        ("Pos,Def CF", "CF+3,2", "rates one position twice"),
        (
            "C,1B,2B,3B,SS",
            "0,0,4,0,0",
            "or mean that he does not play there",
        ),
    ] {
        let errors = errors(hitter(columns, cells));
        assert!(
            errors.len() == 1 && errors[0].contains(expected),
            "{errors:?}"
        );
    }
}

#[test]
fn guards_around_cells_are_taken_off() {
    let (header, row) = APOSTROPHES.trim_end().split_once('\n').unwrap();
    let cells: Vec<_> = row
        .split(',')
        .map(|cell| cell.trim_start_matches('\''))
        .collect();
    for guard in [
        "'_",
        "'_'",
        "\u{2019}_",
        "`_",
        "' _",
        "\"=\"\"_\"\"\"",
        "\"\"\"_\"\"\"",
    ] {
        let mut guarded: Vec<_> = cells.iter().map(|cell| guard.replace('_', cell)).collect();
        if guard.starts_with("\"\"") {
            guarded[0] = cells[0].into();
        }
        let text = format!("{header}\n{}\n", guarded.join(","));
        assert_eq!(in_every_form(&text), clean(APOSTROPHES), "{text}");
    }
    for empty in ["NA", "NULL", "nan", "'-", "N/A"] {
        let text = APOSTROPHES.replace(",',',", &format!(",{empty},{empty},"));
        assert_eq!(in_every_form(&text), clean(APOSTROPHES), "{empty}");
    }
}

#[test]
fn a_title_may_join_a_hitters_word_and_a_pitchers() {
    for (rating, speed) in [
        ("OnbaseOrControl", "SpeedOrIP"),
        ("Onbase/Control", "Speed / IP"),
        ("Control / On-Base", "IP or Speed"),
        ("OB or CTL", "SPD-IP"),
        ("ctrl_ob", "Innings & Speed"),
        ("On Base (Control)", "Speed (IP)"),
    ] {
        let cards = in_every_form(&format!(
            "Name,Pts,{rating},{speed},Pos,SO,BB,1B\nAbel Marsh,1,7,15,C+5,5,5,10\nDov Reed,1,4,7,SP,16,2,2\n"
        ));
        assert_eq!(
            cards.iter().map(describe_ratings).collect::<Vec<_>>(),
            ["On-Base 7, Speed 15, C+5", "Control 4, IP 7, Starter"]
        );
    }
}

#[test]
fn among_counts_a_result_may_be_the_face_where_it_starts() {
    for (counts, expected) in [
        ("0,3,0,21", "1B 18-20, HR 21+"),
        ("0,3,0,26+", "1B 18-25, HR 26+"),
        ("1,2,22,26", "BB 18, 1B 19-21, 2B 22-25, HR 26+"),
        ("1,2,21-23,24+", "BB 18, 1B 19-20, 2B 21-23, HR 24+"),
        ("1,6,0,25", "BB 18, 1B 19-24, HR 25+"),
        ("1,1,0,20", "BB 18, 1B 19, HR 20+"),
        ("1,1,0,20+", "BB 18, 1B 19, HR 20+"),
        ("1,1,0,1", "BB 18, 1B 19, HR 20"),
    ] {
        let card = &in_every_form(&pitcher(&format!("3,4,7,3,{counts}")))[0];
        assert_eq!(
            chart(card),
            format!("PU 1-3, SO 4-7, GB 8-14, FB 15-17, {expected}")
        );
    }
}

#[test]
fn counts_that_nothing_explains_are_an_error() {
    for counts in [
        "0,2,0,26",
        "0,4,0,26",
        "0,3,0,1",
        "0,3,26,22",
        "0,3,0,200",
        "0,1,0,20",
        "25,3,0,0",
    ] {
        let errors = errors(pitcher(&format!("3,4,7,3,{counts}")));
        assert!(
            errors.len() == 1 && errors[0].contains("faces, not 20"),
            "{counts}: {errors:?}"
        );
    }
}

#[test]
fn a_name_is_shown_with_its_first_name_first() {
    for (written, expected) in [
        ("Marsh, Abel", "Abel Marsh"),
        ("Marsh,Abel", "Abel Marsh"),
        ("de la Peña, J.R.", "J.R. de la Peña"),
        ("Marsh Jr., Abel", "Abel Marsh Jr."),
        ("Marsh, Abel Jr.", "Abel Marsh Jr."),
        ("Marsh, Jr., Abel", "Abel Marsh Jr."),
        ("Marsh, Abel '90", "Abel Marsh '90"),
        ("Abel Marsh, Jr.", "Abel Marsh, Jr."),
        ("'Red' O'Marsh", "'Red' O'Marsh"),
    ] {
        let text = JOINED_HEADER.replace("Abel Marsh", &format!("\"{written}\""));
        assert_eq!(in_every_form(&text)[0].name, expected);
    }
}

#[test]
fn whole_fan_files_are_read_with_no_question() {
    let with_ranges = "\
ID,Year,Edition,Expansion,Number,Name,Points,Icons,Position1,Position2,OnBase,Out_H,HR_H,Speed,Control,HR_P,IP,PU,SO,GB,BB,Single,SinglePlus,HR,Def_1B,Def_SS,Def_CF,Icon_HR
1,'00,1st,Base,1,Abel Marsh,250,HR S,IF+1,CF+2,7,4,18,15,NA,NA,NA,','1,'2-4,'5,'6-17,','18+,1,1,2,1
2,'00,1st,PR,1,Dov Reed,330,,Starter,,NA,NA,NA,NA,3,27,6,'5-7,'1-4,'8-16,'17,'18-26,','27+,NA,NA,NA,
";
    let with_counts = "\
nameFull,yearID,Edition,Expansion,cardNo,Type,PTS,OnbaseOrControl,OUTS,Speed,IP,Position1,Fielding1,Position2,Fielding2,PU,SO,GB,base_on_balls,1B,1B+,HR,HR For Calcs,Icon1,number_of_positions
Abel Marsh,2000,1st,Base,1,Hitter,250,7,4,15,0,IF,1,CF,2,0,1,3,1,12,0,3,3,HR,2
Dov Reed,2000,1st,PR,1,Pitcher,330,3,16,0,6,SP,0,,,3,4,9,1,3,0,27,0,,1
";
    for text in [with_ranges, with_counts] {
        assert_eq!(
            in_every_form(text)
                .iter()
                .map(describe_ratings)
                .collect::<Vec<_>>(),
            [
                "On-Base 7, Speed 15, 1B+1, 2B+1, 3B+1, SS+1, CF+2",
                "Control 3, IP 6, Starter"
            ]
        );
    }
}
