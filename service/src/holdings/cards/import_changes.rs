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

/// A key that is made from a row changes with the spelling of its name, and with the columns that
/// are read. A card that has a new key, and is a stored one in all else, stays that card.
pub(super) fn keep_stored_keys(read: &mut [Card], stored: &[Card]) {
    let identity = |card: &Card| {
        let name = WrittenName::parse(&card.name).words.concat();
        (name, card.points, card.is_hitter())
    };
    let stored_keys: HashSet<_> = stored.iter().map(|card| &card.key).collect();
    let read_keys: HashSet<_> = read.iter().map(|card| card.key.clone()).collect();
    let left_out = stored.iter().filter(|card| !read_keys.contains(&card.key));
    let mut left_out: HashMap<_, _> = left_out.map(|card| (identity(card), card)).collect();
    // Files that add to a set may hold a reprint, which is a card of its own.
    let adds_to_the_set = left_out.len() > read.len();
    if adds_to_the_set {
        return;
    }
    for card in read {
        if !stored_keys.contains(&card.key)
            && let Some(old) = left_out.remove(&identity(card))
            && old.ratings == card.ratings
            && old.chart == card.chart
            && old.club == card.club
        {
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
        if old.as_ref() == Some(card) {
            continue;
        }
        changed.push(card.clone());
        if let Some(old) = old {
            replaced.insert(old.key.clone(), old);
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

/// Adds a line to the plan for the set, and one for each card that changes.
pub(super) fn describe(plan: &mut Plan, stored: Option<&Model>, set: &Model, merged: &Merged) {
    let Model { name, slug, .. } = set;
    let (kind, description) = match stored {
        None => (
            ChangeKind::CardSetMade,
            format!("The set {name} (`{slug}`) is made."),
        ),
        Some(old) if old != set => (
            ChangeKind::CardSet,
            format!("The set `{slug}` is now called {name}, of {}.", set.season),
        ),
        Some(_) if merged.changed.is_empty() => (
            ChangeKind::Kept,
            format!("The set {name} (`{slug}`) has these cards already."),
        ),
        Some(_) => (
            ChangeKind::CardSet,
            format!("The cards go into the set {name} (`{slug}`)."),
        ),
    };
    plan.add(kind, name, description);
    for card in &merged.changed {
        if let Some(old) = merged.replaced.get(&card.key) {
            plan.add(ChangeKind::CardUpdated, name, what_changes(old, card));
        } else {
            let description = format!("{} is added, at {} points.", card.name, card.points);
            plan.add(ChangeKind::CardAdded, name, description);
        }
    }
}

fn what_changes(old: &Card, new: &Card) -> String {
    let mut parts = Vec::new();
    if old.name != new.name {
        parts.push(format!("name (was {})", old.name));
    }
    if old.points != new.points {
        parts.push(format!("points ({} to {})", old.points, new.points));
    }
    if old.ratings != new.ratings {
        parts.push("ratings".into());
    }
    if old.chart != new.chart {
        parts.push("chart".into());
    }
    if old.club != new.club {
        parts.push("club".into());
    }
    let parts = if parts.is_empty() {
        "details".to_owned()
    } else {
        text::few_names(&parts)
    };
    format!("{} changes in {parts}, on every copy.", new.name)
}
