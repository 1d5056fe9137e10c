//! A player, who is what a franchise owns.

use std::collections::BTreeMap;

use crate::{
    card::{Card, Position},
    deck,
};

/// One real person with his cards. A two-way player has two, which stay together.
#[derive(Clone, Debug)]
pub struct Player {
    /// It is never empty, and the dearest card is first.
    cards: Vec<RatedCard>,
}

/// A card with the figures by which rosters are weighed, which are worked out once.
#[derive(Clone, Debug)]
pub(super) struct RatedCard {
    pub card: Card,
    /// The runs that he adds in a turn at bat, by [`Position`], where he can play.
    pub runs_a_turn: [Option<f64>; Position::ALL.len()],
    /// The runs that he allows in an inning, if he is a pitcher.
    pub runs_an_inning: Option<f64>,
}

impl Player {
    /// Gathers cards into players, in the order of the players' ids.
    pub fn all_of<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Vec<Self> {
        let mut by_id = BTreeMap::<&str, Vec<RatedCard>>::new();
        for card in cards {
            by_id
                .entry(&card.player)
                .or_default()
                .push(RatedCard::of(card));
        }
        let player = |mut cards: Vec<RatedCard>| {
            cards.sort_by_key(|rated| std::cmp::Reverse(rated.card.points));
            Self { cards }
        };
        by_id.into_values().map(player).collect()
    }

    /// The identifier that he has in every set.
    pub fn id(&self) -> &str {
        &self.main_card().player
    }

    pub fn name(&self) -> &str {
        &self.main_card().name
    }

    /// His dearest card, which stands for him where one card is named.
    pub fn main_card(&self) -> &Card {
        &self.cards[0].card
    }

    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        self.cards.iter().map(|rated| &rated.card)
    }

    pub(super) fn rated_cards(&self) -> &[RatedCard] {
        &self.cards
    }
}

impl RatedCard {
    fn of(card: &Card) -> Self {
        Self {
            runs_a_turn: Position::ALL.map(|position| deck::runs_a_turn(card, position)),
            runs_an_inning: card.is_pitcher().then(|| deck::runs_an_inning(card)),
            card: card.clone(),
        }
    }
}
