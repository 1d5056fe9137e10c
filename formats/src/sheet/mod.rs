//! Reads a spreadsheet as rows of text, however it was saved.

mod archive;
mod budget;
pub(crate) mod cell;
mod delimited;
mod place;
mod workbook;

pub(crate) use budget::Budget;
pub use place::{File, Place, Problem};

/// The most bytes of one file.
pub const MOST_BYTES: usize = 8 << 20;
/// The most that all the workbooks of an import unpack to. It counts their parts, and again their cells' text.
pub const MOST_BYTES_UNPACKED: usize = 64 << 20;
pub const MOST_ROWS: usize = 20_000;
pub const MOST_COLUMNS: usize = 100;
/// The most tabs of one workbook.
pub const MOST_TABS: usize = 50;

/// The first bytes of a zip archive, which an xlsx workbook is.
const ZIP: &[u8] = b"PK\x03\x04";

/// A text file, or one tab of a workbook.
pub struct Sheet {
    /// The tab's name. A text file has none.
    pub name: Option<String>,
    pub is_hidden: bool,
    /// The rows that are not empty.
    pub rows: Vec<Row>,
}

/// One row of a sheet.
pub struct Row {
    /// The number that a spreadsheet shows, from 1.
    pub number: u32,
    /// The cells, trimmed and without the empty ones at the end. A date is `YYYY-MM-DD`.
    pub cells: Vec<String>,
}

impl Row {
    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
    }

    pub(crate) fn first_filled(&self) -> &str {
        self.filled().next().unwrap_or_default()
    }
}

/// Why a whole file cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileFault {
    #[error("The file is over the limit of {} MiB.", MOST_BYTES >> 20)]
    TooLarge,
    #[error(
        "The workbook unpacks to over the limit of {} MiB, which counts every tab of every file. Save the tabs that you need as CSV.",
        MOST_BYTES_UNPACKED >> 20
    )]
    UnpacksTooLarge,
    #[error("The file has over the limit of {MOST_ROWS} rows.")]
    TooManyRows,
    #[error("Row {0} has over the limit of {MOST_COLUMNS} columns.")]
    TooManyColumns(u32),
    #[error("A quotation mark in row {0} is not closed, and swallows the rows after it.")]
    OpenQuote(u32),
    #[error(
        "This is not CSV, TSV or xlsx. Save it as one of those, with no password; text as UTF-8."
    )]
    UnknownFormat,
    #[error("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.")]
    DamagedWorkbook,
    #[error("The workbook has more than {MOST_TABS} tabs. Delete those that you do not need.")]
    TooManyTabs,
}

impl FileFault {
    /// Gives the row at fault, if it is one row.
    pub fn row(&self) -> Option<u32> {
        match *self {
            Self::TooManyColumns(row) | Self::OpenQuote(row) => Some(row),
            _ => None,
        }
    }
}

/// Reads a file, whose kind is told from its bytes.
///
/// The separator of a text file is the one under which a row `is_header`.
pub fn read(bytes: &[u8], is_header: impl Fn(&[String]) -> bool) -> Result<Vec<Sheet>, FileFault> {
    read_within(&mut Budget::default(), bytes, is_header)
}

/// Reads one of several files, which share the budget.
pub(crate) fn read_within(
    budget: &mut Budget,
    bytes: &[u8],
    is_header: impl Fn(&[String]) -> bool,
) -> Result<Vec<Sheet>, FileFault> {
    if bytes.len() > MOST_BYTES {
        Err(FileFault::TooLarge)
    } else if bytes.starts_with(ZIP) {
        workbook::read(bytes, budget)
    } else {
        Ok(vec![Sheet {
            name: None,
            is_hidden: false,
            rows: delimited::read(bytes, is_header)?,
        }])
    }
}

/// Gives a note if the file was read as Windows-1252. Nothing in it says so, so its accents are worth a look.
pub(crate) fn encoding_note(bytes: &[u8], file: &Place) -> Option<String> {
    let is_windows_1252 = !bytes.starts_with(ZIP)
        && str::from_utf8(bytes).is_err()
        && encoding_rs::Encoding::for_bom(bytes).is_none();
    if !is_windows_1252 {
        return None;
    }
    Some(format!(
        "{file}: the text is not UTF-8, and was read as Windows-1252. \
         If accents look wrong, save it as CSV UTF-8."
    ))
}

/// Names a column as a spreadsheet does: `A` for 0, and `AA` for 26.
pub fn column_letters(index: usize) -> String {
    let mut letters = if index < 26 {
        String::new()
    } else {
        column_letters(index / 26 - 1)
    };
    letters.push(char::from(b'A' + (index % 26) as u8));
    letters
}

/// Names a column by its letters, and its title if it has one.
pub(crate) fn column_name(titles: &[String], index: usize) -> String {
    let letters = column_letters(index);
    match titles.get(index).filter(|title| !title.is_empty()) {
        Some(title) => format!(
            "{letters} ({})",
            crate::text::quoted(title).trim_matches('`')
        ),
        None => letters,
    }
}

/// Pasted text brings spaces that cannot be seen.
fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}')
    })
}
