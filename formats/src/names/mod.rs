//! Reads players' and clubs' names as people write them, and finds the cards that they mean.

mod clubs;
mod index;
mod nicknames;
mod person;

pub use clubs::{club_nicknames, is_club, is_same_club};
pub use index::{CardIndex, Match, Wanted};
pub use nicknames::other_forms;
pub(crate) use person::SUFFIXES;
pub use person::WrittenName;

use crate::text;

/// How alike two names must be, from 0 to 1, for one to pass as a slip for the other.
const LIKELY_SLIP: f64 = 0.88;
/// Only this many characters are compared. More would not help, and comparing takes quadratic time.
const LONGEST_COMPARED: usize = 60;
/// A shorter name may be inside another by chance.
const SHORTEST_PART: usize = 3;

/// Keeps only the letters and digits, without case or accents, so that `J. T.` and `JT` are the same.
pub fn folded(name: &str) -> String {
    text::slug(name).replace('-', "")
}

/// What two spellings of one team's name share. A name with no letter or digit is its own key.
pub fn team_key(name: &str) -> String {
    let key = folded(name);
    if key.is_empty() { name.to_owned() } else { key }
}

/// Rates how alike two folded names are, from 0 to 1.
pub fn likeness(a: &str, b: &str) -> f64 {
    let start = |name: &str| name.chars().take(LONGEST_COMPARED).collect::<String>();
    strsim::jaro_winkler(&start(a), &start(b))
}

/// Whether two teams' names may well be one: `Heron` and `Herons`, or `Herons` and `Grey Herons`, but not `Team 1` and `Team 2`.
pub fn may_be_one_team(a: &str, b: &str) -> bool {
    let a = folded(a);
    let b = folded(b);
    let digits = |name: &str| name.replace(|c: char| !c.is_ascii_digit(), "");
    let is_part = a.len().min(b.len()) >= SHORTEST_PART && (a.contains(&b) || b.contains(&a));
    digits(&a) == digits(&b) && (is_part || likeness(&a, &b) >= LIKELY_SLIP)
}
