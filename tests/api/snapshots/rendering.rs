//! Turns a reply into text that is short, and the same in every run.

use crate::{stored::round_floats, support::Value};

/// A list or object that takes no more characters than this stays on one line.
const WIDEST_INLINE: usize = 150;
const HEX_DIGITS_IN_AN_ID: usize = 32;
const LOOPBACK: &str = "127.0.0.1:";

/// Writes indented JSON, in which each short list or object has a single line.
pub fn compact_json(value: &Value) -> String {
    let mut value = value.clone();
    round_floats(&mut value);
    value.sort_all_objects();
    indented(&value, "")
}

fn indented(value: &Value, indent: &str) -> String {
    let inline = value.to_string();
    // It is measured as it will be shown.
    if redact(&inline).len() <= WIDEST_INLINE {
        return inline;
    }
    let deeper = format!("{indent}  ");
    match value {
        Value::Array(items) => {
            let lines: Vec<_> = items
                .iter()
                .map(|item| format!("{deeper}{}", indented(item, &deeper)))
                .collect();
            format!("[\n{}\n{indent}]", lines.join(",\n"))
        }
        Value::Object(fields) => {
            let lines: Vec<_> = fields
                .iter()
                .map(|(key, field)| format!("{deeper}\"{key}\": {}", indented(field, &deeper)))
                .collect();
            format!("{{\n{}\n{indent}}}", lines.join(",\n"))
        }
        _ => inline,
    }
}

/// Replaces what differs from run to run: the digits of each id, and the server's port.
pub fn redact(text: &str) -> String {
    hide_ports(&number_ids(text))
}

/// Numbers the ids in the order in which they first appear, so that equal ids stay equal.
fn number_ids(text: &str) -> String {
    let is_separator = |letter: char| !letter.is_ascii_alphanumeric();
    let mut ids = Vec::new();
    let mut numbered = String::new();
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let is_id =
            word.len() == HEX_DIGITS_IN_AN_ID && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        if !is_id {
            numbered += piece;
            continue;
        }
        if !ids.contains(&word) {
            ids.push(word);
        }
        let number = 1 + ids.iter().position(|id| *id == word).unwrap();
        numbered += &piece.replace(word, &format!("[{number}]"));
    }
    numbered
}

fn hide_ports(text: &str) -> String {
    let mut pieces = text.split(LOOPBACK);
    let mut hidden = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        hidden += "[server]";
        hidden += piece.trim_start_matches(|letter: char| letter.is_ascii_digit());
    }
    hidden
}
