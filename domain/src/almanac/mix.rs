//! A season's hitters or pitchers, each as often as he came to bat or faced a batter.

use std::collections::BTreeMap;

use super::Almanac;
use crate::{
    card::{Card, Ratings},
    matchup::{Odds, batter_advantage},
};

/// The cards of one kind, each weighted by its player's real turns at bat or batters faced.
pub(crate) struct Mix<'a> {
    /// Each card, after its number of turns.
    pub cards: Vec<(f64, &'a Card)>,
    /// The cards joined by On-Base or Control, which is quicker to face and comes to the same.
    by_rating: BTreeMap<u8, Group>,
}

/// All the cards with one rating: their turns together, and their mean chart.
#[derive(Clone, Copy, Default)]
struct Group {
    turns: f64,
    chart: Odds,
}

/// A hitter's On-Base, or a pitcher's Control.
fn rating(card: &Card) -> u8 {
    match &card.ratings {
        Ratings::Hitter(hitter) => hitter.on_base,
        Ratings::Pitcher(pitcher) => pitcher.control,
    }
}

impl<'a> Mix<'a> {
    /// The mix of those `cards` of a kind that have a line in `almanac`.
    pub fn of(cards: &'a [Card], almanac: &Almanac, is_kind: fn(&Card) -> bool) -> Self {
        let mut mix = Self {
            cards: Vec::new(),
            by_rating: BTreeMap::new(),
        };
        for card in cards {
            if is_kind(card)
                && let Some(line) = almanac.lines.get(&card.key)
            {
                mix.add(card, line.turns());
            }
        }
        mix
    }

    fn add(&mut self, card: &'a Card, turns: f64) {
        self.cards.push((turns, card));
        let chart = Odds::of_faces(card.chart.faces());
        let group = self.by_rating.entry(rating(card)).or_default();
        group.chart = Odds::weighted([(group.turns, group.chart), (turns, chart)]);
        group.turns += turns;
    }

    /// The turns of all the cards together.
    pub fn turns(&self) -> f64 {
        self.cards.iter().map(|(turns, _)| turns).sum()
    }

    /// The mean of `value` over the cards, weighted by their turns.
    pub fn mean(&self, value: impl Fn(&Card) -> f64) -> f64 {
        let weighted = self.cards.iter().map(|&(turns, card)| turns * value(card));
        weighted.sum::<f64>() / self.turns().max(1.0)
    }

    /// What `card` does against this mix of the other kind, with the pitcher so tired.
    pub fn facing(&self, card: &Card, tiredness: u16) -> Odds {
        let own_rating = f64::from(rating(card));
        let own_chart = Odds::of_faces(card.chart.faces());
        let tiredness = f64::from(tiredness);
        Odds::weighted(self.by_rating.iter().map(|(&their_rating, group)| {
            let their_rating = f64::from(their_rating);
            let odds = if card.is_hitter() {
                let advantage = batter_advantage(own_rating, their_rating - tiredness);
                Odds::blend(advantage, own_chart, group.chart)
            } else {
                let advantage = batter_advantage(their_rating, own_rating - tiredness);
                Odds::blend(advantage, group.chart, own_chart)
            };
            (group.turns, odds)
        }))
    }
}
