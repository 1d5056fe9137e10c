//! The game in words: a line for each event, and a label for each option.

mod broadcast;
mod calls;
mod check;
mod event;
mod label;
mod play;
mod recap;
mod stories;

pub use broadcast::{Stakes, broadcast};
pub use event::describe;
pub use label::{label, odds};
pub use play::describe_play;
pub use recap::Recap;
pub use stories::{Story, StoryKind, stories};

use crate::game::{Base, Half, PerSide};

/// Ends a clause with one full stop, which a name such as "Jr." may have brought already.
fn sentence(clause: String) -> String {
    if clause.ends_with(['.', '!']) {
        clause
    } else {
        clause + "."
    }
}

/// Makes a sentence of each clause, and joins them into one line.
fn sentences(clauses: impl IntoIterator<Item = String>) -> String {
    let sentences: Vec<_> = clauses.into_iter().map(sentence).collect();
    sentences.join(" ")
}

/// Where a runner or a throw is going: "home", or "to third".
fn toward(base: Base) -> String {
    if base == Base::Home {
        base.to_string()
    } else {
        format!("to {base}")
    }
}

/// A number in its order, such as "3rd".
fn ordinal(number: u16) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// A half in words, such as "Top of the 3rd".
pub fn half_inning(half: Half, inning: u16) -> String {
    match half {
        Half::Top => format!("Top of the {}", ordinal(inning)),
        Half::Bottom => format!("Bottom of the {}", ordinal(inning)),
    }
}

/// A score with the higher number first, such as "5–3".
fn higher_first(score: PerSide<u16>) -> String {
    format!(
        "{}–{}",
        score.home.max(score.away),
        score.home.min(score.away)
    )
}

/// Joins some phrases as "a, b and c".
fn listed(mut phrases: Vec<String>) -> String {
    let last = phrases.pop().unwrap_or_default();
    if phrases.is_empty() {
        last
    } else {
        format!("{} and {last}", phrases.join(", "))
    }
}
