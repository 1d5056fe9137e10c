//! Removes what people and programs put around a cell to keep it text, or in it to say that it is empty.

use crate::sheet::cell::means_empty;

/// Apostrophes as keyboards and word processors type them.
const APOSTROPHES: [char; 5] = ['\'', '\u{2018}', '\u{2019}', '`', '\u{b4}'];
const QUOTATION_MARKS: [char; 3] = ['"', '\u{201c}', '\u{201d}'];

/// Strips the quotes from a number, a range or a word: `'1-3`, `="1-3"` and `"1-3"` are all `1-3`.
pub(super) fn unquoted(cell: &str) -> &str {
    let is_quote =
        |c: char| APOSTROPHES.contains(&c) || QUOTATION_MARKS.contains(&c) || c.is_whitespace();
    let text = cell
        .strip_prefix('=')
        .filter(|rest| rest.starts_with(is_quote))
        .unwrap_or(cell);
    let text = text.trim_matches(is_quote);
    if means_empty(text) { "" } else { text }
}

/// Strips the quotes from a name, but for its own apostrophes, such as those around a nickname.
pub(super) fn unquoted_name(cell: &str) -> &str {
    let in_formula = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    let text = in_formula.unwrap_or(cell);
    let closes_a_nickname = |rest: &str| {
        rest.split(' ')
            .rev()
            .skip(1)
            .any(|word| word.ends_with(APOSTROPHES))
    };
    let text = match text.strip_prefix(APOSTROPHES) {
        Some(rest) if !closes_a_nickname(rest) => rest.trim_end_matches(APOSTROPHES).trim(),
        _ => text,
    };
    if means_empty(text) { "" } else { text }
}
