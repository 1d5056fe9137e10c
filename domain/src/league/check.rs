//! Reads a league's file, and says by line and key what is wrong with it.

use std::{fmt, ops::Range};

use toml::de::{DeTable, DeValue};

use super::{LeagueRules, bounds};

const LONGEST_FILE_KIB: usize = 64;

/// One thing that is wrong with a league's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The line, counted from 1. It is `None` if the file states neither the key nor its table.
    pub line: Option<u32>,
    /// The dotted key, such as `deck.max_cards`. It is empty where the file is not TOML.
    pub key: String,
    pub message: String,
}

/// The mistakes in a league's file, in the order of their lines.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
pub struct LeagueError(pub Vec<Mistake>);

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.key.as_str()) {
            (Some(line), "") => write!(f, "Line {line}: ")?,
            (Some(line), key) => write!(f, "Line {line}, `{key}`: ")?,
            (None, "") => {}
            (None, key) => write!(f, "`{key}`: ")?,
        }
        write!(f, "{}.", self.message)
    }
}

/// A dotted key of the file, and the bytes of its name and of its value.
struct Entry {
    key: String,
    name: Range<usize>,
    value: Range<usize>,
}

impl Entry {
    /// Whether this is `key`, or a table that it belongs to.
    fn holds_key(&self, key: &str) -> bool {
        key.strip_prefix(&self.key)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    fn holds_offset(&self, offset: usize) -> bool {
        self.name.contains(&offset) || self.value.contains(&offset)
    }
}

/// Every key of a file, with inner keys before their tables. A file that is not TOML gives what
/// could be read of it.
fn entries_of(source: &str) -> Vec<Entry> {
    let (table, _errors) = DeTable::parse_recoverable(source);
    entries_in(table.get_ref(), "")
}

fn entries_in(table: &DeTable, prefix: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (name, value) in table {
        let key = format!("{prefix}{}", name.get_ref());
        if let DeValue::Table(inner) = value.get_ref() {
            entries.extend(entries_in(inner, &format!("{key}.")));
        }
        entries.push(Entry {
            key,
            name: name.span(),
            value: value.span(),
        });
    }
    entries
}

/// The line that holds the byte at `offset`, counted from 1.
fn line_at(source: &str, offset: usize) -> u32 {
    let before = source.bytes().take(offset);
    let line_breaks = before.filter(|&byte| byte == b'\n').count();
    line_breaks as u32 + 1
}

/// The parser's message, without Rust's names for things.
fn in_plain_words(message: &str) -> String {
    const REPLACEMENTS: [(&str, &str); 8] = [
        ("field", "key"),
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected i8", "expected a whole number from -128 to 127"),
        ("expected u16", "expected a whole number from 0 to 65535"),
        ("expected u32", "expected a whole number"),
        ("expected usize", "expected a whole number"),
        ("expected a boolean", "expected `true` or `false`"),
        ("unknown variant", "unknown value"),
    ];
    let mut message = message.trim_end_matches('.').to_owned();
    for (jargon, plain) in REPLACEMENTS {
        message = message.replace(jargon, plain);
    }
    message
}

impl Mistake {
    /// A mistake in `key`, at the line of `source` that states it, or else its nearest table.
    pub fn at(source: &str, key: &str, message: impl Into<String>) -> Self {
        let entry = entries_of(source)
            .into_iter()
            .find(|entry| entry.holds_key(key));
        Self {
            line: entry.map(|entry| line_at(source, entry.name.start)),
            key: key.into(),
            message: message.into(),
        }
    }

    fn in_whole_file(message: String) -> Self {
        Self {
            line: None,
            key: String::new(),
            message,
        }
    }

    fn from_parser(source: &str, error: &toml::de::Error) -> Self {
        let message = in_plain_words(error.message());
        // The parser blames a missing key on the start of the file, which is no place to show.
        let Some(span) = error.span().filter(|span| span.end > 0) else {
            return Self::in_whole_file(message);
        };
        let entry = entries_of(source)
            .into_iter()
            .find(|entry| entry.holds_offset(span.start));
        Self {
            line: Some(line_at(source, span.start)),
            key: entry.map(|entry| entry.key).unwrap_or_default(),
            message,
        }
    }
}

impl LeagueRules {
    /// The one format of a league's file that this version reads.
    pub const FORMAT: u16 = 1;

    /// Reads a league's file.
    ///
    /// The error holds the first mistake of form, or else every setting that is out of bounds.
    pub fn parse(source: &str) -> Result<Self, LeagueError> {
        if source.len() > LONGEST_FILE_KIB * 1024 {
            let message = format!("A league's file is at most {LONGEST_FILE_KIB} KiB");
            return Err(LeagueError(vec![Mistake::in_whole_file(message)]));
        }
        let mut rules: Self = toml::from_str(source)
            .map_err(|error| LeagueError(vec![Mistake::from_parser(source, &error)]))?;
        rules.turn_off_collecting_in_a_franchise();
        let mut mistakes: Vec<_> = bounds::breaches(&rules)
            .into_iter()
            .map(|breach| Mistake::at(source, breach.key, &breach.message))
            .collect();
        mistakes.sort_by_key(|mistake| mistake.line);
        if mistakes.is_empty() {
            Ok(rules)
        } else {
            Err(LeagueError(mistakes))
        }
    }
}
