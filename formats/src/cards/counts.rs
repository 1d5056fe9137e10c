//! A chart that is written as counts of faces.

use domain::{
    card::{ChartRange, Outcome},
    dice::Roll,
};

use super::chart::Written;

const FACES: u8 = Roll::FACES as u8;
/// Well above where the last result of any printed chart starts.
const HIGHEST_START: u8 = 40;

/// `parts` are in the order of the die. `None` if they do not account for each of the 20 faces.
///
/// A result that no count can place is given as the face where it starts: any that lies past 20, or the home run.
pub(super) fn ranges(parts: &[(Outcome, Written)]) -> Option<Vec<ChartRange>> {
    let mut ranges: Vec<ChartRange> = Vec::new();
    let mut counted = 0_u8;
    let mut rest = parts;
    while let [(outcome, Written::Number(count @ 1..=FACES)), after @ ..] = rest {
        let from = counted.checked_add(1)?;
        let to = counted.checked_add(*count)?;
        let is_start = *outcome == Outcome::HomeRun && after.is_empty() && *count == from;
        if is_start && to > FACES {
            break;
        }
        ranges.push(ChartRange {
            outcome: *outcome,
            from,
            to: Some(to),
        });
        counted = to;
        rest = after;
    }
    if rest.is_empty() {
        return (counted == FACES).then_some(ranges);
    }

    for (index, &(outcome, written)) in rest.iter().enumerate() {
        let range = match written {
            Written::Number(from) => ChartRange {
                outcome,
                from,
                to: None,
            },
            Written::Range(from, to) => ChartRange { outcome, from, to },
        };
        let previous = ranges.last_mut()?;
        let follows_the_counts = index == 0 && counted.checked_add(1) == Some(range.from);
        // Counts often stop at 20, although the last of them runs on until the next result starts.
        let is_past_the_die = range.from > FACES && (index > 0 || counted == FACES);
        let is_after_previous = range.from > previous.to.unwrap_or(previous.from);
        let is_placed = (follows_the_counts || is_past_the_die) && is_after_previous;
        let is_last = index + 1 == rest.len();
        let may_be_a_start = range.from > FACES || (is_last && range.to.is_none());
        if !is_placed || !may_be_a_start || outcome.is_out() || range.from > HIGHEST_START {
            return None;
        }
        previous.to = Some(range.from - 1);
        ranges.push(range);
    }
    Some(ranges)
}
