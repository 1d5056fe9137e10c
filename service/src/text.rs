//! Checks on the text that users send.

use formats::{sheet::File, text::LONGEST_NAME};

use crate::{Code, UserError};

const LONGEST_FILE_NAME: usize = 500;
const LONGEST_REASON: usize = 500;

/// A team's or a deck's name, trimmed.
pub(crate) fn name(field: &str, text: &str) -> Result<String, UserError> {
    let name = text.trim();
    if name.is_empty() {
        return Err(Code::InvalidInput.at(field, "A name cannot be blank."));
    }
    plain(field, name, LONGEST_NAME).map(str::to_owned)
}

/// The input's `reason`, trimmed.
pub(crate) fn reason(text: &str) -> Result<String, UserError> {
    match plain("reason", text.trim(), LONGEST_REASON)? {
        "" => Err(Code::InvalidInput.at("reason", "Give a reason, for the log.")),
        reason => Ok(reason.into()),
    }
}

/// The files of an import.
pub(crate) fn file_names(files: &[File]) -> Result<(), UserError> {
    if files.is_empty() {
        return Err(Code::InvalidInput.at("files", "Give at least one file."));
    }
    files.iter().try_for_each(|file| plain("files", &file.name, LONGEST_FILE_NAME).map(drop))
}

/// One line of at most `longest` characters.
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
    format!("%{}%", part.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_"))
}
