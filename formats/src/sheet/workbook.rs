//! xlsx. It is read cell by cell, since a sheet's stated size may be anything.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read},
};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{FileFault, MOST_BYTES_UNPACKED, MOST_COLUMNS, MOST_ROWS, Row, Sheet, trimmed};

/// Several tabs may name one part, which is then read again for each.
const MOST_SHEETS: usize = 50;
/// In bytes. Excel allows 31 characters, and every row's report has a copy.
const LONGEST_NAME: usize = 400;

fn damaged<E>(_: E) -> FileFault {
    FileFault::DamagedWorkbook
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, FileFault> {
    let parts = check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let tabs = workbook.sheets_metadata().iter().filter(|tab| tab.typ == SheetType::WorkSheet);
    let tabs: Vec<_> =
        tabs.map(|tab| (tab.name.clone(), tab.visible != SheetVisible::Visible)).collect();
    if tabs.len() > parts.min(MOST_SHEETS) || tabs.iter().any(|(name, _)| name.len() > LONGEST_NAME)
    {
        return Err(FileFault::DamagedWorkbook);
    }
    let (mut sheets, mut text_read, mut rows_read) = (Vec::new(), 0, 0);
    for (name, is_hidden) in tabs {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let mut rows = BTreeMap::<u32, Vec<String>>::new();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (text, (row, column)) = (text_of(cell.get_value()), cell.get_position());
            let (number, column) = (row.saturating_add(1), column as usize);
            text_read += text.len();
            if text_read > MOST_BYTES_UNPACKED {
                return Err(FileFault::UnpacksTooLarge);
            } else if trimmed(&text).is_empty() {
                continue;
            } else if column >= MOST_COLUMNS {
                return Err(FileFault::TooManyColumns(number));
            }
            let row = rows.entry(number).or_default();
            row.resize(row.len().max(column + 1), String::new());
            row[column] = trimmed(&text).to_owned();
            if rows_read + rows.len() > MOST_ROWS {
                return Err(FileFault::TooManyRows);
            }
        }
        rows_read += rows.len();
        sheets.push(Sheet {
            name: Some(name),
            is_hidden,
            rows: rows.into_iter().map(|(number, cells)| Row { number, cells }).collect(),
        });
    }
    Ok(sheets)
}

/// By unpacking it, since the sizes that an archive states may be false. Gives the number of parts.
fn check_unpacked_size(bytes: &[u8]) -> Result<usize, FileFault> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MOST_BYTES_UNPACKED as u64;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(left + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or(FileFault::UnpacksTooLarge)?;
    }
    Ok(archive.len())
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // Such a number has lost digits, and must not pass for a whole one.
        DataRef::Float(number) if number.abs() >= 1e15 => format!("{number:E}"),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::DateTime(date) if (1.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::DateTime(time) => time.as_f64().to_string(),
    }
}
