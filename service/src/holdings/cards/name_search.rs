//! Finds cards by a player's or a club's name, written in any of the ways that a roster may write
//! it.

use entity::card_template::Column;
use formats::names::{WrittenName, club_nicknames, folded, is_club, other_forms};
use sea_orm::{
    ColumnTrait, Condition,
    sea_query::{Expr, ExprTrait, extension::postgres::PgBinOper},
};

use crate::platform::text;

/// The longest names are such as `Tampa Bay Devil Rays`.
const MOST_WORDS_IN_A_CLUB: usize = 4;

/// Each word of `search` is part of the name, or `search` is a way to write the name.
pub(super) fn player(search: &str) -> Condition {
    let literally = contains_every_word(Column::SearchName, search);
    if search.trim().is_empty() {
        return literally;
    }
    let readings = readings(search);
    readings
        .iter()
        .filter_map(is_named)
        .fold(Condition::any().add(literally), Condition::add)
}

/// Each word of `search` is part of the club's name, or `search` is another name for the club.
pub(super) fn club(search: &str) -> Condition {
    let literally = contains_every_word(Column::SearchClub, search);
    if !is_club(search) {
        return literally;
    }
    Condition::any().add(literally).add(plays_for(search))
}

fn contains_every_word(column: Column, search: &str) -> Condition {
    let search = text::searchable(search);
    let tests = search
        .split_whitespace()
        .map(|word| column.like(text::containing(word)));
    tests.fold(Condition::all(), Condition::add)
}

/// The last words of a search may be part of the name, or a club or a position that follows it.
fn readings(search: &str) -> Vec<WrittenName> {
    let whole = WrittenName::parse(search);
    let mut readings = Vec::new();
    let words = &whole.words;
    for name_length in words.len().saturating_sub(MOST_WORDS_IN_A_CLUB).max(1)..words.len() {
        let club = words[name_length..].join(" ");
        if is_club(&club) {
            let name = WrittenName::parse(&words[..name_length].join(" "));
            readings.push(WrittenName {
                remarks: vec![club],
                ..name
            });
        }
    }
    // After one word, a `C` or a `P` is more likely the start of a last name than a position.
    if let Some(name) = whole.without_trailing_remark()
        && name.words.len() > 1
    {
        readings.push(name);
    }
    readings.push(whole);
    readings
}

/// Matches the cards of one reading, or gives `None` if it names nobody. A suffix is passed over,
/// since many sets leave it out.
fn is_named(name: &WrittenName) -> Option<Condition> {
    let mut tests = Condition::all();
    for word in significant_words(&name.words) {
        tests = tests.add(matches(Column::SearchName, word_pattern(&word)));
    }
    let clubs = name.remarks.iter().filter(|remark| is_club(remark));
    let any_club = clubs
        .map(|club| plays_for(club))
        .fold(Condition::any(), Condition::add);
    if !any_club.is_empty() {
        tests = tests.add(any_club);
    }
    (!tests.is_empty()).then_some(tests)
}

/// Leading initials are one word, so that `J. T.` finds `JT`. A middle initial is left out, as a
/// card may not have it.
fn significant_words(words: &[String]) -> Vec<String> {
    let initials = words.iter().take_while(|word| word.len() == 1).count();
    let mut significant = vec![words[..initials].concat()];
    for (index, word) in words.iter().enumerate().skip(initials) {
        let is_middle_initial = word.len() == 1 && index + 1 < words.len();
        if !is_middle_initial {
            significant.push(word.clone());
        }
    }
    significant.retain(|word| !word.is_empty());
    significant
}

/// A word of the name starts so, or the given name is another form of it.
fn word_pattern(word: &str) -> String {
    let mut patterns = vec![format!(r"\m{}", ignoring_marks(word))];
    patterns.extend(other_forms(word).iter().map(|form| format!(r"^{form}\M")));
    patterns.join("|")
}

fn plays_for(club: &str) -> Expr {
    let mut names = club_nicknames(club);
    names.push(club);
    let patterns: Vec<_> = names.iter().map(|name| ignoring_marks(name)).collect();
    matches(Column::SearchClub, format!(r"\m({})\M", patterns.join("|")))
}

/// A pattern for these letters with any dots, apostrophes or spaces among them. Nothing else of the
/// text gets into it.
fn ignoring_marks(text: &str) -> String {
    let letters = folded(text);
    let letters: Vec<_> = letters
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(String::from)
        .collect();
    letters.join("[^a-z0-9]*")
}

fn matches(column: Column, pattern: String) -> Expr {
    column.into_expr().binary(PgBinOper::Regex, pattern)
}
