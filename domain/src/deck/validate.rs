//! Checks a deck against its league's rules, and says where each fault lies.

use super::{Deck, LineupEntry, can_go_deep};
use crate::{
    card::{Card, Position},
    game::BATTING_SLOTS,
    league::{DeckRules, LeagueRules},
};

/// What an id in a deck turns out to be.
#[derive(Clone, Copy, Debug)]
pub enum Holding<'a> {
    Owned(&'a Card),
    /// The card exists, but the team does not own it.
    NotOwned,
    /// There is no such card.
    Unknown,
}

impl<'a> Holding<'a> {
    /// The card, if the team owns it.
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

/// Something that makes a deck illegal. An `index` is into its cards or its lineup, as
/// [`DeckFault::part`] tells.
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
    #[error("The deck needs at least {min} starters, and has {count}.")]
    InsufficientStarters { count: usize, min: usize },
    #[error("{name} is rarer than the rules allow.")]
    TooRare {
        index: usize,
        card: Id,
        name: String,
    },
}

/// Something that a manager should know of a deck, though it may still be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckWarning {
    #[error("No pitcher has IP 4 or more, so the starter will tire early.")]
    NoLongPitcher,
    #[error("A card of the deck is listed for sale.")]
    CardListed,
}

/// What [`Deck::validate`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckReport<Id> {
    /// What the cards that the team owns cost against the cap.
    pub points: u32,
    pub faults: Vec<DeckFault<Id>>,
    pub warnings: Vec<DeckWarning>,
}

impl<Id: Copy> DeckFault<Id> {
    /// Where in the deck the fault lies.
    pub fn part(&self) -> DeckPart {
        match *self {
            Self::CardNotFound { index }
            | Self::CardNotOwned { index, .. }
            | Self::TooRare { index, .. }
            | Self::DuplicateCard { index, .. } => DeckPart::Card(index),
            Self::PointsExceeded { .. }
            | Self::TooManyCards { .. }
            | Self::InsufficientPitchers { .. }
            | Self::InsufficientStarters { .. }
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

    /// The card that the fault is about, if it is about one.
    pub fn card(&self) -> Option<Id> {
        match *self {
            Self::CardNotOwned { card, .. }
            | Self::TooRare { card, .. }
            | Self::DuplicateCard { card, .. }
            | Self::DuplicateInLineup { card, .. }
            | Self::PitcherInLineup { card, .. }
            | Self::InvalidPosition { card, .. }
            | Self::PositionTaken { card, .. } => Some(card),
            _ => None,
        }
    }

    /// Where the man could play instead, if the fault is in his position.
    pub fn valid_positions(&self) -> Option<&[Position]> {
        match self {
            Self::InvalidPosition { valid, .. } | Self::PositionTaken { valid, .. } => Some(valid),
            _ => None,
        }
    }
}

impl<Id: Copy + Eq> Deck<Id> {
    /// Finds every fault of the deck at once. `find` says what each id is.
    pub fn validate<'a>(
        &self,
        rules: &LeagueRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> DeckReport<Id> {
        let mut faults = Vec::new();
        let cards = self.check_cards(rules.deck, &find, &mut faults);
        let points = self.points_against_cap(&cards, rules.deck, &find);
        self.check_totals(&cards, points, rules.deck, &mut faults);
        for index in 0..self.lineup.len() {
            if let Some(fault) = self.check_lineup_entry(index, rules, &find) {
                faults.push(fault);
            }
        }
        if let Some(fault) = self.check_starting_pitcher(rules, &find) {
            faults.push(fault);
        }

        let mut warnings = Vec::new();
        let has_pitcher = cards.iter().any(|card| card.is_pitcher());
        if has_pitcher && !cards.iter().any(|card| can_go_deep(card)) {
            warnings.push(DeckWarning::NoLongPitcher);
        }
        DeckReport {
            points,
            faults,
            warnings,
        }
    }

    /// Checks each card by itself. Returns those that count: the owned ones, with each player once.
    fn check_cards<'a>(
        &self,
        limits: DeckRules,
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
                Holding::Owned(card) => {
                    if !limits.allows_rarity_of(card) {
                        faults.push(DeckFault::TooRare {
                            index,
                            card: id,
                            name: card.name.clone(),
                        });
                    }
                    cards.push(card);
                }
            }
        }
        cards
    }

    /// What `cards` cost together. A hitter outside the lineup may cost only a share of his points.
    fn points_against_cap<'a>(
        &self,
        cards: &[&Card],
        limits: DeckRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> u32 {
        let batters = self
            .lineup
            .iter()
            .filter_map(|entry| find(entry.card).card());
        let batters: Vec<_> = batters.collect();
        let cost = |card: &&Card| {
            if card.is_hitter() && !batters.iter().any(|batter| batter.player == card.player) {
                limits.bench_points(card.points)
            } else {
                card.points.into()
            }
        };
        cards.iter().map(cost).sum()
    }

    /// Checks the points and the numbers of cards. `cards` are those that count.
    fn check_totals(
        &self,
        cards: &[&Card],
        points: u32,
        limits: DeckRules,
        faults: &mut Vec<DeckFault<Id>>,
    ) {
        let starters = cards.iter().filter(|card| card.is_starter()).count();
        let hitters = cards.iter().filter(|card| card.is_hitter()).count();
        let pitchers = cards.len() - hitters;
        if let Some(cap) = limits.points_cap
            && points > cap
        {
            faults.push(DeckFault::PointsExceeded { points, cap });
        }
        if self.cards.len() > limits.max_cards {
            faults.push(DeckFault::TooManyCards {
                count: self.cards.len(),
                max: limits.max_cards,
            });
        }
        if pitchers < limits.min_pitchers {
            faults.push(DeckFault::InsufficientPitchers {
                count: pitchers,
                min: limits.min_pitchers,
            });
        }
        if starters < limits.min_starters {
            faults.push(DeckFault::InsufficientStarters {
                count: starters,
                min: limits.min_starters,
            });
        }
        if hitters < BATTING_SLOTS {
            faults.push(DeckFault::InsufficientHitters { count: hitters });
        }
        if self.lineup.len() != BATTING_SLOTS {
            faults.push(DeckFault::InvalidLineupSize {
                count: self.lineup.len(),
            });
        }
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
        let Some(starter) = self.starting_pitcher else {
            return Some(DeckFault::InvalidStartingPitcher);
        };
        let is_hitter = || find(starter).card().is_some_and(Card::is_hitter);
        if !self.cards.contains(&starter) || is_hitter() {
            return Some(DeckFault::InvalidStartingPitcher);
        }
        let another_pitcher_bats = self
            .lineup
            .iter()
            .any(|entry| entry.position == Position::Pitcher && entry.card != starter);
        if !rules.game.designated_hitter && another_pitcher_bats {
            return Some(DeckFault::StartingPitcherNotBatting);
        }
        None
    }
}
