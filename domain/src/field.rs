//! Finds who plays where, for a new deck's lineup and for a side that must fix its own.

use crate::card::Position;

const FIELDERS: usize = Position::FIELD.len();
/// A set of positions is a number with one bit for each. This is how many such sets there are.
const POSITION_SETS: usize = 1 << FIELDERS;

/// The men at some set of positions, and what they are worth together.
#[derive(Clone, Copy, Default)]
struct Assignment {
    worth: i32,
    men: [u8; FIELDERS],
}

/// Puts eight of `count` men at the positions of [`Position::FIELD`], for the greatest total worth.
///
/// `worth` is `None` where a man may not play. The result holds the men's indexes in the order of
/// the positions, or is `None` if the field cannot be filled.
pub fn fill(
    count: usize,
    worth: impl Fn(usize, Position) -> Option<i32>,
) -> Option<[usize; FIELDERS]> {
    // For each set of positions, this holds the best way to fill it from the men seen so far.
    let mut best = [None; POSITION_SETS];
    best[0] = Some(Assignment::default());
    for man in 0..u8::try_from(count).ok()? {
        let worth_by_position = Position::FIELD.map(|position| worth(man.into(), position));
        // The sets are taken downwards, so that none is built on one that already holds this man.
        for filled in (0..POSITION_SETS).rev() {
            let Some(others) = best[filled] else {
                continue;
            };
            for (position, worth) in worth_by_position.iter().enumerate() {
                let with_him = filled | (1 << position);
                if let Some(worth) = worth
                    && with_him != filled
                    && best[with_him].is_none_or(|rival| others.worth + worth > rival.worth)
                {
                    let mut assignment = others;
                    assignment.worth += worth;
                    assignment.men[position] = man;
                    best[with_him] = Some(assignment);
                }
            }
        }
    }
    let whole_field = best[POSITION_SETS - 1]?;
    Some(whole_field.men.map(usize::from))
}
