//! The game in words: a line for each event, and a label for each option.

mod check;
mod event;
mod label;
mod play;

pub use event::describe;
pub use label::{label, odds};
pub use play::describe_play;

use crate::game::{Base, Half};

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

/// A half in words, such as "Top of the 3rd".
pub fn half_inning(half: Half, inning: u16) -> String {
    let suffix = match (inning % 10, inning % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    match half {
        Half::Top => format!("Top of the {inning}{suffix}"),
        Half::Bottom => format!("Bottom of the {inning}{suffix}"),
    }
}
