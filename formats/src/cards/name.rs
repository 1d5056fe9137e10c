//! Puts a player's name in the form that a card shows.

use super::cell::whole_number;
use crate::{names::SUFFIXES, text::slug};

/// Turns `Griffey Jr., Ken` and `Griffey, Ken, Jr.` into `Ken Griffey Jr.`
pub(super) fn first_name_first(written: &str) -> String {
    let Some((last, rest)) = written.split_once(',') else {
        return written.to_owned();
    };
    let mut first = Vec::new();
    let mut endings = Vec::new();
    let mut parts_with_a_name = 0;
    for part in rest.split(',') {
        let words: Vec<_> = part.split_whitespace().collect();
        let name_length = words
            .iter()
            .rposition(|word| !is_ending(word))
            .map_or(0, |at| at + 1);
        if name_length > 0 {
            parts_with_a_name += 1;
        }
        first.extend(&words[..name_length]);
        endings.extend(&words[name_length..]);
    }
    if parts_with_a_name != 1 || last.trim().is_empty() {
        return written.to_owned();
    }
    [first, vec![last.trim()], endings].concat().join(" ")
}

/// Whether the word is a suffix, a season such as `'90`, or a remark in brackets.
fn is_ending(word: &str) -> bool {
    let plain = word.trim_end_matches('.').to_lowercase();
    // `JR`, like `J.R.`, is a first name.
    let is_suffix = SUFFIXES.contains(&plain.as_str()) && word != "JR";
    is_suffix || !word.contains(char::is_alphabetic) || word.starts_with(['(', '['])
}

/// Makes the key of a player from his name. `Barry Bonds '90` is the same man as `Barry Bonds`.
pub(super) fn player_key(name: &str) -> String {
    match name.rsplit_once(['\'', '\u{2019}', '\u{2018}']) {
        Some((bare, year)) if year.len() == 2 && whole_number::<u8>(year).is_some() => slug(bare),
        _ => slug(name),
    }
}
