//! A legal deck drawn by lot, for testing prices.

use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{can_go_deep, roster_of};
use crate::{
    card::{Card, Position},
    game::Roster,
    league::LeagueRules,
};

const DRAWS: usize = 500;

/// A man at each position, 1 to 5 more hitters, a starter, and 2 to 6 more pitchers. `None` if no such deck is legal.
pub fn random_roster(set: &[Card], rules: &LeagueRules, rng: &mut impl Rng) -> Option<Roster> {
    (0..DRAWS).find_map(|_| roster_of("Drawn", &draw(set, rng)?, rules).ok())
}

fn draw<'a>(set: &'a [Card], rng: &mut impl Rng) -> Option<Vec<&'a Card>> {
    let mut cards = vec![set.iter().filter(|card| can_go_deep(card)).choose(rng)?];
    for position in Position::FIELD {
        let is_listed = |card: &&Card| {
            card.hitter()
                .is_some_and(|hitter| hitter.fielding.lists(position))
        };
        cards.push(set.iter().filter(is_listed).choose(rng)?);
    }
    let (hitters, pitchers): (Vec<_>, Vec<_>) = set.iter().partition(|card| card.is_hitter());
    for (kind, count) in [
        (hitters, rng.random_range(1..=5)),
        (pitchers, rng.random_range(2..=6)),
    ] {
        cards.extend(kind.sample(rng, count));
    }
    Some(cards)
}
