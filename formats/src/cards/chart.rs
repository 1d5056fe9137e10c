//! A chart from its columns: ranges of faces, or counts of them.

use domain::card::{Chart, ChartError, ChartRange, Outcome};

use super::{
    Wrong,
    cell::{Cell, whole_number},
    counts,
};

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

#[derive(Clone, Copy)]
pub(super) enum Written {
    /// A count, or among ranges, one face.
    Number(u8),
    Range(u8, Option<u8>),
}

/// A row of nothing but numbers is counts, laid out in the order of the columns: as single faces they could not reach 20.
pub(super) fn read(cells: &[(Outcome, Cell)]) -> Result<Chart, Wrong> {
    let mut parts = Vec::new();
    for (outcome, cell) in cells.iter().filter(|(_, cell)| !cell.says_none()) {
        match written(cell.text).ok_or_else(|| {
            cell.is_not("a range of faces such as `4-6`, `7` or `21+`, or a count of faces")
        })? {
            Written::Number(0) => {}
            part => parts.push((*outcome, cell.column, part)),
        }
    }
    let mut in_die_order: Vec<_> = parts
        .iter()
        .map(|&(outcome, _, part)| (outcome, part))
        .collect();
    // Outs are the low faces, so columns that have them elsewhere are not in the order of the die.
    if !cells.is_sorted_by_key(|(outcome, _)| !outcome.is_out()) {
        in_die_order.sort_by_key(|(outcome, _)| *outcome);
    }
    let wrong = |message| Wrong {
        column: cells.first().map(|(_, cell)| cell.column),
        message,
    };
    if let Some(ranges) = counts::ranges(&in_die_order) {
        return Chart::new(ranges).map_err(|error| wrong(sentence(&error)));
    }
    let count = |(_, part): &(Outcome, Written)| match *part {
        Written::Number(count) => Some(usize::from(count)),
        Written::Range(..) => None,
    };
    if let Some(faces) = in_die_order.iter().map(count).sum::<Option<usize>>() {
        return Err(wrong(format!(
            "The chart's counts add up to {faces} faces, not 20."
        )));
    }
    let range = |&(outcome, _, part): &(Outcome, usize, Written)| match part {
        Written::Number(face) => ChartRange {
            outcome,
            from: face,
            to: Some(face),
        },
        Written::Range(from, to) => ChartRange { outcome, from, to },
    };
    Chart::new(parts.iter().map(range).collect()).map_err(|error| {
        // The range that a gap follows, or that runs into another.
        let face = if let ChartError::Gap(face) | ChartError::Overlap(face) = error {
            face
        } else {
            1
        };
        let nearest = parts
            .iter()
            .filter(|part| range(part).from <= face)
            .max_by_key(|part| range(part).from);
        Wrong {
            column: nearest.or(parts.first()).map(|part| part.1),
            message: sentence(&error),
        }
    })
}

pub(super) fn sentence(error: &ChartError) -> String {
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
    has_few_digits && !is_like_a_date && matches!(written(cell), Some(Written::Range(..)))
}

fn written(cell: &str) -> Option<Written> {
    let text = deunicode::deunicode(Some(cell).filter(|cell| cell.len() < 40)?).to_lowercase();
    let text = text.replace("--", "-").replace(" to ", "-");
    let face = |text: &str| whole_number(text.trim()).filter(|&face| face >= 1);
    let (from, to) = if let Some(number) = whole_number(&text) {
        return Some(Written::Number(number));
    } else if let Some(from) = text.strip_suffix('+') {
        (face(from)?, None)
    } else if let Some(only) = text.strip_suffix('-').and_then(face) {
        (only, Some(only))
    } else if let Some((from, to)) = text
        .split_once('-')
        .and_then(|(from, to)| face(from).zip(face(to)))
    {
        (from, Some(Some(to).filter(|&to| to >= from)?))
    } else {
        date(&text).map(|[month, day]| (month.min(day), Some(month.max(day))))?
    };
    Some(Written::Range(from, to))
}

/// The month and the day of a range that a spreadsheet took for a date. A range runs upwards, so it does not
/// matter which is which, and a wrong reading would leave the chart with a gap or an overlap.
fn date(text: &str) -> Option<[u8; 2]> {
    let date = [" 00:00", " 0:00", "t00:00", " 12:00:00 am"]
        .iter()
        .find_map(|time| text.split_once(time))
        .map_or(text, |(date, _)| date);
    let parts = date
        .split(['-', '/', '.', ',', ' '])
        .filter(|part| !part.is_empty());
    let (numbers, words): (Vec<_>, Vec<_>) =
        parts.partition(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let is_named =
        |word: &str, starts: &str| starts.split(' ').any(|start| word.starts_with(start));
    let day = |text: &str| text.parse().ok().filter(|day| (1..=31).contains(day));
    let [a, b] = match (words.as_slice(), numbers.as_slice()) {
        ([month], [number] | [number, _]) => [
            (1..)
                .zip(MONTHS)
                .find(|(_, starts)| is_named(month, starts))?
                .0,
            day(number)?,
        ],
        ([], [year, a, b]) if year.len() == 4 => [day(a)?, day(b)?],
        ([], [a, b, year]) if matches!(year.len(), 2 | 4) => [day(a)?, day(b)?],
        ([], [a, b]) if date.contains('/') => [day(a)?, day(b)?],
        _ => return None,
    };
    (a.min(b) <= 12).then_some([a, b])
}
