//! Which columns hold positions, and which column of Fielding rates each.

use domain::card::Outcome;

use super::{
    field::{Field, MOST_POSITION_COLUMNS},
    spellings::{Title, squashed},
};
use crate::sheet::Row;

/// A column, and the number in its title.
type Numbered = (usize, Option<u8>);

pub(super) fn guess(
    titles: &[String],
    meanings: &[Option<Title>],
    rows: &[Row],
    fields: &mut [Option<Field>],
) {
    let mut positions = Vec::new();
    let mut ratings = Vec::new();
    for (column, meaning) in meanings.iter().enumerate() {
        match *meaning {
            Some(Title::Positions(number)) => positions.push((column, number)),
            Some(Title::Ratings(number)) => ratings.push((column, number)),
            _ => {}
        }
    }
    let summaries = summaries(titles, &positions, &ratings, rows);
    positions.retain(|(column, _)| !summaries.contains(column));

    number_in_order(&positions, Field::Position, fields);
    let is_shared = ratings.iter().all(|(_, number)| number.is_none())
        && (ratings.len() == 1 || positions.len() <= 1);
    if is_shared {
        for &(column, _) in &ratings {
            fields[column] = Some(Field::Fielding);
        }
    } else {
        number_in_order(&ratings, Field::PairedFielding, fields);
    }
    guess_position_names(titles, meanings, fields);
}

/// Beside a first column of positions that has ratings, one with another title, no number and no rating only sums it up.
fn summaries(
    titles: &[String],
    positions: &[Numbered],
    ratings: &[Numbered],
    rows: &[Row],
) -> Vec<usize> {
    let has_own_ratings = |column: usize| {
        rows.iter()
            .any(|row| row.cells.get(column).is_some_and(|cell| cell.contains('+')))
    };
    let are_ratings_numbered =
        !ratings.is_empty() && ratings.iter().all(|(_, number)| number.is_some());
    let rated = positions.iter().find(|&&(column, number)| match number {
        None => has_own_ratings(column),
        Some(1) => are_ratings_numbered || has_own_ratings(column),
        Some(_) => false,
    });
    let Some(&(rated, _)) = rated else {
        return Vec::new();
    };
    let is_summary = |&column: &usize| {
        squashed(&titles[column]) != squashed(&titles[rated]) && !has_own_ratings(column)
    };
    let unnumbered = positions.iter().filter(|(_, number)| number.is_none());
    unnumbered
        .map(|&(column, _)| column)
        .filter(is_summary)
        .collect()
}

/// A column with no number takes the lowest that is free.
fn number_in_order(columns: &[Numbered], field: fn(u8) -> Field, fields: &mut [Option<Field>]) {
    let is_free = |free: &u8| columns.iter().all(|(_, number)| *number != Some(*free));
    let mut free_numbers = (1..=MOST_POSITION_COLUMNS).filter(is_free);
    for &(column, number) in columns {
        fields[column] = number.or_else(|| free_numbers.next()).map(field);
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
        named.extend(
            neighbours
                .iter()
                .filter(|column| are_bases_positions || is_certain(column)),
        );
    }
    let is_ambiguous =
        matches!(named[..], [only] if matches!(name_of(only), Some("C" | "SS" | "OF" | "IF")));
    if !is_ambiguous {
        for column in named {
            fields[column] = name_of(column).map(Field::FieldingAt);
        }
    }
}
