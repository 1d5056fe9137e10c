//! Reads a chart from its columns, which hold ranges of faces or counts of them.

use domain::card::{Chart, ChartError, ChartRange, Outcome};

use super::{
    RowError,
    cell::{Cell, whole_number},
    counts,
};
use crate::text::has_only_digits;

/// How each month starts, in English, German, French, Spanish, Portuguese, Italian and Dutch.
const MONTHS: [&str; 12] = [
    "jan ene gen",
    "feb fev",
    "mar mrz mrt",
    "apr avr abr",
    "may mai mag mei",
    "jun juin giu",
    "jul juil lug",
    "aug aou ago",
    "sep set",
    "oct okt out ott",
    "nov",
    "dec dez dic",
];

/// A cell with this many bytes or more is not a part of a chart.
const LONGEST_CELL: usize = 40;

/// What the cell of one result says.
#[derive(Clone, Copy)]
pub(super) enum WrittenFaces {
    /// A count of faces, or one face if other cells are ranges.
    Number(u8),
    /// The first face and the last. A range such as `21+` has no last face.
    Range(u8, Option<u8>),
}

/// One result of a chart, and the column where it is written.
#[derive(Clone, Copy)]
pub(super) struct ChartPart {
    pub outcome: Outcome,
    pub faces: WrittenFaces,
    column: usize,
}

impl ChartPart {
    fn count(&self) -> Option<usize> {
        match self.faces {
            WrittenFaces::Number(count) => Some(usize::from(count)),
            WrittenFaces::Range(..) => None,
        }
    }

    /// Takes a bare number for one face.
    fn range(&self) -> ChartRange {
        let (from, to) = match self.faces {
            WrittenFaces::Number(face) => (face, Some(face)),
            WrittenFaces::Range(from, to) => (from, to),
        };
        ChartRange {
            outcome: self.outcome,
            from,
            to,
        }
    }
}

/// Reads a chart from the cells of its results, given from left to right.
///
/// A row of nothing but numbers is counts, since as single faces they could not reach 20.
pub(super) fn read(cells: &[(Outcome, Cell)]) -> Result<Chart, RowError> {
    let parts = parse_parts(cells)?;
    let mut in_die_order = parts.clone();
    // Outs are the low faces, so columns that have them elsewhere are not in the order of the die.
    if !cells.is_sorted_by_key(|(outcome, _)| !outcome.is_out()) {
        in_die_order.sort_by_key(|part| part.outcome);
    }
    let error_in_first_column = |message| RowError {
        column: cells.first().map(|(_, cell)| cell.column),
        message,
    };
    if let Some(ranges) = counts::ranges(&in_die_order) {
        return Chart::new(ranges).map_err(|error| error_in_first_column(error_message(&error)));
    }
    if let Some(faces) = parts.iter().map(ChartPart::count).sum::<Option<usize>>() {
        let message = format!("The chart's counts add up to {faces} faces, not 20.");
        return Err(error_in_first_column(message));
    }
    Chart::new(parts.iter().map(ChartPart::range).collect()).map_err(|error| RowError {
        column: column_at_fault(&parts, &error),
        message: error_message(&error),
    })
}

/// Leaves out the results that have no faces.
fn parse_parts(cells: &[(Outcome, Cell)]) -> Result<Vec<ChartPart>, RowError> {
    let mut parts = Vec::new();
    for &(outcome, cell) in cells.iter().filter(|(_, cell)| !cell.says_none()) {
        let faces = parse_faces(cell.text).ok_or_else(|| {
            cell.is_not("a range of faces such as `4-6`, `7` or `21+`, or a count of faces")
        })?;
        if !matches!(faces, WrittenFaces::Number(0)) {
            parts.push(ChartPart {
                outcome,
                faces,
                column: cell.column,
            });
        }
    }
    Ok(parts)
}

