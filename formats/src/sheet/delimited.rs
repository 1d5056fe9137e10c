//! CSV, TSV and their kin.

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
    let has_header = |&separator: &u8| {
        let mut rows = rows(&text, separator).take(MOST_ROWS).flatten();
        rows.any(|row| row.cells.len() > 1 && is_header(&row.cells))
    };
    // A table with an unknown header is still shown, so that a person can say what it holds.
    let rows_split = |&separator: &u8| {
        rows(&text, separator)
            .take(MOST_ROWS)
            .flatten()
            .filter(|row| row.cells.len() > 1)
            .count()
    };
    let splits_most = || SEPARATORS.into_iter().rev().max_by_key(rows_split);
    let separator = SEPARATORS
        .into_iter()
        .find(has_header)
        .or_else(splits_most)
        .unwrap_or(b',');
    let rows: Vec<_> = rows(&text, separator)
        .take(MOST_ROWS + 1)
        .collect::<Result<_, _>>()?;
    if rows.len() > MOST_ROWS {
        Err(FileFault::TooManyRows)
    } else {
        Ok(rows)
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, FileFault>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut number = 0;
    // Valid text in memory gives the reader nothing to fail on.
    reader.into_records().flatten().filter_map(move |record| {
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let start = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..]
            .iter()
            .take_while(|&&byte| byte == b'\n')
            .count() as u32;
        let has_swallowed = |cell: &str| {
            cell.split('\n')
                .skip(1)
                .any(|line| line.matches(char::from(separator)).count() >= SEPARATORS_IN_A_ROW)
        };
        let last = record
            .iter()
            .enumerate()
            .filter(|(_, cell)| !trimmed(cell).is_empty())
            .last()?
            .0;
        Some(if record.iter().any(has_swallowed) {
            Err(FileFault::OpenQuote(number))
        } else if last >= MOST_COLUMNS {
            Err(FileFault::TooManyColumns(number))
        } else {
            Ok(Row {
                number,
                cells: record
                    .iter()
                    .take(last + 1)
                    .map(|cell| unwrapped(cell).to_owned())
                    .collect(),
            })
        })
    })
}

/// Without what was put around it to keep it text: `="1-3"`, or an apostrophe. The reader leaves the quotation marks
/// on a cell that follows a space.
fn unwrapped(cell: &str) -> &str {
    let quoted = ["=\"", " \""]
        .into_iter()
        .find_map(|start| cell.trim_end().strip_prefix(start)?.strip_suffix('"'));
    text::rearm(trimmed(quoted.unwrap_or(cell)))
}
