//! Makes one card of the rows that belong together: a table may have a row for each position.

use std::collections::{HashMap, HashSet};

use domain::card::{Card, Ratings};

use super::{Place, Problem, positions};
use crate::text::slug;

pub(super) struct Entry {
    pub place: Place,
    /// What the rows of one card have in common.
    pub identity: String,
    pub card: Result<Card, Problem>,
}

/// A card is left out whole if any of its rows is wrong, and then each of them is reported.
pub(super) fn cards(entries: Vec<Entry>) -> (Vec<Card>, Vec<Problem>) {
    let mut groups = Vec::<Vec<&Entry>>::new();
    let mut numbers = HashMap::new();
    for entry in &entries {
        let number = *numbers.entry(&entry.identity).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(entry);
    }
    let mut cards = Vec::new();
    let mut problems = Vec::new();
    let mut keys = HashSet::new();
    for rows in groups {
        let merged = merge(&rows).and_then(|merged| {
            match merged.iter().all(|card| keys.insert(card.key.clone())) {
                true => Ok(merged),
                false => Err("An earlier card has the same key. Give each its own `ID`.".into()),
            }
        });
        match merged {
            Ok(merged) => cards.extend(merged),
            Err(message) => problems.extend(rows.iter().map(|row| {
                row.card.clone().err().unwrap_or_else(|| Problem {
                    place: row.place.clone(),
                    message: message.clone(),
                })
            })),
        }
    }
    let files: Vec<_> = entries
        .iter()
        .map(|entry| (&entry.place.file, &entry.place.sheet))
        .collect();
    let order: HashMap<_, _> = files
        .into_iter()
        .enumerate()
        .rev()
        .map(|(index, file)| (file, index))
        .collect();
    problems.sort_by_key(|Problem { place, .. }| {
        (order.get(&(&place.file, &place.sheet)).copied(), place.row)
    });
    (cards, problems)
}

/// A two-way player gives two.
fn merge(rows: &[&Entry]) -> Result<Vec<Card>, String> {
    let mut cards: Vec<(&Place, Card)> = Vec::new();
    for row in rows {
        let card = row
            .card
            .as_ref()
            .map_err(|_| format!("It is part of the card in {}, which is wrong.", row.place))?;
        match cards
            .iter_mut()
            .find(|(_, other)| other.is_hitter() == card.is_hitter())
        {
            None => cards.push((&row.place, card.clone())),
            Some((first, other)) => {
                *other = joined(other, card).ok_or_else(|| {
                    format!("{first} and {} are one card by their number or name, yet differ. Mend one, or give each its own `ID`.", row.place)
                })?;
            }
        }
    }
    Ok(cards.into_iter().map(|(_, card)| card).collect())
}

fn joined(first: &Card, other: &Card) -> Option<Card> {
    let mut both = [
        first.clone(),
        Card {
            name: first.name.clone(),
            image: other.image.clone().or(first.image.clone()),
            ..other.clone()
        },
    ];
    both[0].image = both[0].image.take().or(other.image.clone());
    if let [Ratings::Hitter(a), Ratings::Hitter(b)] = both.each_mut().map(|card| &mut card.ratings)
    {
        a.fielding = positions::union(a.fielding, b.fielding)?;
        b.fielding = a.fielding;
    }
    let [joined, same] = both;
    (joined == same && slug(&first.name) == slug(&other.name)).then_some(joined)
}
