//! A player's name as a card shows it.

use super::cell::whole_number;
use crate::text::slug;

/// `Griffey Jr., Ken` and `Griffey, Ken, Jr.` are both `Ken Griffey Jr.`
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
        parts_with_a_name += usize::from(name_length > 0);
        first.extend(&words[..name_length]);
        endings.extend(&words[name_length..]);
    }
    if parts_with_a_name != 1 || last.trim().is_empty() {
        return written.to_owned();
    }
    [first, vec![last.trim()], endings].concat().join(" ")
}

/// A suffix, a season such as `'90`, or a remark in brackets. `J.R.` is a first name.
fn is_ending(word: &str) -> bool {
    let suffix = word.trim_end_matches('.').to_lowercase();
    ["jr", "sr", "ii", "iii", "iv"].contains(&suffix.as_str()) && word != "JR"
        || !word.contains(char::is_alphabetic)
        || word.starts_with(['(', '['])
}

/// `Barry Bonds '90` is the same man as `Barry Bonds`.
pub(super) fn person(name: &str) -> String {
    let season = name
        .rsplit_once(['\'', '\u{2019}', '\u{2018}'])
        .filter(|(_, year)| year.len() == 2 && whole_number::<u8>(year).is_some());
    slug(season.map_or(name, |(name, _)| name))
}
