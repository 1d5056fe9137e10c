//! Judges whether a column that is not read looks as if it changes play.

use domain::dice::Roll;

use super::{
    cell::{Cell, whole_number},
    chart,
    field::Field,
    header::Header,
    positions,
    quoting::unquoted,
    ratings::role_named,
    spellings::{self, Title},
};
use crate::sheet::Row;

/// Only this many characters of a title are looked at.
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
    by_title(header, title, &words, &cells)
        .or_else(|| by_cells(&cells))
        .or_else(|| completes_the_counts(header, rows, column).then_some("a result of the chart"))
}

/// Tries the whole title, then each two neighbouring words, then each word.
fn by_title(
    header: &Header,
    title: &str,
    words: &[String],
    cells: &[&str],
) -> Option<&'static str> {
    if let Some(resemblance) = by_word(header, title, cells) {
        return Some(resemblance);
    }
    let pairs = words.windows(2).map(|pair| pair.concat());
    pairs
        .chain(words.iter().cloned())
        // A letter such as `S`, or a word such as `of`, says something only if it is the whole title.
        .filter(|part| part.len() > 1 && part != "of" && part != "if")
        .find_map(|part| by_word(header, &part, cells))
}

fn text_at(row: &Row, column: usize) -> Option<&str> {
    let text = unquoted(row.cells.get(column)?);
    if (Cell { column, text }).says_none() {
        None
    } else {
        Some(text)
    }
}

/// Splits a title at punctuation, at a capital after a small letter, and at a number after a letter.
fn words(title: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in title.chars().take(LONGEST_TITLE) {
        let starts_a_word = (previous.is_lowercase() && c.is_uppercase())
            || (previous.is_alphabetic() && c.is_numeric());
        if starts_a_word {
            spaced.push(' ');
        }
        let is_kept = c.is_alphanumeric() || c == '+';
        spaced.push(if is_kept { c } else { ' ' });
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
    let is_rating = |cell: &str| cell.strip_prefix('+').is_some_and(is_number);
    let is_position = |cell: &&str| positions::is_position_list(cell) || role_named(cell).is_some();
    // `C` may be a rarity or a Speed, `SS` a set, and `P` a promotion.
    let is_telling = |cell: &&str| !["C", "SS", "P"].contains(cell);
    if are_all_besides_numbers(cells, chart::is_plain_range) {
        Some("a result of the chart")
    } else if are_all_besides_numbers(cells, is_rating) {
        Some("Fielding")
    } else if cells.iter().all(is_position) && cells.iter().any(is_telling) {
        Some("positions")
    } else {
        None
    }
}

/// Whether some cells have the shape, and all the others are bare numbers.
fn are_all_besides_numbers(cells: &[&str], has_shape: fn(&str) -> bool) -> bool {
    cells.iter().any(|cell| has_shape(cell))
        && cells.iter().all(|cell| has_shape(cell) || is_number(cell))
}

fn is_number(cell: &str) -> bool {
    whole_number::<u8>(cell).is_some()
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
        if counted > 0 && counted + own == Roll::FACES {
            completed += 1;
        }
    }
    completed * 2 > filled
}
