//! Reads one cell of a table, and says what is wrong with it.

use std::str::FromStr;

use super::{Place, Problem, column_name};
use crate::text::{composed, has_only_digits, quoted};

/// What is wrong with a row.
pub(crate) struct RowError {
    pub column: Option<usize>,
    pub message: String,
}

impl RowError {
    /// Places the error in the row at `row`, of a table whose columns have these titles.
    pub fn into_problem(self, row: &Place, titles: &[String]) -> Problem {
        let column = self.column.map(|index| column_name(titles, index));
        Problem {
            place: Place {
                column,
                ..row.clone()
            },
            message: self.message,
        }
    }
}

/// A cell's text, and the index of its column.
#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    pub column: usize,
    pub text: &'a str,
}

impl Cell<'_> {
    /// Whether the cell is empty, or holds only dashes or a word for nothing.
    pub fn says_none(self) -> bool {
        let is_dash = |c| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}');
        self.text.chars().all(is_dash)
            || self.text.eq_ignore_ascii_case("n/a")
            || self.text.eq_ignore_ascii_case("none")
    }

    /// Makes an error whose sentence starts with the cell's text, and goes on with `fault`.
    pub fn error(self, fault: &str) -> RowError {
        RowError {
            column: Some(self.column),
            message: format!("{} {fault}.", quoted(self.text)),
        }
    }

    /// Makes an error that says what the cell should have held.
    pub fn is_not(self, expected: &str) -> RowError {
        self.error(&format!("is not {expected}"))
    }

    pub fn number<N: FromStr>(self, expected: &str) -> Result<N, RowError> {
        whole_number(self.text.trim_start_matches('+')).ok_or_else(|| self.is_not(expected))
    }

    /// Gives the text with single spaces between its words.
    pub fn words(self) -> String {
        composed(&self.text.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// Reads digits, perhaps with `.0` or `,00` after them, or a number such as `2.3E+02`.
///
/// `1.000` may be one or a thousand, so it is neither.
pub(crate) fn whole_number<N: FromStr>(text: &str) -> Option<N> {
    if text.contains(['e', 'E']) {
        let number = text.parse::<f64>().ok().filter(|&number| number >= 0.0)?;
        return number.to_string().parse().ok();
    }
    let digits = [".0", ",0", ".00", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text);
    if !has_only_digits(digits) {
        return None;
    }
    digits.parse().ok()
}

/// Whether this is what R, pandas or a database writes for an empty cell. `Na` and `Null` are surnames.
pub(crate) fn means_empty(text: &str) -> bool {
    matches!(
        text,
        "NA" | "<NA>" | "NULL" | "null" | "NaN" | "nan" | "\\N"
    )
}

/// Reads a number that is always whole, so that a mark before three digits can only be between thousands.
pub(crate) fn grouped_number<N: FromStr>(text: &str) -> Option<N> {
    let text = text.trim_start_matches('+');
    let text = text
        .strip_suffix(".00")
        .or(text.strip_suffix(",00"))
        .unwrap_or(text);
    let groups: Vec<_> = text
        .split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}'])
        .collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if is_grouped {
        whole_number(&groups.concat())
    } else {
        whole_number(text)
    }
}
