//! Guesses which columns hold positions, and which column of Fielding rates each.

use domain::card::Outcome;

use super::{
    field::{Field, MOST_POSITION_COLUMNS},
    spellings::{Title, squashed},
};
use crate::sheet::Row;

/// A column of positions or of Fielding.
#[derive(Clone, Copy)]
struct NumberedColumn {
    index: usize,
    /// The number in its title, such as the 2 of `Pos 2`.
    number: Option<u8>,
}

/// Fills in the `fields` of the columns of positions and of Fielding.
pub(super) fn guess(
    titles: &[String],
    meanings: &[Option<Title>],
    rows: &[Row],
    fields: &mut [Option<Field>],
) {
    let mut positions = Vec::new();
    let mut ratings = Vec::new();
    for (index, meaning) in meanings.iter().enumerate() {
        match *meaning {
            Some(Title::Positions(number)) => positions.push(NumberedColumn { index, number }),
            Some(Title::Ratings(number)) => ratings.push(NumberedColumn { index, number }),
            _ => {}
        }
    }
    let summaries = summaries(titles, &positions, &ratings, rows);
    positions.retain(|column| !summaries.contains(&column.index));

    number_in_order(&positions, Field::Position, fields);
    let is_fielding_shared = ratings.iter().all(|column| column.number.is_none())
        && (ratings.len() == 1 || positions.len() <= 1);
    if is_fielding_shared {
        for column in &ratings {
            fields[column.index] = Some(Field::Fielding);
        }
    } else {
        number_in_order(&ratings, Field::PairedFielding, fields);
    }
    guess_position_names(titles, meanings, fields);
}

/// Finds the columns of positions that only sum up a first one that has ratings.
///
/// Such a column has another title, no number and no rating.
fn summaries(
    titles: &[String],
    positions: &[NumberedColumn],
    ratings: &[NumberedColumn],
    rows: &[Row],
) -> Vec<usize> {
    let has_own_ratings = |index: usize| {
        rows.iter()
            .any(|row| row.cells.get(index).is_some_and(|cell| cell.contains('+')))
    };
    let are_ratings_numbered =
        !ratings.is_empty() && ratings.iter().all(|column| column.number.is_some());
    let rated = positions.iter().find(|column| match column.number {
        None => has_own_ratings(column.index),
        Some(1) => are_ratings_numbered || has_own_ratings(column.index),
        Some(_) => false,
    });
    let Some(rated) = rated else {
        return Vec::new();
    };
    let rated_title = squashed(&titles[rated.index]);
    positions
        .iter()
        .filter(|column| column.number.is_none())
        .map(|column| column.index)
        .filter(|&index| squashed(&titles[index]) != rated_title && !has_own_ratings(index))
        .collect()
}

/// Gives each column the field of its number. A column with no number takes the lowest that is free.
fn number_in_order(
    columns: &[NumberedColumn],
    field: fn(u8) -> Field,
    fields: &mut [Option<Field>],
) {
    let is_free = |number: &u8| columns.iter().all(|column| column.number != Some(*number));
    let mut free_numbers = (1..=MOST_POSITION_COLUMNS).filter(is_free);
    for column in columns {
        fields[column.index] = column.number.or_else(|| free_numbers.next()).map(field);
    }
}

/// Reads columns such as `C`, `1B`, `SS` and `LF/RF` as the Fielding there. A lone `C` or `SS` may mean something else.
fn guess_position_names(
    titles: &[String],
    meanings: &[Option<Title>],
    fields: &mut [Option<Field>],
) {
    let name_of = |column: usize| match meanings[column] {
        Some(Title::PositionName(name)) => Some(name),
        _ => ["1B", "2B", "3B"]
            .into_iter()
            .find(|base| base.eq_ignore_ascii_case(&titles[column])),
    };
    let is_certain = |column: &usize| matches!(meanings[*column], Some(Title::PositionName(_)));
    let columns: Vec<usize> = (0..titles.len())
        .filter(|&column| name_of(column).is_some())
        .collect();
    let mut named = Vec::new();
    for neighbours in columns.chunk_by(|left, right| left + 1 == *right) {
        let has_singles_elsewhere = fields.iter().enumerate().any(|(column, field)| {
            *field == Some(Field::Faces(Outcome::Single)) && !neighbours.contains(&column)
        });
        let are_bases_positions = has_singles_elsewhere && neighbours.iter().any(is_certain);
        for column in neighbours {
            if are_bases_positions || is_certain(column) {
                named.push(*column);
            }
        }
    }
    let is_ambiguous =
        matches!(named[..], [only] if matches!(name_of(only), Some("C" | "SS" | "OF" | "IF")));
    if !is_ambiguous {
        for column in named {
            fields[column] = name_of(column).map(Field::FieldingAt);
        }
    }
}
