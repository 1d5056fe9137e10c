//! A season's hitters or pitchers, each as often as he came to bat or faced a batter.

use std::collections::BTreeMap;

use super::Almanac;
use crate::{
    card::{Card, Ratings},
    matchup::{Odds, batter_advantage},
};

pub(crate) struct Mix<'a> {
    /// Each with his turns.
    pub cards: Vec<(f64, &'a Card)>,
    /// The turns and the mean chart of each rating, which is all that an opponent meets.
    by_rating: BTreeMap<u8, (f64, Odds)>,
}

fn rating(card: &Card) -> u8 {
    match &card.ratings {
        Ratings::Hitter(hitter) => hitter.on_base,
        Ratings::Pitcher(pitcher) => pitcher.control,
    }
}

impl<'a> Mix<'a> {
    pub fn of(cards: &'a [Card], almanac: &Almanac, is_kind: fn(&Card) -> bool) -> Self {
        let with_turns = |card: &'a Card| Some((almanac.lines.get(&card.key)?.turns(), card));
        let cards: Vec<_> = cards
            .iter()
            .filter(|card| is_kind(card))
            .filter_map(with_turns)
            .collect();
        let mut by_rating = BTreeMap::<_, (f64, Odds)>::new();
        for &(turns, card) in &cards {
            let alike = by_rating.entry(rating(card)).or_default();
            *alike = (
                alike.0 + turns,
                Odds::weighted([*alike, (turns, Odds::of_faces(card.chart.faces()))]),
            );
        }
        Self { cards, by_rating }
    }

    pub fn turns(&self) -> f64 {
        self.cards.iter().map(|(turns, _)| turns).sum()
    }

    pub fn mean(&self, of: impl Fn(&Card) -> f64) -> f64 {
        self.cards
            .iter()
            .map(|&(turns, card)| turns * of(card))
            .sum::<f64>()
            / self.turns().max(1.0)
    }

    /// What `card` does against this mix of the other kind.
    pub fn facing(&self, card: &Card, tiredness: u16) -> Odds {
        let own = (f64::from(rating(card)), Odds::of_faces(card.chart.faces()));
        Odds::weighted(self.by_rating.iter().map(|(&rating, &(turns, chart))| {
            let other = (f64::from(rating), chart);
            let (hitter, pitcher) = if card.is_hitter() {
                (own, other)
            } else {
                (other, own)
            };
            (
                turns,
                Odds::blend(
                    batter_advantage(hitter.0, pitcher.0 - f64::from(tiredness)),
                    hitter.1,
                    pitcher.1,
                ),
            )
        }))
    }
}
