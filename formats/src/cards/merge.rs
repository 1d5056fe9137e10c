//! Makes one card of the rows that belong together: a table may have a row for each position.

use std::collections::{HashMap, HashSet};

use domain::card::{Card, Ratings};

use super::{Place, Problem, positions};
use crate::text::slug;

/// What one row of a table, or one card of a set file, was read as.
pub(super) struct ParsedCard {
    pub place: Place,
    /// What the rows of one card have in common.
    pub identity: String,
    pub card: Result<Card, Problem>,
}

/// Merges the rows into cards, and lists the problems in the order of the files and their rows.
///
/// A card is left out whole if any of its rows is wrong, and then each of them is reported.
pub(super) fn cards(entries: Vec<ParsedCard>) -> (Vec<Card>, Vec<Problem>) {
    let mut cards = Vec::new();
    let mut problems = Vec::new();
    let mut keys = HashSet::new();
    for rows in group_by_identity(&entries) {
        match merge(&rows).and_then(|merged| claim_keys(merged, &mut keys)) {
            Ok(merged) => cards.extend(merged),
            Err(message) => {
                for row in rows {
                    problems.push(match &row.card {
                        Ok(_) => Problem::new(row.place.clone(), &message),
                        Err(own_problem) => own_problem.clone(),
                    });
                }
            }
        }
    }
    sort_by_place(&mut problems, &entries);
    (cards, problems)
}

/// The groups come in the order of their first rows.
fn group_by_identity(entries: &[ParsedCard]) -> Vec<Vec<&ParsedCard>> {
    let mut groups = Vec::<Vec<&ParsedCard>>::new();
    let mut indexes = HashMap::new();
    for entry in entries {
        let index = *indexes.entry(&entry.identity).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[index].push(entry);
    }
    groups
}

/// Adds the cards' keys to `taken`, and refuses the cards if one was there already.
fn claim_keys(cards: Vec<Card>, taken: &mut HashSet<String>) -> Result<Vec<Card>, String> {
    for card in &cards {
        if !taken.insert(card.key.clone()) {
            return Err("An earlier card has the same key. Give each its own `ID`.".into());
        }
    }
    Ok(cards)
}

fn sort_by_place(problems: &mut [Problem], entries: &[ParsedCard]) {
    let mut sheet_order = HashMap::new();
    for (index, entry) in entries.iter().enumerate() {
        let sheet = (&entry.place.file, &entry.place.sheet);
        sheet_order.entry(sheet).or_insert(index);
    }
    problems.sort_by_key(|problem| {
        let sheet = (&problem.place.file, &problem.place.sheet);
        (sheet_order.get(&sheet).copied(), problem.place.row)
    });
}

/// Makes one card of the rows, or two if the player both hits and pitches.
fn merge(rows: &[&ParsedCard]) -> Result<Vec<Card>, String> {
    let mut cards: Vec<(&Place, Card)> = Vec::new();
    for row in rows {
        let place = &row.place;
        let Ok(card) = &row.card else {
            return Err(format!(
                "It is part of the card in {place}, which is wrong."
            ));
        };
        let of_same_kind = cards
            .iter_mut()
            .find(|(_, other)| other.is_hitter() == card.is_hitter());
        let Some((first, earlier)) = of_same_kind else {
            cards.push((place, card.clone()));
            continue;
        };
        *earlier = join(earlier.clone(), card.clone()).ok_or_else(|| {
            format!(
                "{first} and {place} are one card by their number or name, yet differ. \
                 Mend one, or give each its own `ID`."
            )
        })?;
    }
    Ok(cards.into_iter().map(|(_, card)| card).collect())
}

/// Gives each card the positions and the image that only the other has. They must then be equal.
fn join(mut first: Card, mut second: Card) -> Option<Card> {
    if slug(&first.name) != slug(&second.name) {
        return None;
    }
    second.name.clone_from(&first.name);
    if first.image.is_none() {
        first.image.clone_from(&second.image);
    } else if second.image.is_none() {
        second.image.clone_from(&first.image);
    }
    if let (Ratings::Hitter(a), Ratings::Hitter(b)) = (&mut first.ratings, &mut second.ratings) {
        a.fielding = positions::union(a.fielding, b.fielding)?;
        b.fielding = a.fielding;
    }
    // A row for each position may rate only that one.
    for (position, rating) in second.misplays.errors.iter() {
        if first
            .misplays
            .errors
            .at(position)
            .is_some_and(|other| other != rating)
        {
            return None;
        }
        first.misplays.errors.set(position, rating);
    }
    second.misplays.errors = first.misplays.errors;
    (first == second).then_some(first)
}
