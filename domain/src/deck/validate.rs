use super::{Deck, LineupEntry, can_go_deep};
use crate::{
    card::{Card, Position},
    game::BATTING_SLOTS,
    league::LeagueRules,
};

/// What an id in a deck turns out to be.
#[derive(Clone, Copy, Debug)]
pub enum Holding<'a> {
    Owned(&'a Card),
    NotOwned,
    Unknown,
}

impl<'a> Holding<'a> {
    pub fn card(self) -> Option<&'a Card> {
        match self {
            Self::Owned(card) => Some(card),
            Self::NotOwned | Self::Unknown => None,
        }
    }
}

/// Where in a deck a fault lies. Indexes count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckPart {
    Cards,
    Card(usize),
    Lineup,
    LineupEntry(usize),
    StartingPitcher,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckFault<Id> {
    #[error("There is no such card.")]
    CardNotFound { index: usize },
    #[error("The team does not own this card.")]
    CardNotOwned { index: usize, card: Id },
    #[error("{name} is in the deck twice.")]
    DuplicateCard {
        index: usize,
        card: Id,
        name: String,
    },
    #[error("The deck has {points} points, and the cap is {cap}.")]
    PointsExceeded { points: u32, cap: u32 },
    #[error("The deck has {count} cards, and may have {max}.")]
    TooManyCards { count: usize, max: usize },
    #[error("The deck needs at least {min} pitchers, and has {count}.")]
    InsufficientPitchers { count: usize, min: usize },
    #[error("The deck needs at least {BATTING_SLOTS} hitters, and has {count}.")]
    InsufficientHitters { count: usize },
    #[error("The lineup needs {BATTING_SLOTS} batters, and has {count}.")]
    InvalidLineupSize { count: usize },
    #[error("The lineup names a card that is not in the deck.")]
    LineupCardNotInDeck { index: usize },
    #[error("{name} is in the lineup twice.")]
    DuplicateInLineup {
        index: usize,
        card: Id,
        name: String,
    },
    #[error("{name} is a pitcher, and this league has a designated hitter.")]
    PitcherInLineup {
        index: usize,
        card: Id,
        name: String,
    },
    #[error("{name} cannot play {}.", position.name())]
    InvalidPosition {
        index: usize,
        card: Id,
        name: String,
        position: Position,
        valid: Vec<Position>,
    },
    #[error("Another card already plays {}.", position.name())]
    PositionTaken {
        index: usize,
        card: Id,
        position: Position,
        valid: Vec<Position>,
    },
    #[error("The starting pitcher must be a pitcher in the deck.")]
    InvalidStartingPitcher,
    #[error("The pitcher in the lineup must be the starting pitcher.")]
    StartingPitcherNotBatting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckWarning {
    #[error("No pitcher has IP 4 or more, so the starter will tire early.")]
    NoLongPitcher,
    #[error("A card of the deck is listed for sale.")]
    CardListed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckReport<Id> {
    /// Of the cards that the team owns.
    pub points: u32,
    pub faults: Vec<DeckFault<Id>>,
    pub warnings: Vec<DeckWarning>,
}

impl<Id: Copy> DeckFault<Id> {
    pub fn part(&self) -> DeckPart {
        match *self {
            Self::CardNotFound { index }
            | Self::CardNotOwned { index, .. }
            | Self::DuplicateCard { index, .. } => DeckPart::Card(index),
            Self::PointsExceeded { .. }
            | Self::TooManyCards { .. }
            | Self::InsufficientPitchers { .. }
            | Self::InsufficientHitters { .. } => DeckPart::Cards,
            Self::InvalidLineupSize { .. } => DeckPart::Lineup,
            Self::LineupCardNotInDeck { index }
            | Self::DuplicateInLineup { index, .. }
            | Self::PitcherInLineup { index, .. }
            | Self::InvalidPosition { index, .. }
            | Self::PositionTaken { index, .. } => DeckPart::LineupEntry(index),
            Self::InvalidStartingPitcher | Self::StartingPitcherNotBatting => {
                DeckPart::StartingPitcher
            }
        }
    }

    pub fn card(&self) -> Option<Id> {
        match *self {
            Self::CardNotOwned { card, .. }
            | Self::DuplicateCard { card, .. }
            | Self::DuplicateInLineup { card, .. }
            | Self::PitcherInLineup { card, .. }
            | Self::InvalidPosition { card, .. }
            | Self::PositionTaken { card, .. } => Some(card),
            _ => None,
        }
    }

    pub fn valid_positions(&self) -> Option<&[Position]> {
        match self {
            Self::InvalidPosition { valid, .. } | Self::PositionTaken { valid, .. } => Some(valid),
            _ => None,
        }
    }
}

impl<Id: Copy + Eq> Deck<Id> {
    /// Every fault of the deck at once.
    pub fn validate<'a>(
        &self,
        rules: &LeagueRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> DeckReport<Id> {
        let mut faults = Vec::new();
        let cards = self.check_cards(&find, &mut faults);
        let points = super::points(cards.iter().copied());
        let hitters = cards.iter().filter(|card| card.is_hitter()).count();
        let pitchers = cards.len() - hitters;
        let count = self.cards.len();
        let limits = rules.deck;
        let totals = [
            limits
                .points_cap
                .filter(|&cap| points > cap)
                .map(|cap| DeckFault::PointsExceeded { points, cap }),
            (count > limits.max_cards).then_some(DeckFault::TooManyCards {
                count,
                max: limits.max_cards,
            }),
            (pitchers < limits.min_pitchers).then_some(DeckFault::InsufficientPitchers {
                count: pitchers,
                min: limits.min_pitchers,
            }),
            (hitters < BATTING_SLOTS).then_some(DeckFault::InsufficientHitters { count: hitters }),
            (self.lineup.len() != BATTING_SLOTS).then_some(DeckFault::InvalidLineupSize {
                count: self.lineup.len(),
            }),
        ];
        faults.extend(totals.into_iter().flatten());
        faults.extend(
            (0..self.lineup.len()).filter_map(|index| self.check_lineup_entry(index, rules, &find)),
        );
        faults.extend(self.check_starting_pitcher(rules, &find));

        let is_short = pitchers > 0 && !cards.iter().copied().any(can_go_deep);
        DeckReport {
            points,
            faults,
            warnings: is_short
                .then_some(DeckWarning::NoLongPitcher)
                .into_iter()
                .collect(),
        }
    }

    /// The cards that count: owned, and each player once.
    fn check_cards<'a>(
        &self,
        find: impl Fn(Id) -> Holding<'a>,
        faults: &mut Vec<DeckFault<Id>>,
    ) -> Vec<&'a Card> {
        let mut cards: Vec<&Card> = Vec::new();
        for (index, &id) in self.cards.iter().enumerate() {
            match find(id) {
                Holding::Unknown => faults.push(DeckFault::CardNotFound { index }),
                Holding::NotOwned => faults.push(DeckFault::CardNotOwned { index, card: id }),
                Holding::Owned(card) if cards.iter().any(|other| other.player == card.player) => {
                    faults.push(DeckFault::DuplicateCard {
                        index,
                        card: id,
                        name: card.name.clone(),
                    });
                }
                Holding::Owned(card) => cards.push(card),
            }
        }
        cards
    }

    fn check_lineup_entry<'a>(
        &self,
        index: usize,
        rules: &LeagueRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Option<DeckFault<Id>> {
        let LineupEntry { card: id, position } = self.lineup[index];
        if !self.cards.contains(&id) {
            return Some(DeckFault::LineupCardNotInDeck { index });
        }
        // A card that is not the team's has been reported already.
        let card = find(id).card()?;
        let name = card.name.clone();
        let earlier = &self.lineup[..index];
        let mut valid = card.valid_positions();
        valid.retain(|position| {
            Position::FIELD.contains(position) || *position == rules.game.ninth_position()
        });

        if earlier.iter().any(|entry| entry.card == id) {
            Some(DeckFault::DuplicateInLineup {
                index,
                card: id,
                name,
            })
        } else if card.is_pitcher() && rules.game.designated_hitter {
            Some(DeckFault::PitcherInLineup {
                index,
                card: id,
                name,
            })
        } else if !valid.contains(&position) {
            Some(DeckFault::InvalidPosition {
                index,
                card: id,
                name,
                position,
                valid,
            })
        } else if earlier.iter().any(|entry| entry.position == position) {
            Some(DeckFault::PositionTaken {
                index,
                card: id,
                position,
                valid,
            })
        } else {
            None
        }
    }

    fn check_starting_pitcher<'a>(
        &self,
        rules: &LeagueRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Option<DeckFault<Id>> {
        let starter = self
            .starting_pitcher
            .filter(|id| self.cards.contains(id) && find(*id).card().is_none_or(Card::is_pitcher));
        let another_bats = |starter| {
            self.lineup
                .iter()
                .any(|entry| entry.position == Position::Pitcher && entry.card != starter)
        };
        match starter {
            None => Some(DeckFault::InvalidStartingPitcher),
            Some(starter) => (!rules.game.designated_hitter && another_bats(starter))
                .then_some(DeckFault::StartingPitcherNotBatting),
        }
    }
}
