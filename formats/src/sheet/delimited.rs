//! Reads CSV, TSV and other text with a separator between its cells.

use csv::StringRecord;

use super::{FileFault, MOST_COLUMNS, MOST_ROWS, Row, trimmed};
use crate::text;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A cell that runs over a line's end and holds so many separators has swallowed a row.
const SEPARATORS_IN_A_ROW: usize = 8;

pub(super) fn read(
    bytes: &[u8],
    is_header: impl Fn(&[String]) -> bool,
) -> Result<Vec<Row>, FileFault> {
    let text = text::decode(bytes)
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    if text.contains('\0') {
        return Err(FileFault::UnknownFormat);
    }
    let separator = guess_separator(&text, is_header);
    let rows: Vec<_> = rows(&text, separator)
        .take(MOST_ROWS + 1)
        .collect::<Result<_, _>>()?;
    if rows.len() > MOST_ROWS {
        return Err(FileFault::TooManyRows);
    }
    Ok(rows)
}

/// Picks the first separator under which a row is a header, or else the one that splits the most rows.
fn guess_separator(text: &str, is_header: impl Fn(&[String]) -> bool) -> u8 {
    let split_rows = |separator| {
        rows(text, separator)
            .take(MOST_ROWS)
            .flatten()
            .filter(|row| row.cells.len() > 1)
    };
    for separator in SEPARATORS {
        if split_rows(separator).any(|row| is_header(&row.cells)) {
            return separator;
        }
    }
    // A table with an unknown header is still shown, so that a person can say what it holds.
    // The list is reversed because `max_by_key` takes the last of equals.
    SEPARATORS
        .into_iter()
        .rev()
        .max_by_key(|&separator| split_rows(separator).count())
        .unwrap_or(b',')
}

/// Lists the rows that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, FileFault>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut number = 0;
    // Valid text in memory gives the reader nothing to fail on.
    reader.into_records().flatten().filter_map(move |record| {
        number += 1 + empty_lines_before(&record, text);
        to_row(&record, number, separator).transpose()
    })
}

/// The reader passes over empty lines, which a spreadsheet counts as rows.
fn empty_lines_before(record: &StringRecord, text: &str) -> u32 {
    let start = record.position().map_or(0, csv::Position::byte) as usize;
    let rest = &text.as_bytes()[start..];
    rest.iter().take_while(|&&byte| byte == b'\n').count() as u32
}

/// Gives `None` for a record whose cells are all empty.
fn to_row(record: &StringRecord, number: u32, separator: u8) -> Result<Option<Row>, FileFault> {
    let Some(last) = (0..record.len()).rfind(|&index| !trimmed(&record[index]).is_empty()) else {
        return Ok(None);
    };
    if record
        .iter()
        .any(|cell| has_swallowed_a_row(cell, separator))
    {
        return Err(FileFault::OpenQuote(number));
    }
    if last >= MOST_COLUMNS {
        return Err(FileFault::TooManyColumns(number));
    }
    let cells = record
        .iter()
        .take(last + 1)
        .map(|cell| unwrapped(cell).to_owned())
        .collect();
    Ok(Some(Row { number, cells }))
}

fn has_swallowed_a_row(cell: &str, separator: u8) -> bool {
    let mut later_lines = cell.split('\n').skip(1);
    later_lines.any(|line| line.matches(char::from(separator)).count() >= SEPARATORS_IN_A_ROW)
}

/// Removes what was put around a cell to keep it text: `="1-3"`, or an apostrophe.
///
/// It also removes the quotation marks that the reader leaves on a cell that follows a space.
fn unwrapped(cell: &str) -> &str {
    let quoted = ["=\"", " \""]
        .into_iter()
        .find_map(|start| cell.trim_end().strip_prefix(start)?.strip_suffix('"'));
    text::unescape_formula(trimmed(quoted.unwrap_or(cell)))
}
