//! Reads text as other programs save it, and writes it as they must be given it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// What makes a spreadsheet run a cell as a formula.
const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Decodes UTF-8, or what a byte order mark names, or else the Windows-1252 of older files and of Excel.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match str::from_utf8(bytes) {
        Ok(_) => encoding_rs::UTF_8,
        Err(_) => encoding_rs::WINDOWS_1252,
    };
    let (text, ..) = encoding.decode(bytes);
    text
}

/// Joins letters with their accents, since a Mac may write `ñ` as two characters.
pub(crate) fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Whether a character is refused in a name. Postgres cannot store a NUL, and a direction override would garble the text around it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Puts text in lower-case ASCII, with a hyphen between words.
pub fn slug(text: &str) -> String {
    let plain = deunicode::deunicode(text)
        .to_lowercase()
        .replace(['\'', '.'], "");
    let words = plain
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// Whether any word of the text is among `words`, which are in lower case with spaces between them.
pub(crate) fn has_any_word(text: &str, words: &str) -> bool {
    slug(text)
        .split('-')
        .any(|own| words.split(' ').any(|word| word == own))
}

/// Whether the text has nothing but ASCII digits. That holds for an empty text too.
pub(crate) fn has_only_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Gives a file's name without its folder, its ending, and what a second download or a copy adds, as in `hitters (1).csv`.
pub fn file_stem(name: &str) -> &str {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_count = |count: &str| (1..=2).contains(&count.len()) && count.parse::<u8>().is_ok();
    let counted = stem
        .strip_suffix(')')
        .and_then(|stem| stem.rsplit_once('('));
    let stem = match counted {
        Some((before, count)) if is_count(count) => before.trim(),
        _ => stem.trim(),
    };
    let stem = stem.strip_prefix("Copy of ").unwrap_or(stem);
    stem.strip_suffix(" - Copy")
        .or(stem.strip_suffix(" copy"))
        .unwrap_or(stem)
}

fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' '])
        .starts_with(FORMULA_SIGNS)
        && !is_negative_decimal(text)
}

/// A spreadsheet reads such as `-0.25` as the number that it is.
fn is_negative_decimal(text: &str) -> bool {
    let parts = text
        .strip_prefix('-')
        .and_then(|number| number.split_once('.'));
    parts.is_some_and(|(whole, fraction)| {
        !whole.is_empty() && has_only_digits(whole) && has_only_digits(fraction)
    })
}

/// Puts an apostrophe before a CSV cell that a spreadsheet would run as a formula.
pub(crate) fn escape_formula(text: &str) -> Cow<'_, str> {
    if looks_like_a_formula(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Undoes [`escape_formula`].
pub(crate) fn unescape_formula(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| looks_like_a_formula(rest))
        .unwrap_or(text)
}

/// Writes one line of CSV, with every cell quoted that a spreadsheet in any locale would split.
pub(crate) fn csv_line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    let cells = cells
        .into_iter()
        .map(|cell| escape_formula(cell.as_ref()).into_owned());
    let no_failure = "writing to memory does not fail";
    writer.write_record(cells).expect(no_failure);
    writer.into_inner().expect(no_failure)
}

/// Quotes enough of a user's text to recognise it in a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text
        .chars()
        .take(LONGEST)
        .map(|c| if is_unprintable(c) { '\u{fffd}' } else { c })
        .collect();
    let is_cut = text.chars().nth(LONGEST).is_some();
    let ellipsis = if is_cut { "..." } else { "" };
    format!("`{start}{ellipsis}`")
}

/// Whether this is the id of a Discord user.
pub fn is_snowflake(text: &str) -> bool {
    (17..=20).contains(&text.len()) && has_only_digits(text)
}

/// The most characters in the name of a team, a deck or a player.
pub const LONGEST_NAME: usize = 60;

/// Whether the text may be the name of a team, a deck or a player.
pub fn is_name(text: &str) -> bool {
    (1..=LONGEST_NAME).contains(&text.chars().count()) && !text.contains(is_unprintable)
}
