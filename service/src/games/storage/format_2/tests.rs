//! Holds format 2 to its golden files.
//!
//! Each line of one has some `bytes` in hex, and the `value` that they mean in format 1's JSON. Never edit or remove a
//! line. For a new variant, add a line with only a `value`: the test fills in its bytes, and fails that once.

use std::{fs, path::Path};

use serde_json::{Value, json};

use super::*;

/// Checks that each line's bytes read as its value, and that the value is written so that it reads back.
///
/// Gives each line's bytes, with those that are written for it today.
fn check_golden<T: Clone + PartialEq + std::fmt::Debug>(
    name: &str,
    from_json: fn(&Value) -> T,
    encode: fn(T) -> Result<Vec<u8>>,
    decode: fn(&[u8]) -> Result<T, Unreadable>,
) -> (Vec<Vec<u8>>, Vec<Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games/storage/format_2/golden");
    let path = folder.join(name);
    let text = fs::read_to_string(&path).unwrap();
    let mut completed_text = String::new();
    let mut all_golden = Vec::new();
    let mut all_written = Vec::new();
    for line in text.lines() {
        let mut fields: Value = serde_json::from_str(line).unwrap();
        let value = from_json(&fields["value"]);
        let written = encode(value.clone()).unwrap();
        assert_eq!(decode(&written).unwrap(), value);
        if let Some(golden) = fields["bytes"].as_str() {
            let golden = hex::decode(golden).unwrap();
            assert_eq!(decode(&golden).unwrap(), value);
            all_golden.push(golden);
            all_written.push(written);
            completed_text += &format!("{line}\n");
        } else {
            fields["bytes"] = json!(hex::encode(written));
            completed_text += &format!("{fields}\n");
        }
    }
    if all_golden.len() < text.lines().count() {
        fs::write(&path, completed_text).unwrap();
        panic!("some lines had no bytes. Commit {}", path.display());
    }
    assert!(!all_golden.is_empty(), "{name} is empty");
    (all_golden, all_written)
}

fn parse<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}

fn parse_entries(list: &Value) -> Vec<Entry> {
    let parse_entry = |entry: &Value| Entry {
        event: parse(&entry["event"]),
        decision: parse(&entry["decision"]),
        user: parse(&entry["user"]),
    };
    list.as_array().unwrap().iter().map(parse_entry).collect()
}

#[test]
fn turns_are_read_and_written_as_in_the_golden_file() {
    let (golden, written) =
        check_golden("turns.jsonl", parse_entries, encode_entries, decode_entries);
    assert_eq!(written, golden);
}

#[test]
fn snapshots_are_read_and_written_as_in_the_golden_file() {
    let parse_snapshot = |value: &Value| Snapshot {
        state: parse(&value["state"]),
        clock: parse(&value["clock"]),
        undo: parse(&value["undo"]),
        seats: parse(&value["seats"]),
    };
    let (golden, written) = check_golden(
        "snapshots.jsonl",
        parse_snapshot,
        encode_snapshot,
        decode_snapshot,
    );
    assert_eq!(written, golden);
}

/// Another version of zlib may compress the same value to other bytes, so these are not compared.
#[test]
fn setups_and_packed_games_are_read_as_in_the_golden_files() {
    let parse_turns = |list: &Value| {
        let parse_turn = |turn: &Value| Turn {
            first_sequence: parse(&turn["first_sequence"]),
            created_at: parse(&turn["created_at"]),
            entries: parse_entries(&turn["entries"]),
        };
        list.as_array().unwrap().iter().map(parse_turn).collect()
    };
    check_golden(
        "packed_games.jsonl",
        parse_turns,
        encode_packed,
        decode_packed,
    );
    check_golden("setups.jsonl", parse, encode_setup, decode_setup);
}

#[test]
fn bytes_that_are_cut_short_or_run_on_are_refused() {
    let entry = Entry {
        event: Event::Started,
        decision: Some(300),
        user: None,
    };
    let mut bytes = encode_entries(vec![entry]).unwrap();
    assert!(decode_entries(&bytes[..bytes.len() - 1]).is_err());
    bytes.push(0);
    assert!(decode_entries(&bytes).is_err());
}
