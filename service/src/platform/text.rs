//! Checks the text that users send, and words the text that they are shown.

use formats::{sheet::File, text::LONGEST_NAME};

use crate::{Code, UserError};

const LONGEST_FILE_NAME: usize = 500;
const LONGEST_REASON: usize = 500;

/// Checks and trims the name of a team, a deck or the like.
pub(crate) fn name(field: &str, text: &str) -> Result<String, UserError> {
    let name = text.trim();
    if name.is_empty() {
        return Err(Code::InvalidInput.at(field, "A name cannot be blank."));
    }
    plain(field, name, LONGEST_NAME).map(str::to_owned)
}

/// Checks and trims what a user has typed to find a name.
pub(crate) fn part_of_name<'a>(field: &str, text: &'a str) -> Result<&'a str, UserError> {
    plain(field, text.trim(), LONGEST_NAME)
}

/// Checks and trims the input's `reason`.
pub(crate) fn reason(text: &str) -> Result<String, UserError> {
    match plain("reason", text.trim(), LONGEST_REASON)? {
        "" => Err(Code::InvalidInput.at("reason", "Give a reason, for the log.")),
        reason => Ok(reason.into()),
    }
}

/// Checks and trims one line of at most `longest` characters, which must not be blank.
pub(crate) fn line<'a>(field: &str, text: &'a str, longest: usize) -> Result<&'a str, UserError> {
    match plain(field, text.trim(), longest)? {
        "" => Err(Code::InvalidInput.at(field, "This cannot be blank.")),
        line => Ok(line),
    }
}

/// Checks and trims text that may have line breaks.
pub(crate) fn paragraphs(field: &str, text: &str, longest: usize) -> Result<String, UserError> {
    let lines: Vec<_> = text.trim().lines().collect();
    plain(field, &lines.join(" "), longest)?;
    Ok(lines.join("\n"))
}

/// Checks that an import has files, and that their names are plain.
pub(crate) fn file_names(files: &[File]) -> Result<(), UserError> {
    if files.is_empty() {
        return Err(Code::InvalidInput.at("files", "Give at least one file."));
    }
    for file in files {
        plain("files", &file.name, LONGEST_FILE_NAME)?;
    }
    Ok(())
}

/// Checks that the text is one line of at most `longest` characters.
pub(crate) fn plain<'a>(field: &str, text: &'a str, longest: usize) -> Result<&'a str, UserError> {
    if text.chars().nth(longest).is_some() {
        Err(Code::InvalidInput.at(field, format!("Use at most {longest} characters.")))
    } else if text.contains(formats::text::is_unprintable) {
        Err(Code::InvalidInput.at(field, "Control characters are not allowed."))
    } else {
        Ok(text)
    }
}

/// The form in which names are searched and sorted: without case or accents.
pub(crate) fn searchable(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

/// A `LIKE` pattern for text that contains `part`, which is taken literally.
pub(crate) fn containing(part: &str) -> String {
    let escaped = part
        .replace('\\', r"\\")
        .replace('%', r"\%")
        .replace('_', r"\_");
    format!("%{escaped}%")
}

/// Writes an amount with its noun, such as "1 coin" or "5 coins".
pub(crate) fn counted(amount: impl Into<i64>, noun: &str) -> String {
    match amount.into() {
        1 => format!("1 {noun}"),
        amount => format!("{amount} {noun}s"),
    }
}

/// Joins names as "A, B and C". A long list ends in "and 4 more", so that a message stays short.
pub(crate) fn few_names(names: &[impl AsRef<str>]) -> String {
    const MOST_NAMED: usize = 5;
    let mut items: Vec<_> = names
        .iter()
        .take(MOST_NAMED)
        .map(|name| name.as_ref().to_owned())
        .collect();
    if names.len() > MOST_NAMED {
        items.push(format!("{} more", names.len() - MOST_NAMED));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    }
}

/// Cuts text that is over `longest` characters, and ends it with an ellipsis.
pub(crate) fn shortened(text: &str, longest: usize) -> String {
    if text.chars().nth(longest).is_none() {
        return text.into();
    }
    let kept = text.chars().take(longest.saturating_sub(1));
    kept.chain(['…']).collect()
}