/// Finds the range that a gap follows, or that runs into another.
fn column_at_fault(parts: &[ChartPart], error: &ChartError) -> Option<usize> {
    let face = match *error {
        ChartError::Gap(face) | ChartError::Overlap(face) => face,
        _ => 1,
    };
    let nearest = parts
        .iter()
        .filter(|part| part.range().from <= face)
        .max_by_key(|part| part.range().from);
    nearest.or(parts.first()).map(|part| part.column)
}

pub(super) fn error_message(error: &ChartError) -> String {
    match error {
        ChartError::Gap(_) => format!("The chart has a gap: {error}."),
        ChartError::Overlap(_) => format!("The chart has an overlap: {error}."),
        ChartError::Unreadable(_) => {
            "This is not a chart such as `SO 1-3, GB 4, BB 5-9, 1B 10-20`.".into()
        }
        _ => format!("The chart is wrong: {error}."),
    }
}

/// Whether the cell is such as `4-6`, `7-` or `21+`. A date is not, since a column may really hold dates.
pub(super) fn is_plain_range(cell: &str) -> bool {
    let has_few_digits = cell.chars().filter(char::is_ascii_digit).count() <= 4;
    let is_like_a_date = cell.contains(|c: char| c.is_alphabetic() || c == '/');
    has_few_digits && !is_like_a_date && matches!(parse_faces(cell), Some(WrittenFaces::Range(..)))
}

fn parse_faces(cell: &str) -> Option<WrittenFaces> {
    if cell.len() >= LONGEST_CELL {
        return None;
    }
    let text = deunicode::deunicode(cell)
        .to_lowercase()
        .replace("--", "-")
        .replace(" to ", "-");
    let face = |text: &str| whole_number(text.trim()).filter(|&face| face >= 1);

    if let Some(number) = whole_number(&text) {
        return Some(WrittenFaces::Number(number));
    }
    if let Some(from) = text.strip_suffix('+') {
        return Some(WrittenFaces::Range(face(from)?, None));
    }
    if let Some(only) = text.strip_suffix('-').and_then(face) {
        return Some(WrittenFaces::Range(only, Some(only)));
    }
    if let Some((from, to)) = text.split_once('-')
        && let Some(from) = face(from)
        && let Some(to) = face(to)
    {
        return (from <= to).then_some(WrittenFaces::Range(from, Some(to)));
    }
    let [month, day] = month_and_day(&text)?;
    Some(WrittenFaces::Range(month.min(day), Some(month.max(day))))
}

/// Reads a range that a spreadsheet took for a date.
///
/// A range runs upwards, so it does not matter which number is the month. A wrong reading would
/// leave the chart with a gap or an overlap.
fn month_and_day(text: &str) -> Option<[u8; 2]> {
    let date = [" 00:00", " 0:00", "t00:00", " 12:00:00 am"]
        .iter()
        .find_map(|midnight| text.split_once(midnight))
        .map_or(text, |(date, _)| date);
    let (numbers, words): (Vec<_>, Vec<_>) = date
        .split(['-', '/', '.', ',', ' '])
        .filter(|part| !part.is_empty())
        .partition(|part| has_only_digits(part));
    let day = |text: &str| text.parse().ok().filter(|day| (1..=31).contains(day));
    let [a, b] = match (words.as_slice(), numbers.as_slice()) {
        ([month], [number] | [number, _]) => [month_number(month)?, day(number)?],
        ([], [year, a, b]) if year.len() == 4 => [day(a)?, day(b)?],
        ([], [a, b, year]) if matches!(year.len(), 2 | 4) => [day(a)?, day(b)?],
        ([], [a, b]) if date.contains('/') => [day(a)?, day(b)?],
        _ => return None,
    };
    (a.min(b) <= 12).then_some([a, b])
}

fn month_number(name: &str) -> Option<u8> {
    let index = MONTHS
        .iter()
        .position(|starts| starts.split(' ').any(|start| name.starts_with(start)))?;
    Some(index as u8 + 1)
}
