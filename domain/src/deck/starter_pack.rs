//! The cards that a new team is given: always enough for a legal deck.

use std::iter::{repeat, repeat_n};

use rand::{
    Rng,
    seq::{IteratorRandom, SliceRandom},
};

use super::{Need, points};
use crate::{
    card::{Card, Rarity},
    league::StarterPackRules,
};

/// Most draws from a shipped set are within the points, so this many never all miss.
const DRAWS: usize = 500;

/// No pack that was drawn met the league's rules.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the league's card set cannot fill its starter pack")]
pub struct NoStarterPack;

/// Draws a starter pack from `set`, with no player twice.
pub fn draw_starter_pack<'a>(
    set: &'a [Card],
    rules: StarterPackRules,
    rng: &mut impl Rng,
) -> Result<Vec<&'a Card>, NoStarterPack> {
    let is_within_points = |cards: &[&Card]| {
        (rules.min_points..=rules.max_points).contains(&points(cards.iter().copied()))
    };
    let is_fair = |pack: &Vec<&Card>| {
        let without_extra_pitchers = &pack[..rules.hitters + rules.pitchers];
        is_within_points(pack) && is_within_points(without_extra_pitchers)
    };
    (0..DRAWS)
        .filter_map(|_| draw(set, rules, rng))
        .find(is_fair)
        .ok_or(NoStarterPack)
}

fn draw<'a>(set: &'a [Card], rules: StarterPackRules, rng: &mut impl Rng) -> Option<Vec<&'a Card>> {
    let needs = Need::list(rules);
    let rarities = deal_rarities(rules, rng)
        .into_iter()
        .chain(repeat(Rarity::Common));
    let mut pack: Vec<&Card> = Vec::new();
    for (need, rarity) in needs.zip(rarities) {
        let fits = |card: &&Card| {
            card.rarity == rarity
                && need.is_met_by(card)
                && pack.iter().all(|held| held.player != card.player)
        };
        pack.push(set.iter().filter(fits).choose(rng)?);
    }
    Some(pack)
}

/// The rarity of each hitter and pitcher, in the order of [`Need::list`].
///
/// A common reliever is hardly better than a tired starter, and would leave a manager nothing to
/// decide. So the reliever gets the best rarity, and the pitchers after him draw among the other
/// good ones.
fn deal_rarities(rules: StarterPackRules, rng: &mut impl Rng) -> Vec<Rarity> {
    let mut rarities: Vec<_> = repeat_n(Rarity::Rare, rules.rare)
        .chain(repeat_n(Rarity::Uncommon, rules.uncommon))
        .chain(repeat(Rarity::Common))
        .take(rules.hitters + rules.pitchers)
        .collect();
    let good = rules
        .rare
        .saturating_add(rules.uncommon)
        .min(rarities.len());
    // The best stays at the front, and the other good ones are mixed behind it.
    rarities[good.min(1)..good].shuffle(rng);
    // The front moves to the end, where the reliever and the pitchers after him are.
    rarities.rotate_left(rules.pitchers - 1);
    // The hitters and the starter share the rest by lot.
    rarities[..=rules.hitters].shuffle(rng);
    rarities
}
