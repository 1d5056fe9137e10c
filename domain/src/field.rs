//! Finds who plays where, for a new deck's lineup and for a side that must fix its own.

use crate::card::Position;

const PLACES: usize = Position::FIELD.len();
const SUBSETS: usize = 1 << PLACES;

/// Puts eight of `count` men at the positions of [`Position::FIELD`], for the greatest total worth.
///
/// `worth` is `None` where a man may not play. The result holds the men's indexes in the order of
/// the positions, or is `None` if the field cannot be filled.
pub fn fill(
    count: usize,
    worth: impl Fn(usize, Position) -> Option<i32>,
) -> Option<[usize; PLACES]> {
    // For each set of positions: the best way to fill just those from the men seen so far.
    let mut best = [None; SUBSETS];
    best[0] = Some((0, [0_u8; PLACES]));
    for man in 0..u8::try_from(count).ok()? {
        let worths = Position::FIELD.map(|position| worth(man.into(), position));
        // Downwards, so that no set is built on one that already holds this man.
        for filled in (0..SUBSETS).rev() {
            let Some((total, men)) = best[filled] else {
                continue;
            };
            for (place, worth) in worths.iter().enumerate() {
                let with_him = filled | 1 << place;
                if let Some(worth) = worth
                    && with_him != filled
                    && best[with_him].is_none_or(|(other, _)| total + worth > other)
                {
                    let mut men = men;
                    men[place] = man;
                    best[with_him] = Some((total + worth, men));
                }
            }
        }
    }
    best[SUBSETS - 1].map(|(_, men)| men.map(usize::from))
}
