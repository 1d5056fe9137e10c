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

/// How many decks are drawn before giving up on a legal one.
const DRAWS: usize = 500;

/// A legal roster drawn from `set`, or `None` if none turns up.
///
/// It has a man at each position, 1 to 5 more hitters, a starter, and 2 to 6 more pitchers.
pub fn random_roster(set: &[Card], rules: &LeagueRules, rng: &mut impl Rng) -> Option<Roster> {
    (0..DRAWS).find_map(|_| roster_of("Drawn", &draw(set, rng)?, rules).ok())
}

fn draw<'a>(set: &'a [Card], rng: &mut impl Rng) -> Option<Vec<&'a Card>> {
    let starter = set.iter().filter(|card| can_go_deep(card)).choose(rng)?;
    let mut cards = vec![starter];
    for position in Position::FIELD {
        let fielders = set.iter().filter(|card| card.is_listed_at(position));
        cards.push(fielders.choose(rng)?);
    }
    let (hitters, pitchers): (Vec<_>, Vec<_>) = set.iter().partition(|card| card.is_hitter());
    let more_hitters = rng.random_range(1..=5);
    let more_pitchers = rng.random_range(2..=6);
    cards.extend(hitters.sample(rng, more_hitters));
    cards.extend(pitchers.sample(rng, more_pitchers));
    Some(cards)
}
