//! One cell of a table.

use std::str::FromStr;

use crate::text::{composed, quoted};

/// What is wrong with a row.
pub(crate) struct Wrong {
    pub column: Option<usize>,
    pub message: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    pub column: usize,
    pub text: &'a str,
}

impl Cell<'_> {
    pub fn says_none(self) -> bool {
        self.text
            .chars()
            .all(|c| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}'))
            || ["n/a", "none"]
                .iter()
                .any(|word| self.text.eq_ignore_ascii_case(word))
    }

    pub fn wrong(self, fault: &str) -> Wrong {
        Wrong {
            column: Some(self.column),
            message: format!("{} {fault}.", quoted(self.text)),
        }
    }

    pub fn is_not(self, expected: &str) -> Wrong {
        self.wrong(&format!("is not {expected}"))
    }

    pub fn number<N: FromStr>(self, expected: &str) -> Result<N, Wrong> {
        whole_number(self.text.trim_start_matches('+')).ok_or_else(|| self.is_not(expected))
    }

    /// With single spaces between its words.
    pub fn words(self) -> String {
        composed(&self.text.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// Digits, perhaps with `.0` or `,00` after them, or `2.3E+02`. `1.000` may be one or a thousand, so it is neither.
pub(crate) fn whole_number<N: FromStr>(text: &str) -> Option<N> {
    if text.contains(['e', 'E']) {
        return text
            .parse::<f64>()
            .ok()
            .filter(|number| *number >= 0.0)?
            .to_string()
            .parse()
            .ok();
    }
    let digits = [".0", ",0", ".00", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text);
    digits
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| digits.parse().ok())?
}

/// Whether this is what R, pandas or a database writes for an empty cell. `Na` and `Null` are surnames.
pub(crate) fn means_empty(text: &str) -> bool {
    matches!(
        text,
        "NA" | "<NA>" | "NULL" | "null" | "NaN" | "nan" | "\\N"
    )
}

/// For what is always whole, so that a mark before three digits can only be between thousands.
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
