//! A game's record, cut into plays.

use crate::game::{Event, standing_by};

/// Each play that stands, as its event preceded by whatever led to it since the last: decisions,
/// changes and dice.
pub fn play_by_play<T>(record: &[T], event: impl Fn(&T) -> &Event) -> Vec<Vec<&T>> {
    let is_play = |item: &&T| matches!(event(item), Event::Played(_));
    let standing = standing_by(record, &event);
    let entries = standing
        .split_inclusive(is_play)
        .filter(|entry| entry.last().is_some_and(is_play));
    entries.map(<[_]>::to_vec).collect()
}
