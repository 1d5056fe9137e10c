//! Whether a column that is not read looks as if it changes play.

use domain::dice::Roll;

use super::{
    cell::{Cell, whole_number},
    chart,
    field::Field,
    guards::unguarded,
    header::Header,
    positions,
    spellings::{self, Title},
};
use crate::sheet::Row;

/// In bytes, of the part of a title that is looked at.
const LONGEST_TITLE: usize = 80;
/// Words for Fielding that are not enough to read a column by.
const FIELDING_WORDS: [&str; 5] = ["glove", "dfn", "defensive", "throwing", "rating"];

/// What the column looks like, in words. `None` if it is empty or of no use, as icons and sums of other columns are.
pub(super) fn resemblance(header: &Header, rows: &[Row], column: usize) -> Option<&'static str> {
    let cells: Vec<&str> = rows.iter().filter_map(|row| text_at(row, column)).collect();
    let title = header.titles.get(column).map_or("", String::as_str);
    let words = words(title);
    let is_summary = spellings::title(title) == Some(Title::Positions(None))
        && !cells.iter().any(|cell| cell.contains('+'));
    let is_icon = words.iter().any(|word| word.starts_with("icon"));
    // A stray separator pushes a row's last cell past the header, and is that row's own error.
    let is_overflow = column >= header.titles.len() && cells.len() * 2 <= rows.len();
    if cells.is_empty() || is_summary || is_icon || is_overflow {
        return None;
    }
    let by_title = || {
        let pairs = words.windows(2).map(<[String]>::concat);
        let parts = [title.to_owned()]
            .into_iter()
            .chain(pairs)
            .chain(words.iter().cloned());
        parts.enumerate().find_map(|(index, part)| {
            // A letter such as `S`, or a word such as `of`, says something only if it is the whole title.
            let is_telling = index == 0 || (part.len() > 1 && part != "of" && part != "if");
            is_telling.then(|| by_word(header, &part, &cells))?
        })
    };
    by_title()
        .or_else(|| by_cells(&cells))
        .or_else(|| completes_the_counts(header, rows, column).then_some("a result of the chart"))
}

fn text_at(row: &Row, column: usize) -> Option<&str> {
    let text = unguarded(row.cells.get(column)?);
    (!Cell { column, text }.says_none()).then_some(text)
}

/// Splits at punctuation, at a capital after a small letter, and at a number after a letter.
fn words(title: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in title.chars().take(LONGEST_TITLE) {
        let starts_a_word = (previous.is_lowercase() && c.is_uppercase())
            || (previous.is_alphabetic() && c.is_numeric());
        if starts_a_word {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() || c == '+' {
            c
        } else {
            ' '
        });
        previous = c;
    }
    spaced
        .to_lowercase()
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}

fn by_word(header: &Header, word: &str, cells: &[&str]) -> Option<&'static str> {
    use Field::*;

    let has_numbers = cells
        .iter()
        .any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
    if FIELDING_WORDS.contains(&word) {
        return has_numbers.then_some("Fielding or another rating");
    }
    match spellings::title(word)? {
        Title::Positions(_) => cells
            .iter()
            .any(|cell| cell.contains(char::is_alphabetic))
            .then_some("positions"),
        Title::Ratings(_) | Title::PositionName(_) | Title::Plain(Arm | FieldingAt(_)) => {
            has_numbers.then_some("Fielding")
        }
        Title::Plain(field) | Title::Fallback(field) => match field {
            // Beside the result's own column, it is a figure worked out from it.
            Faces(_) if header.has(field) || header.has(Chart) => None,
            Faces(_) => has_numbers.then_some("a result of the chart"),
            Points => has_numbers.then_some("points"),
            OnBase | Control | OnBaseOrControl | Ip | SpeedOrIp => {
                has_numbers.then_some("a rating")
            }
            Speed => Some("a rating"),
            Role if !header.has(Role) => Some("a pitcher's role"),
            _ => None,
        },
    }
}

fn by_cells(cells: &[&str]) -> Option<&'static str> {
    let is_number = |cell: &&str| whole_number::<u8>(cell).is_some();
    let is_rating = |cell: &&str| cell.strip_prefix('+').is_some_and(|rest| is_number(&rest));
    let is_range = |cell: &&str| chart::is_plain_range(cell);
    let is_position = |cell: &&str| positions::is_one(cell) || super::ratings::is_role(cell);
    // `C` may be a rarity or a Speed, `SS` a set, and `P` a promotion.
    let is_telling = |cell: &&str| !["C", "SS", "P"].contains(cell);
    let are_all = |is: &dyn Fn(&&str) -> bool| {
        cells.iter().any(is) && cells.iter().all(|cell| is(cell) || is_number(cell))
    };
    if are_all(&is_range) {
        Some("a result of the chart")
    } else if are_all(&is_rating) {
        Some("Fielding")
    } else if cells.iter().all(is_position) && cells.iter().any(is_telling) {
        Some("positions")
    } else {
        None
    }
}

/// Whether most of the rows that have a count in this column need it to reach 20 faces.
fn completes_the_counts(header: &Header, rows: &[Row], column: usize) -> bool {
    let count = |row, column| {
        text_at(row, column)
            .and_then(whole_number::<u8>)
            .map(usize::from)
    };
    let mut filled = 0;
    let mut completed = 0;
    for row in rows {
        let Some(own) = count(row, column).filter(|&own| own > 0) else {
            continue;
        };
        let results = header
            .columns()
            .filter(|(_, field)| matches!(field, Field::Faces(_)));
        let counted: usize = results.filter_map(|(column, _)| count(row, column)).sum();
        filled += 1;
        completed += usize::from(counted > 0 && counted + own == Roll::FACES);
    }
    completed * 2 > filled
}
