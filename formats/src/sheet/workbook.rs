//! Reads an xlsx workbook cell by cell, since a sheet's stated size may be anything.

use std::{cell::Cell, collections::BTreeMap, ops::Range};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{
    Budget, FileFault, MOST_COLUMNS, MOST_ROWS, MOST_TABS, Row, Sheet, archive::MeteredArchive,
    trimmed,
};

/// The most bytes of a tab's name. Excel allows 31 characters, and every row's report has a copy.
const LONGEST_NAME: usize = 400;
/// A spreadsheet keeps 15 digits, so a number of this size has lost some.
const LEAST_ROUNDED_NUMBER: f64 = 1e15;
/// The day numbers that are dates. Below them a cell holds only a time.
const DAY_NUMBERS: Range<f64> = 1.0..3e6;

type Workbook<'a> = Xlsx<MeteredArchive<'a>>;

pub(super) fn damaged<E>(_: E) -> FileFault {
    FileFault::DamagedWorkbook
}

pub(super) fn read(bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, FileFault> {
    let bytes_opened = Cell::new(0);
    let archive = MeteredArchive::measure(bytes, &mut budget.parts, &bytes_opened)?;
    let mut workbook = Xlsx::new(archive).map_err(damaged)?;
    let tabs = tabs_of(&workbook)?;
    // Opening a tab shows its size, so a workbook that is too large is refused before any cell is read.
    for tab in &tabs {
        workbook
            .worksheet_cells_reader(&tab.name)
            .map_err(damaged)?;
        budget.parts_opened.spend(bytes_opened.take())?;
    }

    let mut sheets = Vec::new();
    let mut rows_left = MOST_ROWS;
    for tab in tabs {
        let rows = read_rows(&mut workbook, &tab.name, rows_left, budget)?;
        rows_left -= rows.len();
        sheets.push(Sheet {
            name: Some(tab.name),
            is_hidden: tab.is_hidden,
            rows,
        });
    }
    Ok(sheets)
}

struct Tab {
    name: String,
    is_hidden: bool,
}

fn tabs_of(workbook: &Workbook) -> Result<Vec<Tab>, FileFault> {
    let mut tabs = Vec::new();
    for tab in workbook
        .sheets_metadata()
        .iter()
        .filter(|tab| tab.typ == SheetType::WorkSheet)
    {
        if tabs.len() == MOST_TABS {
            return Err(FileFault::TooManyTabs);
        }
        if tab.name.len() > LONGEST_NAME {
            return Err(FileFault::DamagedWorkbook);
        }
        tabs.push(Tab {
            name: tab.name.clone(),
            is_hidden: tab.visible != SheetVisible::Visible,
        });
    }
    Ok(tabs)
}

fn read_rows(
    workbook: &mut Workbook,
    tab: &str,
    most_rows: usize,
    budget: &mut Budget,
) -> Result<Vec<Row>, FileFault> {
    let mut cells = workbook.worksheet_cells_reader(tab).map_err(damaged)?;
    let mut rows = BTreeMap::<u32, Vec<String>>::new();
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let text = text_of(cell.get_value());
        budget.text.spend(text.len() as u64)?;
        let text = trimmed(&text);
        if text.is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        let number = row.saturating_add(1);
        let column = column as usize;
        if column >= MOST_COLUMNS {
            return Err(FileFault::TooManyColumns(number));
        }
        let row = rows.entry(number).or_default();
        row.resize(row.len().max(column + 1), String::new());
        row[column] = text.to_owned();
        if rows.len() > most_rows {
            return Err(FileFault::TooManyRows);
        }
    }
    Ok(rows
        .into_iter()
        .map(|(number, cells)| Row { number, cells })
        .collect())
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // A rounded number must not pass for a whole one.
        DataRef::Float(number) if number.abs() >= LEAST_ROUNDED_NUMBER => format!("{number:E}"),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::DateTime(date) if DAY_NUMBERS.contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::DateTime(time) => time.as_f64().to_string(),
    }
}
