//! Reads a chart that is written as counts of faces.

use domain::{
    card::{ChartRange, Outcome},
    dice::Roll,
};

use super::chart::{ChartPart, WrittenFaces};

const FACES: u8 = Roll::FACES as u8;
/// This is well above the face where the last result of any printed chart starts.
const HIGHEST_START: u8 = 40;

/// Turns counts, in the order of the die, into ranges. Gives `None` unless they account for all 20 faces.
///
/// A result that no count can place is written as the face where it starts. That is the home run,
/// or any result that lies past 20.
pub(super) fn ranges(parts: &[ChartPart]) -> Option<Vec<ChartRange>> {
    let mut ranges: Vec<ChartRange> = Vec::new();
    let mut counted = 0_u8;
    let mut rest = parts;
    while let [part, after @ ..] = rest
        && let WrittenFaces::Number(count @ 1..=FACES) = part.faces
    {
        let from = counted.checked_add(1)?;
        let to = counted.checked_add(count)?;
        let is_start = part.outcome == Outcome::HomeRun && after.is_empty() && count == from;
        if is_start && to > FACES {
            break;
        }
        ranges.push(ChartRange {
            outcome: part.outcome,
            from,
            to: Some(to),
        });
        counted = to;
        rest = after;
    }
    if rest.is_empty() {
        return (counted == FACES).then_some(ranges);
    }
    add_starting_faces(ranges, counted, rest)
}

/// Adds the results that are written as the face where they start, after `counted` faces of counts.
fn add_starting_faces(
    mut ranges: Vec<ChartRange>,
    counted: u8,
    parts: &[ChartPart],
) -> Option<Vec<ChartRange>> {
    for (index, part) in parts.iter().enumerate() {
        let outcome = part.outcome;
        let (from, to) = match part.faces {
            WrittenFaces::Number(from) => (from, None),
            WrittenFaces::Range(from, to) => (from, to),
        };
        let previous = ranges.last_mut()?;
        let follows_the_counts = index == 0 && counted.checked_add(1) == Some(from);
        // Counts often stop at 20, although the last of them runs on until the next result starts.
        let is_past_the_die = from > FACES && (index > 0 || counted == FACES);
        let is_after_previous = from > previous.to.unwrap_or(previous.from);
        let is_placed = (follows_the_counts || is_past_the_die) && is_after_previous;
        let is_last = index + 1 == parts.len();
        let may_be_a_start = from > FACES || (is_last && to.is_none());
        if !is_placed || !may_be_a_start || outcome.is_out() || from > HIGHEST_START {
            return None;
        }
        previous.to = Some(from - 1);
        ranges.push(ChartRange { outcome, from, to });
    }
    Some(ranges)
}
