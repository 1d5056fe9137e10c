//! What the cards of an import change in a stored set.

use std::collections::{BTreeMap, HashMap, HashSet};

use domain::card::Card;
use entity::card_set::Model;
use formats::names::WrittenName;

use crate::{
    Code, Result,
    holdings::imports::{ChangeKind, Plan},
    platform::text,
};

const MOST_CARDS: usize = formats::sheet::MOST_ROWS;

/// A key that is made from a row changes with the spelling of its name, and with the columns that are read.
/// A card that has a new key, and is a stored one in all else, stays that card.
pub(super) fn keep_stored_keys(read: &mut [Card], stored: &[Card]) {
    let identity = |card: &Card| {
        (
            WrittenName::parse(&card.name).words.concat(),
            card.points,
            card.is_hitter(),
        )
    };
    let stored_keys: HashSet<_> = stored.iter().map(|card| &card.key).collect();
    let read_keys: HashSet<_> = read.iter().map(|card| card.key.clone()).collect();
    let left_out = stored.iter().filter(|card| !read_keys.contains(&card.key));
    let mut left_out: HashMap<_, _> = left_out.map(|card| (identity(card), card)).collect();
    // Files that add to a set may hold a reprint, which is a card of its own.
    let adds_to_the_set = left_out.len() > read.len();
    for card in read
        .iter_mut()
        .filter(|card| !adds_to_the_set && !stored_keys.contains(&card.key))
    {
        let old = left_out.remove(&identity(card));
        if let Some(old) = old.filter(|old| {
            (&old.ratings, &old.chart, &old.club) == (&card.ratings, &card.chart, &card.club)
        }) {
            card.key = old.key.clone();
        }
    }
}

/// A stored set with the cards of the files put into it.
pub(super) struct Merged {
    pub all: Vec<Card>,
    /// The new cards and the changed ones, in the order of the files.
    pub changed: Vec<Card>,
    /// The changed cards as they were, by key.
    pub replaced: BTreeMap<String, Card>,
}

pub(super) fn merge(stored: Vec<Card>, read: &[Card], set: &Model) -> Result<Merged> {
    let mut all: BTreeMap<_, _> = stored
        .into_iter()
        .map(|card| (card.key.clone(), card))
        .collect();
    let mut changed = Vec::new();
    let mut replaced = BTreeMap::new();
    for card in read {
        let old = all.insert(card.key.clone(), card.clone());
        if old.as_ref() != Some(card) {
            changed.push(card.clone());
            replaced.extend(old.map(|old| (old.key.clone(), old)));
        }
    }
    if all.len() > MOST_CARDS {
        let message = format!(
            "A set may have at most {MOST_CARDS} cards, and these files would give `{}` {}.",
            set.slug,
            all.len()
        );
        return Err(Code::LimitReached.at("files", message).into());
    }
    Ok(Merged {
        all: all.into_values().collect(),
        changed,
        replaced,
    })
}

pub(super) fn describe(plan: &mut Plan, stored: Option<&Model>, set: &Model, merged: &Merged) {
    let Model { name, slug, .. } = set;
    match stored {
        None => plan.add(
            ChangeKind::CardSetMade,
            name,
            format!("The set {name} (`{slug}`) is made."),
        ),
        Some(old) if old != set => {
            let description = format!("The set `{slug}` is now called {name}, of {}.", set.season);
            plan.add(ChangeKind::CardSet, name, description);
        }
        Some(_) if merged.changed.is_empty() => {
            plan.add(
                ChangeKind::Kept,
                name,
                format!("The set {name} (`{slug}`) has these cards already."),
            );
        }
        Some(_) => plan.add(
            ChangeKind::CardSet,
            name,
            format!("The cards go into the set {name} (`{slug}`)."),
        ),
    }
    for card in &merged.changed {
        match merged.replaced.get(&card.key) {
            None => plan.add(
                ChangeKind::CardAdded,
                name,
                format!("{} is added, at {} points.", card.name, card.points),
            ),
            Some(old) => plan.add(ChangeKind::CardUpdated, name, what_changes(old, card)),
        }
    }
}

fn what_changes(old: &Card, new: &Card) -> String {
    let parts = [
        (old.name != new.name, format!("name (was {})", old.name)),
        (
            old.points != new.points,
            format!("points ({} to {})", old.points, new.points),
        ),
        (old.ratings != new.ratings, "ratings".to_owned()),
        (old.chart != new.chart, "chart".to_owned()),
        (old.club != new.club, "club".to_owned()),
    ];
    let parts: Vec<_> = parts
        .into_iter()
        .filter_map(|(differs, part)| differs.then_some(part))
        .collect();
    let parts = if parts.is_empty() {
        "details".to_owned()
    } else {
        text::few_names(&parts)
    };
    format!("{} changes in {parts}, on every copy.", new.name)
}
