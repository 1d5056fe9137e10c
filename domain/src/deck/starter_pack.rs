//! The cards that a new team is given: always enough for a legal deck.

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

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the league's card set cannot fill its starter pack")]
pub struct NoStarterPack;

/// Draws a starter pack from `set`, with no player twice.
pub fn draw_starter_pack<'a>(
    set: &'a [Card],
    rules: StarterPackRules,
    rng: &mut impl Rng,
) -> Result<Vec<&'a Card>, NoStarterPack> {
    let within = |cards: &[&Card]| {
        (rules.min_points..=rules.max_points).contains(&points(cards.iter().copied()))
    };
    // The points hold with the extra pitchers and without them.
    let is_fair =
        |pack: &Vec<&Card>| within(pack) && within(&pack[..rules.hitters + rules.pitchers]);
    (0..DRAWS)
        .filter_map(|_| draw(set, rules, rng))
        .find(is_fair)
        .ok_or(NoStarterPack)
}

fn draw<'a>(set: &'a [Card], rules: StarterPackRules, rng: &mut impl Rng) -> Option<Vec<&'a Card>> {
    use std::iter::{repeat, repeat_n};

    let needs = Need::list(rules.hitters, rules.pitchers + rules.extra_common_pitchers);
    let rarities = repeat_n(Rarity::Rare, rules.rare)
        .chain(repeat_n(Rarity::Uncommon, rules.uncommon))
        .chain(repeat(Rarity::Common));
    let mut rarities: Vec<_> = rarities.take(rules.hitters + rules.pitchers).collect();
    // A common reliever is hardly better than a tired starter, and would leave a manager nothing to decide.
    // So the reliever gets the best rarity, and the pitchers after him draw among the other good ones.
    let good = rules
        .rare
        .saturating_add(rules.uncommon)
        .min(rarities.len());
    rarities[good.min(1)..good].shuffle(rng);
    rarities.rotate_left(rules.pitchers - 1);
    rarities[..=rules.hitters].shuffle(rng);

    let mut pack: Vec<&Card> = Vec::new();
    for (need, rarity) in needs.zip(rarities.into_iter().chain(repeat(Rarity::Common))) {
        let fits = |card: &&Card| {
            card.rarity == rarity
                && need.is_met_by(card)
                && pack.iter().all(|held| held.player != card.player)
        };
        pack.push(set.iter().filter(fits).choose(rng)?);
    }
    Some(pack)
}
