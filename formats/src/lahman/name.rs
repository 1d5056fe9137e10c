//! Puts together the name that a player goes by.

use super::table::{LahmanError, Row};

/// `nameFirst` is the name that he played under, and `nameGiven` the one that he was born with.
/// Lahman's own table has no column of suffixes, but one may be added to it.
pub(super) fn usual(person: &Row) -> Result<String, LahmanError> {
    let first = with_initials_closed(person.text("nameFirst")?);
    let last = person.text("nameLast")?;
    let suffix = person
        .text("nameSuffix")
        .or_else(|_| person.text("name_suffix"))
        .unwrap_or("");
    let has_suffix = last.split(' ').next_back() == Some(suffix);
    let mut parts = vec![first.as_str(), last];
    if !has_suffix {
        parts.push(suffix);
    }
    parts.retain(|part| !part.is_empty());
    Ok(parts.join(" "))
}

/// The table's `J. T.` is written `J.T.` everywhere else.
fn with_initials_closed(first: &str) -> String {
    let is_initial = |word: &str| word.chars().count() == 2 && word.ends_with('.');
    if first.split(' ').all(is_initial) {
        first.replace(' ', "")
    } else {
        first.to_owned()
    }
}
