//! The kinds of card that make up a deck that is drawn or drafted.

use super::can_go_deep;
use crate::card::{Card, Position, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Fielder(Position),
    Hitter,
    Starter,
    Reliever,
    Pitcher,
}

impl Need {
    /// A man for each position and more hitters, then a starter, a reliever and more pitchers.
    pub(crate) fn list(hitters: usize, pitchers: usize) -> impl Iterator<Item = Self> {
        let bats = Position::FIELD
            .into_iter()
            .map(Self::Fielder)
            .chain(std::iter::repeat(Self::Hitter));
        let arms = [Self::Starter, Self::Reliever]
            .into_iter()
            .chain(std::iter::repeat(Self::Pitcher));
        bats.take(hitters).chain(arms.take(pitchers))
    }

    pub(crate) fn is_met_by(self, card: &Card) -> bool {
        let starts = card.pitcher().map(|pitcher| pitcher.role == Role::Starter);
        match self {
            Self::Fielder(position) => card
                .hitter()
                .is_some_and(|hitter| hitter.fielding.lists(position)),
            Self::Hitter => card.is_hitter(),
            Self::Starter => starts == Some(true) && can_go_deep(card),
            Self::Reliever => starts == Some(false),
            Self::Pitcher => card.is_pitcher(),
        }
    }
}
