//! Workbooks as Excel saves them, and ones that are damaged or far larger inside than out.

use std::io::{Cursor, Read, Write};

use dugout_formats::{cards, league};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    cards::{RANGES, clean, errors, read},
    file,
};

/// Keeps the text as Excel keeps what is typed: numbers as numbers, and a range as a date where it can be one.
pub fn workbook(text: &str) -> Workbook {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .set_name("Notes")
        .unwrap()
        .write(0, 0, "Read me")
        .unwrap();
    let sheet = workbook.add_worksheet().set_name("Cards").unwrap();
    sheet.write(0, 0, "Our cards").unwrap();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let date_format = Format::new().set_num_format("d-mmm");
    for (row, record) in (2..).zip(reader.records()) {
        for (column, cell) in (1..).zip(&record.unwrap()) {
            let date = cell.split_once('-').and_then(|(month, day)| {
                ExcelDateTime::from_ymd(2025, month.parse().ok()?, day.parse().ok()?).ok()
            });
            match (date, cell.parse::<f64>()) {
                (Some(date), _) => sheet.write_with_format(row, column, date, &date_format),
                (_, Ok(number)) if number.is_finite() => sheet.write(row, column, number),
                _ => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    workbook
}

#[test]
fn a_workbook_gives_the_same_cards_as_its_text() {
    let bytes = workbook(RANGES).save_to_buffer().unwrap();
    assert_eq!(clean(bytes.clone()), clean(RANGES));
    assert!(read(bytes).notes[0].contains("tab `Notes`"));
    let mut hidden = workbook(RANGES);
    hidden.worksheet_from_index(1).unwrap().set_hidden(true);
    assert_eq!(read(hidden.save_to_buffer().unwrap()).cards, []);
    let wrong = errors(
        workbook(&RANGES.replace("6-14", "6-13"))
            .save_to_buffer()
            .unwrap(),
    );
    assert!(
        wrong[0].starts_with("f, tab `Cards`, row 4, column P (W): The chart has a gap"),
        "{wrong:?}"
    );
}

#[test]
fn a_workbook_that_is_huge_inside_or_damaged_is_refused() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file(
            "xl/sharedStrings.xml",
            SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
    archive.write_all(&vec![b' '; 65 << 20]).unwrap();
    assert!(
        errors(archive.finish().unwrap().into_inner())[0]
            .contains("unpacks to over the limit of 64 MiB")
    );

    let mut far_corner = workbook(RANGES);
    far_corner
        .worksheet_from_index(1)
        .unwrap()
        .write(1_048_575, 16_383, "x")
        .unwrap();
    assert!(
        errors(far_corner.save_to_buffer().unwrap())[0].contains("over the limit of 100 columns")
    );

    let mut repeated = Workbook::new();
    repeated
        .add_worksheet()
        .write_column(0, 0, vec!["x".repeat(32_000); 2200])
        .unwrap();
    assert!(errors(repeated.save_to_buffer().unwrap())[0].contains("unpacks to over"));

    let whole = workbook(RANGES).save_to_buffer().unwrap();
    assert!(errors(&whole[..whole.len() / 2])[0].contains("damaged"));
}

/// Makes a workbook whose tabs all name one sheet, which has so many spaces after its cells.
fn tabs_of_one_sheet(tabs: usize, spaces: usize) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for _ in 0..tabs {
        workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    }
    let mut saved = ZipArchive::new(Cursor::new(workbook.save_to_buffer().unwrap())).unwrap();
    let mut edited = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..saved.len() {
        let mut part = saved.by_index(index).unwrap();
        let mut text = String::new();
        part.read_to_string(&mut text).unwrap();
        let name = part.name().unwrap().to_string();
        if name == "xl/worksheets/sheet1.xml" {
            text += &" ".repeat(spaces);
        } else if name == "xl/_rels/workbook.xml.rels" {
            for tab in 2..=tabs {
                text = text.replace(&format!("/sheet{tab}.xml"), "/sheet1.xml");
            }
        }
        edited
            .start_file(
                name,
                SimpleFileOptions::default().compression_level(Some(1)),
            )
            .unwrap();
        edited.write_all(text.as_bytes()).unwrap();
    }
    edited.finish().unwrap().into_inner()
}

#[test]
fn a_sheet_counts_once_for_each_tab_that_names_it() {
    assert!(errors(tabs_of_one_sheet(50, 1 << 20))[0].contains("No row is a header"));
    assert!(errors(tabs_of_one_sheet(50, 2 << 20))[0].contains("unpacks to over the limit"));
    assert!(errors(tabs_of_one_sheet(51, 0))[0].contains("more than 50 tabs"));
}

#[test]
fn the_workbooks_of_one_import_share_the_limit() {
    for bytes in [
        tabs_of_one_sheet(1, 40 << 20),
        tabs_of_one_sheet(40, 1 << 20),
    ] {
        let files = ["first", "second"].map(|name| file(name, bytes.clone()));
        for errors in [cards::read(&files).errors, league::read(&files).errors] {
            assert!(
                errors[0].message.contains("No row is a header"),
                "{errors:?}"
            );
            assert!(
                errors[1].message.contains("unpacks to over the limit"),
                "{errors:?}"
            );
        }
    }
}
